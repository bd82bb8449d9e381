package main

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/processor"
	"github.com/exitgrid/exitgrid/store"
)

// building returns the job of a build from nothing.
func (b *bench) building(p program, flags string) job {
	j := p.on(b.file("fresh.db"), "build "+flags)
	j.fresh = b.file("fresh.db")
	return j
}

// built returns the path of a database that is built once.
func (b *bench) built(flags string) string {
	path := filepath.Join(b.kept, "tables"+strings.ReplaceAll(flags, " ", "")+".db")
	b.time(b.ours.on(path, "build "+flags))
	return path
}

func (b *bench) searching(pieces int) job {
	return job{command: slices.Concat(b.baseline, []string{"6", strconv.Itoa(pieces)}), once: pieces > game.ContestPieces}
}

func (b *bench) build() {
	for _, size := range []struct{ pieces, rounds int }{{4, 21}, {5, 7}} {
		flags := "--pieces " + strconv.Itoa(size.pieces)
		times := b.medians(size.rounds, b.searching(size.pieces), b.building(b.other, flags), b.building(b.ours, flags))
		b.compare("build "+flags+", against plain BFS", times[0], times[2])
		b.versus(times[1], times[2])
		var placements int64
		for _, t := range store.Tables(game.MinSize, game.ContestSize, size.pieces) {
			placements += index.Placements(t.Size, index.Cells(t.Size))[t.Pieces]
		}
		bytes := b.bytes(b.file("fresh.db"))
		b.report("  its file", "%.3f bits a placement, %.0f bytes", 8*bytes/float64(placements), bytes)
	}
}

func (b *bench) kernels() {
	var jobs []job
	for _, k := range processor.Kernels() {
		j := b.building(b.ours, "--pieces 5")
		j.env = []string{"EXITGRID_KERNEL=" + k}
		jobs = append(jobs, j)
	}
	times := b.medians(5, jobs...)
	for i, k := range processor.Kernels() {
		b.report("build --pieces 5, kernel "+k, "%.1f× the speed of go, %.3f s", times[len(times)-1]/times[i], times[i])
	}
}

func (b *bench) six() {
	for _, flags := range []string{"--size 2-8 --pieces 5", "--size 6 --pieces 6", "--size 5 --pieces 7"} {
		fresh := b.file("fresh.db")
		times := b.medians(3, b.building(b.other, flags), b.building(b.ours, flags), b.other.on(fresh, "verify"), b.ours.on(fresh, "verify"))
		_, r := b.watch(b.building(b.ours, flags))
		b.report("build "+flags, "%.4g s, %d MiB, %.0f bytes", times[1], r.Memory>>20, b.bytes(fresh))
		b.versus(times[0], times[1])
		b.compare("  verify, against that build", times[1], times[3])
		b.versus(times[2], times[3])
	}
}

func (b *bench) stream() {
	const flags = "--size 8 --pieces 6 --exit 1,2"
	for _, bound := range []string{"", " --max-memory 4GiB", " --max-memory 2GiB"} {
		seconds, r := b.watch(b.building(b.ours, flags+bound))
		b.report("build "+flags+bound, "%.1f s, %d MiB", seconds, r.Memory>>20)
		b.versus(b.time(b.building(b.other, flags+bound)), seconds)
	}
}

func (b *bench) verify() {
	contest := b.built("")
	times := b.medians(5, b.searching(4), b.ours.on(contest, "verify"), b.other.on(contest, "verify"))
	b.compare("verify, against plain BFS", times[0], times[1])
	b.versus(times[2], times[1])
}
