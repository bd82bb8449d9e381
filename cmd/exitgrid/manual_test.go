//go:build linux

package main

import (
	"bytes"
	"cmp"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

// A shown is a command of one of the manual's console blocks, with the lines under it.
type shown struct {
	command string
	lines   []string
}

func shownIn(page string) (all []shown) {
	for _, block := range regexp.MustCompile("(?s)```console\n(.*?)\n```").FindAllStringSubmatch(page, -1) {
		for line := range strings.SplitSeq(strings.ReplaceAll(block[1], "\\\n", ""), "\n") {
			if command, is := strings.CutPrefix(line, "$ "); is {
				all = append(all, shown{command: command})
			} else {
				all[len(all)-1].lines = append(all[len(all)-1].lines, line)
			}
		}
	}
	return all
}

var (
	measured = regexp.MustCompile(`[\d.]+ (s|seconds|[KM]iB)\b`)
	spaces   = regexp.MustCompile(` +`)
)

// pattern matches what some lines show. In those, … stands for any text, and times and memory vary.
func pattern(lines []string) *regexp.Regexp {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(regexp.QuoteMeta(alike(line)) + "\n")
	}
	return regexp.MustCompile(`(?s)\A` + strings.NewReplacer("\n…\n", "\n.*", "…", "[^\n]*").Replace(text.String()) + `\z`)
}

func alike(text string) string {
	return spaces.ReplaceAllString(measured.ReplaceAllString(text, "some"), " ")
}

// readersFolder has the files that the manual speaks of.
func readersFolder(t *testing.T) string {
	folder := t.TempDir()
	right := fixture.Read(t, fixture.Path(t, "internal/judge/problem/testdata/astar.cpp"))
	wrong := bytes.Replace(right, []byte("if (!isFree("), []byte("if ((piece || to != exitCell) && !isFree("), 1)
	fixture.Check(t, os.Mkdir(filepath.Join(folder, "class"), 0o777))
	for name, source := range map[string][]byte{"solution.cpp": wrong, "class/ann.cpp": right, "class/gus.cpp": wrong, "class/zed.cpp": []byte("int main() { return answer; }\n")} {
		fixture.Check(t, os.WriteFile(filepath.Join(folder, name), source, 0o666))
	}
	for _, name := range []string{"data", "examples"} {
		fixture.Check(t, os.Symlink(fixture.Path(t, name), filepath.Join(folder, name)))
	}
	return folder
}

func TestTheManualsCommandsDoWhatItShows(t *testing.T) {
	pages, _ := filepath.Glob(fixture.Path(t, "docs/*.md"))
	for _, page := range append(pages, fixture.Path(t, "README.md")) {
		text := string(fixture.Read(t, page))
		if unrun := regexp.MustCompile("(?m)^(exitgrid|parallel) [a-z-]+ +--").FindString(text); unrun != "" {
			t.Errorf("%s shows %q outside a console block", page, unrun)
		}
		if commands := shownIn(text); len(commands) > 0 {
			t.Run(filepath.Base(page), func(t *testing.T) { follow(t, commands) })
		}
	}
}

func follow(t *testing.T, commands []shown) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	fixture.Check(t, cmp.Or(err, free.Close()))
	folder, address := readersFolder(t), free.Addr().String()
	// To GNU parallel, a colon is this machine.
	here := strings.NewReplacer("node1,node2", ":", "127.0.0.1:3034", address, "serve &", "serve --addr "+address)
	for _, c := range commands {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", "exec "+here.Replace(withTools(t, c.command)))
		var stdout, stderr strings.Builder
		cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = folder, append(os.Environ(), "XDG_CACHE_HOME="+folder+"/cache", "EXITGRID_DB="), &stdout, &stderr
		if strings.HasSuffix(c.command, "&") {
			cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
			fixture.Check(t, cmd.Start())
			t.Cleanup(func() { _ = cmd.Wait() })
			fixture.Eventually(t, "it listens", func() bool { conn, err := net.Dial("tcp", address); return err == nil && conn.Close() == nil })
			continue
		}
		code, isNote := exitCode(cmd.Run()), func(line string) bool { return strings.HasPrefix(line, "exitgrid: ") }
		lacksNote := slices.ContainsFunc(c.lines, func(line string) bool { return isNote(line) && !strings.Contains(stderr.String(), line) })
		results := slices.DeleteFunc(c.lines, isNote)
		if code != 0 && (code != 1 || len(results) == 0) || lacksNote || !pattern(results).MatchString(alike(stdout.String())) {
			t.Fatalf("%s ends with %d, after:\n%s%s", c.command, code, &stdout, &stderr)
		}
	}
}

// withTools returns a command as it is to be run, and skips its page for want of a tool.
func withTools(t *testing.T, command string) string {
	switch program := strings.Fields(command)[0]; {
	case program == "python3":
		return strings.Replace(command, program, fixture.NeedPython(t, "numpy", "matplotlib"), 1)
	case program != "exitgrid":
		fixture.NeedCompilers(t, program)
	case strings.Contains(command, ".cpp") || strings.Contains(command, "class"):
		fixture.NeedCompilers(t, "g++")
	}
	return command
}
