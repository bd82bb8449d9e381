package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

// A toolchain is an installed compiler, with all that it needs in order to run confined.
type toolchain struct {
	tool, runtime string
	prefixes      []string // folders with a bin and a lib, such as /usr
	homes         []string // folders that hold nothing else
	caches        []string // folders that the compiler writes in
	env           []string

	tried sync.Map // by whether it is trusted, a func() error that tries it once
}

// toolchains has a func() (*toolchain, error) for the path of each tool, which looks at it once.
var toolchains sync.Map

// toolchain returns the first of a language's tools that is installed, after a preferred one.
func (l *language) toolchain(preferred string) (*toolchain, error) {
	var broken error
	for _, name := range append([]string{preferred}, l.tools...) {
		if path, missing := exec.LookPath(name); missing == nil {
			locate, _ := toolchains.LoadOrStore(path, sync.OnceValues(func() (*toolchain, error) { return l.locateAt(path) }))
			t, err := locate.(func() (*toolchain, error))()
			if err == nil {
				return t, nil
			}
			broken = cmp.Or(broken, err)
		}
	}
	needs := l.name + " needs " + strings.Join(l.tools, " or ") + " on the PATH"
	if broken != nil {
		needs += ", and " + broken.Error()
	}
	return nil, errors.New(needs + "; install it, or put a command of your own after --")
}

// locateAt asks a tool where it really is. What the PATH has may be a launcher, as with pyenv
// and rustup, or a stub that only offers to install it, as on Windows and macOS.
func (l *language) locateAt(path string) (*toolchain, error) {
	t := &toolchain{tool: path}
	if l.probe != nil {
		ctx, cancel := context.WithTimeout(context.Background(), compilerLimits.Time)
		defer cancel()
		probe, stderr := exec.CommandContext(ctx, path, l.probe...), new(strings.Builder)
		// It runs unconfined, so not in a folder where someone else may have left settings for it.
		probe.Dir, probe.Stderr = filepath.Dir(path), stderr
		stdout, err := probe.Output()
		if err != nil {
			said, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
			return nil, fmt.Errorf("%s does not work (%s)", path, cmp.Or(said, err.Error()))
		}
		l.locate(t, strings.FieldsFunc(string(stdout)+"\n"+stderr.String(), func(r rune) bool { return r == '\n' || r == '\r' }))
	}
	for _, name := range []string{t.tool, "cc", "as", "ld"} {
		if found, missing := exec.LookPath(name); missing == nil {
			target, _ := filepath.EvalSymlinks(found) // LookPath has followed them
			t.prefixes = append(t.prefixes, filepath.Dir(filepath.Dir(found)), filepath.Dir(filepath.Dir(target)))
		}
	}
	return t, nil
}

// liveIn notes a folder that holds only the toolchain, and takes the tool from its bin.
func (t *toolchain) liveIn(home, tool string) {
	if path, missing := exec.LookPath(filepath.Join(home, "bin", tool)); missing == nil {
		t.tool, t.homes = path, append(t.homes, home)
	}
}

// These read what a language's probe printed. A missing line is empty.

func line(lines []string, i int) string {
	if i < len(lines) {
		return lines[i]
	}
	return ""
}

func locateRust(t *toolchain, lines []string) { t.liveIn(line(lines, 0), "rustc") }

// Without its cache, Go would compile its standard library for each source.
func locateGo(t *toolchain, lines []string) {
	t.liveIn(line(lines, 0), "go")
	cache := line(lines, 1)
	if filepath.IsAbs(cache) && os.MkdirAll(cache, 0o777) == nil {
		t.caches, t.env = []string{cache}, []string{"GOCACHE=" + cache}
	}
	t.env = append(t.env, "GOTOOLCHAIN=local", "GOWORK=off", "CGO_ENABLED=0")
}

func locateJava(t *toolchain, lines []string) {
	for _, text := range lines {
		if _, home, found := strings.Cut(text, "java.home = "); found {
			t.liveIn(strings.TrimSuffix(home, string(filepath.Separator)+"jre"), "javac") // Java 8 names a folder within
		}
	}
	t.runtime = filepath.Join(filepath.Dir(t.tool), "java")
}

