// Bench measures the figures of docs/performance.md. Each is a ratio of whole
// processes, run side by side with the latest release, which it builds from git. "make
// bench" builds it beside what it runs, and runs it at the top of the repository.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const releaseCommit = "21b4f82"

// A bench stops at its first error: after that, its steps do nothing.
type bench struct {
	ours, release program
	bin, scratch  string
	kept          string // the folder for databases that are slow to build
	baseline      []string
	err           error
}

func main() {
	b := &bench{bin: filepath.Dir(os.Args[0])}
	parts := map[string]func(){
		"build": b.build, "kernels": b.kernels, "six": b.six, "verify": b.verify, "query": b.query, "large": b.large, "solve": b.solve, "guided": b.guided,
		"compact": b.compact, "stream": b.stream,
	}
	baseline := flag.String("baseline", filepath.Join(b.bin, "plainbfs"), "the `command` that searches up to a size and pieces")
	only := flag.String("only", "build,kernels,six,verify,query,large,solve,guided,compact", "the `parts` to run; stream, which takes ten minutes and 11 GiB, runs only if it is named")
	flag.StringVar(&b.kept, "keep", "", "a `folder` that keeps the large databases from one run to the next")
	flag.Parse()
	b.baseline = strings.Fields(*baseline)
	b.scratch, b.err = os.MkdirTemp("", "exitgrid-bench-")
	if b.kept == "" {
		b.kept = b.scratch
	}
	b.ours, b.release = program(filepath.Join(b.bin, "exitgrid")), b.buildRelease()
	for name := range strings.SplitSeq(*only, ",") {
		if part := parts[name]; part != nil {
			part()
		} else if b.err == nil {
			b.err = fmt.Errorf("there is no part %q", name)
		}
	}
	_ = os.RemoveAll(b.scratch) // it is in the temporary folder
	if b.err != nil {
		fmt.Fprintln(os.Stderr, "bench:", b.err)
		os.Exit(1)
	}
}

func (b *bench) buildRelease() program {
	clone := b.file("release")
	b.time(job{command: []string{"git", "clone", "--quiet", "--no-checkout", ".", clone}})
	b.time(job{command: []string{"git", "-C", clone, "checkout", "--quiet", releaseCommit}})
	b.time(job{command: []string{"make", "-C", clone, "build"}})
	return program(filepath.Join(clone, "bin", "exitgrid"))
}

func (b *bench) file(name string) string { return filepath.Join(b.scratch, name) }

func (b *bench) report(what, format string, args ...any) {
	if b.err == nil {
		fmt.Printf("%-52s %s\n", what, fmt.Sprintf(format, args...))
	}
}

// compare reports our seconds against a yardstick's, and then the release's if there are any.
func (b *bench) compare(what string, yardstick, ours float64, release ...float64) {
	text := fmt.Sprintf("%-16s %.4g s against %.4g s", ratio(ours, yardstick), ours, yardstick)
	for _, seconds := range release {
		text += fmt.Sprintf("; the release %s, %.4g s", ratio(seconds, yardstick), seconds)
	}
	b.report(what, "%s", text)
}

func ratio(seconds, yardstick float64) string {
	if seconds < yardstick/5 {
		return fmt.Sprintf("%.1f× faster", yardstick/seconds)
	}
	return fmt.Sprintf("%.2f× its time", seconds/yardstick)
}
