package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// cases returns a judge file that gen writes.
func (b *bench) cases(db, flags string) string {
	folder := b.file("cases" + strings.ReplaceAll(flags, " ", ""))
	j := b.ours.on(db, "gen "+flags)
	j.command = append(j.command, "--out", folder)
	b.time(j)
	return filepath.Join(folder, "1.in")
}

func uniform(size, pieces, count int) string {
	return fmt.Sprintf("--size %d --pieces %d --uniform --count %d", size, pieces, count)
}

func (b *bench) query() {
	db := b.built("")
	few := b.cases(db, uniform(6, 4, 200))
	times := b.medians(501, job{command: []string{filepath.Join(b.bin, "idle")}, stdin: few}, b.ours.on(db, "query").reading(few), b.other.on(db, "query").reading(few))
	b.compare("query 200 cases, against an idle Go program", times[0], times[1])
	b.versus(times[2], times[1])
	b.million(db, 6, 4, 21)
}

func (b *bench) large() {
	b.million(b.built("--size 8 --pieces 5"), 8, 5, 5)
	db := b.built("--size 6 --pieces 6")
	b.million(db, 6, 6, 5)
	times := b.medians(301, b.ours.on(b.built(""), "query xo1ooo/2oo3oo/oooooo/oooooo/oooooo/ooooo4"), b.ours.on(db, "query xo1ooo/2oo3oo/oooooo/o5oooo/ooo6oo/ooooo4"))
	b.compare("one six-piece lookup, against a four-piece one", times[0], times[1])
}

func (b *bench) million(db string, size, pieces, rounds int) {
	many := b.cases(db, uniform(size, pieces, 1_000_000))
	times := b.medians(rounds, job{command: []string{"wc", "-w"}, env: []string{"LC_ALL=C"}, stdin: many}, b.ours.on(db, "query").reading(many), b.other.on(db, "query").reading(many))
	b.compare(fmt.Sprintf("query a million of %d×%d with %d, against wc -w", size, size, pieces), times[0], times[1])
	b.versus(times[2], times[1])
	_, r := b.watch(b.ours.on(db, "query"), many)
	b.report("  its peak memory", "%d MiB", r.Memory>>20)
}

func (p program) solving(path string) job {
	return job{command: []string{string(p), "solve"}, stdin: path}
}

func (b *bench) solve() {
	db := b.built("")
	for _, flags := range []string{uniform(6, 4, 200), "--count 200", uniform(6, 4, 20_000)} {
		file := b.cases(db, flags)
		times := b.medians(5, b.ours.solving(file), b.ours.on(db, "query").reading(file), b.other.solving(file))
		b.compare("query, against solve: gen "+flags, times[0], times[1])
		b.versus(times[2], times[0])
	}
}

func (b *bench) guided() {
	five := b.built("--size 2-8 --pieces 5")
	six := b.cases(b.built("--size 6 --pieces 6"), "--size 6 --pieces 6")
	unguided := b.ours.solving(six)
	unguided.once = true
	times := b.medians(5, unguided, b.ours.on(five, "solve --guided").reading(six))
	b.compare("solve --guided on 200 with six pieces, against solve", times[0], times[1])

	for _, name := range []string{"crowded.tsv", "roomy.tsv", "hard.tsv"} {
		words := "solve --guided data/answers/" + name
		times = b.medians(3, b.other.on(five, words), b.ours.on(five, words))
		b.report("  on "+name, "%.4g s", times[1])
		b.versus(times[0], times[1])
	}

	hard, err := os.ReadFile("data/answers/hard.tsv")
	b.err = cmp.Or(b.err, err)
	var other, ours, slowest float64
	for _, board := range regexp.MustCompile(`\S+/\S+`).FindAllString(string(hard), -1) {
		times = b.medians(1, b.other.on(five, "solve --guided "+board), b.ours.on(five, "solve --guided "+board))
		other, ours, slowest = other+times[0], ours+times[1], max(slowest, times[1])
	}
	b.report("  on hard.tsv, one board at a time", "%.4g s, and the slowest %.2f s", ours, slowest)
	b.versus(other, ours)
}

func (b *bench) choose() {
	const words = "gen --count 4000"
	times := b.medians(5, b.other.on(b.built(""), words), b.ours.on(b.built(""), words))
	b.report(words, "%.4g s", times[1])
	b.versus(times[0], times[1])
}