func locatePython(t *toolchain, lines []string) {
	if path, missing := exec.LookPath(line(lines, 0)); missing == nil {
		t.tool, t.prefixes = path, lines[1:]
		t.env = []string{"PYTHONUSERBASE=" + line(lines, 1)}
	}
	t.runtime = t.tool
}

// systemFiles are what any toolchain may read, as patterns.
var systemFiles = []string{
	"/lib*", "/usr/lib*", "/usr/local/lib*", "/usr/share", "/nix/store", "/home/linuxbrew/.linuxbrew/Cellar",
	"/etc/ld.so.*", "/etc/localtime", "/etc/java*", "/etc/crypto-policies", "/etc/python*", "/etc/pypy*", "/etc/fpc*", "/etc/clang*",
	"/dev/urandom", "/dev/random", "/sys/devices/system/cpu", "/sys/kernel/mm/transparent_hugepage",
}

var systemPaths = sync.OnceValue(func() (paths []string) {
	for _, pattern := range systemFiles {
		found, _ := filepath.Glob(pattern) // the patterns are valid
		paths = append(paths, found...)
	}
	return paths
})

// A prefix may be the user's home, so only these parts of it are taken for the toolchain's.
var (
	runtimeParts  = lazy.Regexp(`^(lib(32|64|-python|_pypy)?|pyvenv\.cfg)$`)
	compilerParts = lazy.Regexp(`^(bin|libexec|include|\w+(-\w+)?-linux-\w+)$`)
)

// readable returns the toolchain's files. Only a compiler gets other programs, so a solution
// cannot start exitgrid, wherever that is installed.
func (t *toolchain) readable(byCompiler bool) []string {
	paths := slices.Concat(systemPaths(), []string{t.runtime})
	for _, prefix := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(t.prefixes, []string{"/", "/usr", "/usr/local"})))) {
		entries, _ := os.ReadDir(prefix) // one that is missing has no parts
		for _, entry := range entries {
			if runtimeParts().MatchString(entry.Name()) || byCompiler && compilerParts().MatchString(entry.Name()) {
				paths = append(paths, filepath.Join(prefix, entry.Name()))
			}
		}
	}
	if byCompiler {
		return append(append(paths, t.homes...), t.tool)
	}
	for _, home := range t.homes {
		paths = append(paths, filepath.Join(home, "lib"), filepath.Join(home, "conf"), filepath.Join(home, "jre"))
	}
	return paths
}

// environment returns the variables for a program that keeps its files in a folder. A confined
// one gets only those of the user's that lead to the toolchain.
func (t *toolchain) environment(folder string, confined bool) []string {
	env := os.Environ()
	if confined {
		env = slices.DeleteFunc(env, func(variable string) bool {
			return !strings.HasPrefix(variable, "PATH=") && !strings.HasPrefix(variable, "LD_LIBRARY_PATH=")
		})
		env = append(append(env, t.env...), "HOME="+folder)
	}
	// In any other locale, Java may be unable to name a class's file.
	return append(env, "LC_ALL=C.UTF-8", "TMPDIR="+folder, "TMP="+folder, "TEMP="+folder)
}

// check returns an error unless the toolchain compiles and runs a source that is known to be
// good. So a broken one is not taken for a fault in every source.
func (t *toolchain) check(ctx context.Context, l *language, o Options) error {
	try, _ := t.tried.LoadOrStore([2]bool{o.confines(), o.Sanitize}, sync.OnceValue(func() error {
		good := Submission{Entry: "good" + l.extensions[0]}
		good.Work = Work{good.Entry: []byte(l.good)}
		p, err := compile(context.WithoutCancel(ctx), good, Options{Tool: o.Tool, Sanitize: o.Sanitize, Trusted: o.Trusted})
		if err != nil {
			return err
		}
		defer p.Close()
		r, err := p.Run(context.WithoutCancel(ctx), nil, compilerLimits)
		if err == nil && r.End != process.Succeeded {
			err = errors.New(r.Status + "\n" + string(r.Errors))
		}
		return err
	}))
	err := try.(func() error)()
	switch {
	case err == nil:
		return nil
	case o.confines():
		return fmt.Errorf("%s fails even on an empty program; if it works when it is not confined, add --trust\n%v", t.tool, err) //nolint:errorlint // it must not pass for the source's fault
	}
	return fmt.Errorf("%s fails even on an empty program\n%v", t.tool, err) //nolint:errorlint // likewise
}
