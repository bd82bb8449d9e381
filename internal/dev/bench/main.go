// Bench measures the figures of docs/performance.md. Each is a ratio of whole
// processes, run side by side. "make bench" builds it beside what it runs.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
	"github.com/exitgrid/exitgrid/store"
)

// A bench stops at its first error: after that, its steps do nothing.
type bench struct {
	bin, scratch string
	baseline     []string
	err          error
}

func main() {
	baseline := flag.String("baseline", "", "a `command` that takes a size and pieces, in place of plainbfs")
	only := flag.String("only", "build,kernels,reach,query,solve", "the `parts` to run")
	flag.Parse()
	b := &bench{bin: filepath.Dir(os.Args[0]), baseline: strings.Fields(*baseline)}
	if len(b.baseline) == 0 {
		b.baseline = []string{filepath.Join(b.bin, "plainbfs")}
	}
	b.scratch, b.err = os.MkdirTemp("", "exitgrid-bench-")
	parts := map[string]func(){"build": b.build, "kernels": b.kernels, "reach": b.reach, "query": b.query, "solve": b.solve}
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

func (b *bench) report(what, format string, args ...any) {
	if b.err == nil {
		fmt.Printf("%-46s %s\n", what, fmt.Sprintf(format, args...))
	}
}

func (b *bench) compare(what string, ours, theirs float64) {
	ratio := fmt.Sprintf("%.2f× its time", ours/theirs)
	if ours < theirs/4 {
		ratio = fmt.Sprintf("%.0f× faster", theirs/ours)
	}
	b.report(what, "%-16s %.4g ms against %.4g ms", ratio, 1000*ours, 1000*theirs)
}

func (b *bench) file(name string) string { return filepath.Join(b.scratch, name) }

func (b *bench) exitgrid(args ...string) []string {
	return append([]string{filepath.Join(b.bin, "exitgrid")}, args...)
}

func (b *bench) building(args ...string) job {
	db := b.file("fresh.db")
	return job{command: b.exitgrid(append([]string{"build", "--db", db}, args...)...), fresh: db}
}

func (b *bench) searching(pieces int) job {
	return job{command: slices.Concat(b.baseline, []string{"6", strconv.Itoa(pieces)})}
}

func placements(tables []store.Table) (sum float64) {
	for _, t := range tables {
		sum += float64(index.Placements(t.Size, index.Cells(t.Size))[t.Pieces])
	}
	return sum
}

func (b *bench) build() {
	for _, size := range []struct{ pieces, rounds int }{{4, 15}, {5, 3}} {
		ours := b.building("--pieces", strconv.Itoa(size.pieces))
		times := b.medians(size.rounds, ours, b.searching(size.pieces))
		b.compare(fmt.Sprintf("build --pieces %d, against plain BFS", size.pieces), times[0], times[1])
		if info, err := os.Stat(ours.fresh); err == nil {
			b.report("  its file", "%.3f bits a placement, %d bytes",
				8*float64(info.Size())/placements(store.Tables(game.MinSize, game.ContestSize, size.pieces)), info.Size())
		}
	}
	times := b.medians(5, job{command: b.exitgrid("verify", "--db", b.contest())}, b.searching(4))
	b.compare("verify, against plain BFS", times[0], times[1])
}

func (b *bench) kernels() {
	var jobs []job
	for _, k := range kernel.Available() {
		j := b.building("--pieces", "5")
		j.env = []string{"EXITGRID_KERNEL=" + k.Name}
		jobs = append(jobs, j)
	}
	times := b.medians(5, jobs...)
	for i, k := range kernel.Available() {
		b.report("build --pieces 5, kernel "+k.Name, "%.1f× the speed of go, %.0f ms", times[len(times)-1]/times[i], 1000*times[i])
	}
}

// reach builds one exit with no symmetry of its own, which is the dearest kind.
func (b *bench) reach() {
	shapes := []struct{ size, pieces int }{{6, 5}, {8, 5}, {6, 6}}
	var jobs []job
	for _, s := range shapes {
		jobs = append(jobs, b.building("--size", strconv.Itoa(s.size), "--pieces", strconv.Itoa(s.pieces), "--exit", "1,2"))
	}
	times := b.medians(5, jobs...)
	for i, s := range shapes {
		times[i] /= placements(store.Tables(s.size, s.size, s.pieces)[:s.pieces])
		_ = os.Remove(jobs[i].fresh) // absent or not, it is built afresh
		b.report(fmt.Sprintf("one exit of %d×%d with %d", s.size, s.size, s.pieces), "%.2f× the time a placement, %.2f ns; %d MiB",
			times[i]/times[0], 1e9*times[i], b.capture(jobs[i].command...).Memory>>20)
	}
}

func (b *bench) contest() string {
	b.capture(b.exitgrid("build", "--db", b.file("contest.db"))...)
	return b.file("contest.db")
}

// random writes a judge file of uniform 6×6 starts with four pieces.
func (b *bench) random(count int) string {
	folder := b.file(strconv.Itoa(count))
	b.capture(b.exitgrid("gen", "--db", b.contest(), "--size", "6", "--pieces", "4", "--uniform", "--count", strconv.Itoa(count), "--out", folder)...)
	return filepath.Join(folder, "1.in")
}

func (b *bench) query() {
	query := b.exitgrid("query", "--db", b.contest())
	few, many := b.random(200), b.random(1_000_000)
	times := b.medians(501, job{command: query, stdin: few}, job{command: []string{filepath.Join(b.bin, "idle")}, stdin: few})
	b.compare("query 200 cases, against an idle Go program", times[0], times[1])
	times = b.medians(21, job{command: query, stdin: many}, job{command: []string{"wc", "-w"}, env: []string{"LC_ALL=C"}, stdin: many})
	b.compare("query a million cases, against wc -w", times[0], times[1])
	b.report("  its peak memory", "%d MiB", b.capture(append(query, many)...).Memory>>20)
}

func (b *bench) solve() {
	b.capture(b.exitgrid("gen", "--db", b.contest(), "--out", b.file("strong"))...)
	for _, input := range [][2]string{{"200 random", b.random(200)}, {"200 strong", b.file("strong/1.in")}, {"20,000 random", b.random(20_000)}} {
		times := b.medians(5, job{command: b.exitgrid("query", "--db", b.contest(), input[1])}, job{command: b.exitgrid("solve", input[1])})
		b.compare("query "+input[0]+" cases, against solve", times[0], times[1])
	}
}
