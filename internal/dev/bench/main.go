// Bench measures the figures of docs/performance.md. Each is a ratio of whole
// processes, run side by side, and with -against beside another exitgrid too. "make bench"
// builds it beside what it runs, and runs it at the top of the repository.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A bench stops at its first error: after that, its steps do nothing.
type bench struct {
	ours, other  program // with no other, its jobs are not run
	bin, scratch string
	kept         string // the folder for databases that are slow to build
	baseline     []string
	err          error
}

func main() {
	b := &bench{bin: filepath.Dir(os.Args[0])}
	parts := map[string]func(){
		"build": b.build, "kernels": b.kernels, "six": b.six, "verify": b.verify, "query": b.query, "large": b.large, "solve": b.solve, "guided": b.guided,
		"compact": b.compact, "stream": b.stream, "choose": b.choose,
	}
	baseline := flag.String("baseline", filepath.Join(b.bin, "plainbfs"), "the `command` that searches up to a size and pieces")
	only := flag.String("only", "build,kernels,six,verify,query,large,solve,guided,choose,compact", "the `parts` to run; stream, which takes minutes and 11 GiB, runs only if it is named")
	flag.StringVar(&b.kept, "keep", "", "a `folder` that keeps the large databases from one run to the next")
	other := flag.String("against", "", "another exitgrid `binary`, such as a release, to run beside this one")
	flag.Parse()
	b.baseline = strings.Fields(*baseline)
	b.scratch, b.err = os.MkdirTemp("", "exitgrid-bench-")
	if b.kept == "" {
		b.kept = b.scratch
	}
	b.ours, b.other = program(filepath.Join(b.bin, "exitgrid")), program(*other)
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

func (b *bench) file(name string) string { return filepath.Join(b.scratch, name) }

func (b *bench) report(what, format string, args ...any) {
	if b.err == nil {
		fmt.Printf("%-52s %s\n", what, fmt.Sprintf(format, args...))
	}
}

// compare reports our seconds against a yardstick's.
func (b *bench) compare(what string, yardstick, ours float64) {
	b.report(what, "%-16s %.4g s against %.4g s", ratio(ours, yardstick), ours, yardstick)
}

// versus reports our seconds against the other binary's, if there is one.
func (b *bench) versus(other, ours float64) {
	if b.other != "" {
		b.compare("  against the other binary", other, ours)
	}
}

func ratio(seconds, yardstick float64) string {
	if seconds < yardstick/5 {
		return fmt.Sprintf("%.1f× faster", yardstick/seconds)
	}
	return fmt.Sprintf("%.2f× its time", seconds/yardstick)
}
