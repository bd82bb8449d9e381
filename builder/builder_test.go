package builder_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/dev/plain"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/processor"
	"github.com/exitgrid/exitgrid/internal/table/update"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func build(t *testing.T, path string, options builder.Options) builder.Summary {
	t.Helper()
	summary, err := builder.Build(t.Context(), path, options)
	fixture.Check(t, err)
	return summary
}

func TestEveryPositionEqualsPlainSearch(t *testing.T) {
	for size, pieces := range map[int]int{2: 7, 3: 6, 4: 6, 5: 4} {
		db := fixture.Open(t, fixture.Build(t, store.Tables(size, size, pieces)...))
		for exit := range index.Cells(size).All() {
			tables := plain.Search(size, pieces, index.Ordinal(size, exit))
			counts := index.Positions(size, exit, index.Placements(size, index.Cells(size)))
			for n := 1; n <= pieces; n++ {
				cells := make([]int, n)
				for c, err := range db.Positions(t.Context(), store.Table{Size: size, Pieces: n, Exit: exit}, query.Filter{}) {
					fixture.Check(t, err)
					for i := range cells {
						cells[i] = index.Ordinal(size, c.Position.Cell(i))
					}
					if got, err := db.Distance(c.Position); err != nil || got != c.Distance || int(uint8(got)) != tables[n].Distance(cells) {
						t.Fatalf("%v is %d by lookup, %v; plain search says %d", c, got, err, tables[n].Distance(cells))
					}
					counts[n]--
				}
				if counts[n] != 0 {
					t.Fatalf("size %d, exit %v, %d pieces: %d positions were not compared", size, exit, n, counts[n])
				}
			}
		}
	}
}

func TestTheSameTablesMakeTheSameBytes(t *testing.T) {
	tables := slices.Concat(store.Tables(2, 5, 5), []store.Table{{Size: 7, Pieces: 4, Exit: game.At(2, 3)}, {Size: 8, Pieces: 4, Exit: game.At(4, 4)}})
	want := fixture.Read(t, fixture.Build(t, tables...))
	check := func(way string, steps func(path string)) {
		path := filepath.Join(t.TempDir(), "tables.db")
		if steps(path); !bytes.Equal(fixture.Read(t, path), want) {
			t.Errorf("%s gives other bytes", way)
		}
	}
	for _, jobs := range []int{1, 3, 70} {
		check(fmt.Sprint(jobs, " jobs"), func(path string) { build(t, path, builder.Options{Tables: tables, Jobs: jobs}) })
	}
	check("one exit at a time, backwards", func(path string) {
		for _, table := range slices.Backward(tables) {
			build(t, path, builder.Options{Tables: []store.Table{table}, Jobs: 3})
		}
	})
	check("extending", func(path string) {
		build(t, path, builder.Options{Tables: store.Tables(3, 5, 3)})
		build(t, path, builder.Options{Tables: tables})
	})
	check("merging", func(path string) {
		parts := []string{fixture.Build(t, tables[30:]...), fixture.Build(t, tables[:40]...)}
		_, _, err := store.Merge(t.Context(), path, parts, store.UpdateOptions{})
		fixture.Check(t, err)
	})
	for _, k := range processor.Kernels() {
		t.Setenv("EXITGRID_KERNEL", k)
		check("kernel "+processor.Kernel(), func(path string) { build(t, path, builder.Options{Tables: tables}) })
	}
}

func TestSummaryAndProgress(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "folder", "tables.db")
	var last builder.Progress
	got := build(t, path, builder.Options{Progress: func(p builder.Progress) {
		if p.Done < last.Done || p.Done > p.Total {
			t.Errorf("progress goes from %v to %v", last, p)
		}
		last = p
	}})
	size := int64(len(fixture.Read(t, path)))
	if want := (builder.Summary{Built: 76, Positions: 5_357_558, Bytes: size}); got != want || last.Done != want.Positions {
		t.Errorf("got %+v after %+v, want %+v", got, last, want)
	}
	const placements = 5_521_613
	if bits := 8 * float64(size) / placements; bits > 0.35 {
		t.Errorf("the contest takes %.3f bits a placement", bits)
	}
	if got, want := build(t, path, builder.Options{}), (builder.Summary{Skipped: 76, Bytes: size}); got != want {
		t.Errorf("again it gives %+v, want %+v", got, want)
	}
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestProgressGoesOnThroughTablesWithNoStart(t *testing.T) {
	var last builder.Progress
	build(t, filepath.Join(t.TempDir(), "tables.db"), builder.Options{Tables: store.Tables(2, 3, 6), Progress: func(p builder.Progress) {
		if p.Done < last.Done || p.Done > p.Total {
			t.Errorf("progress goes from %v to %v", last, p)
		}
		last = p
	}})
	if last.Done == 0 || last.Done != last.Total {
		t.Errorf("it ends at %v", last)
	}
}

func TestACancelledBuildGoesOn(t *testing.T) {
	path := fixture.Build(t, store.Tables(2, 3, 4)...)
	before := fixture.Read(t, path)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := builder.Build(ctx, path, builder.Options{Jobs: 1, Progress: func(p builder.Progress) {
		if p.Done > p.Total/2 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || !bytes.Equal(fixture.Read(t, path), before) {
		t.Fatalf("cancelling gives %v, or changes the file", err)
	}
	if s := build(t, path, builder.Options{}); s.Built == 0 || s.Positions > 5_357_558*2/3 || s.Built+s.Skipped != 76 {
		t.Errorf("going on gives %+v", s)
	}
	if !bytes.Equal(fixture.Read(t, path), fixture.Read(t, fixture.Build(t))) {
		t.Error("going on gives other bytes")
	}
}

func TestASecondBuildWaitsOrStops(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tables.db")
	first, err := update.Begin(t.Context(), path, update.Options{})
	fixture.Check(t, err)
	if _, err := builder.Build(t.Context(), path, builder.Options{Wait: time.Millisecond}); !errors.Is(err, store.ErrBusy) {
		t.Errorf("with no patience: %v", err)
	}
	var notes []string
	build(t, path, builder.Options{Note: func(message string) {
		notes = append(notes, message)
		first.Close()
	}})
	if len(notes) != 1 || !strings.HasPrefix(notes[0], "waiting") {
		t.Errorf("notes: %q", notes)
	}
}

func TestABuildThatCannotFitIsRefusedBeforeAnyWork(t *testing.T) {
	folder := t.TempDir()
	options := builder.Options{Tables: store.Tables(2, 8, 6), MaxMemory: 1 << 29, Progress: func(builder.Progress) { t.Error("it began") }}
	_, err := builder.Build(t.Context(), filepath.Join(folder, "tables.db"), options)
	refusal, ok := errors.AsType[*builder.MemoryError](err)
	if left, _ := os.ReadDir(folder); !ok || refusal.Needed < 1<<30 || refusal.Allowed != 1<<29 || refusal.Table.Size != 8 || len(left) > 0 {
		t.Errorf("got %v, leaving %v", err, left)
	}
}

func TestTheLargestBoardIsPlannedWithinTheMemoryThatARefusalNames(t *testing.T) {
	fixture.NeedDisk(t)
	path := filepath.Join(t.TempDir(), "tables.db")
	within := func(limit int64) error {
		plan, err := builder.DryRun(t.Context(), path, builder.Options{Tables: []store.Table{{Size: 8, Pieces: 6, Exit: game.At(1, 2)}}, MaxMemory: limit})
		fixture.Check(t, err)
		return plan.Check()
	}
	var mebibytes int64
	_, needs, _ := strings.Cut(fmt.Sprint(within(1<<30)), "needs ")
	_, err := fmt.Sscanf(needs, "%d MiB", &mebibytes)
	if err != nil || mebibytes > 2048 || within(mebibytes<<20) != nil {
		t.Errorf("it needs %s: %v", needs, cmp.Or(err, within(mebibytes<<20)))
	}
}

func TestAPlanGivesUpThreadsToFit(t *testing.T) {
	path, options := filepath.Join(t.TempDir(), "tables.db"), builder.Options{Tables: store.Tables(2, 6, 5), Jobs: 8}
	wide, err := builder.DryRun(t.Context(), path, options)
	fixture.Check(t, err)
	options.MaxMemory = wide.Memory / 2
	narrow, err := builder.DryRun(t.Context(), path, options)
	if err != nil || narrow.Check() != nil || len(narrow.Tables) != 95 {
		t.Errorf("within %d bytes: %d bytes, %v", options.MaxMemory, narrow.Memory, err)
	}
}

// With the least memory, this table evicts chunks, reads them back and takes a second pass.
// TestStreamingGivesTheSameTable in package bfs counts that it does.
func TestStreamingGivesTheSameBytes(t *testing.T) {
	fixture.NeedDisk(t)
	tables := []store.Table{{Size: 7, Pieces: 5, Exit: game.At(1, 2)}}
	want := fixture.Read(t, fixture.Build(t, tables...))
	for _, jobs := range []int{1, 2} {
		path, options := filepath.Join(t.TempDir(), "tables.db"), builder.Options{Tables: tables, Jobs: jobs, MaxMemory: 1}
		least, err := builder.DryRun(t.Context(), path, options)
		fixture.Check(t, err)
		options.MaxMemory = least.Memory + int64(jobs-1)*24<<20 // enough for the second thread
		plan, err := builder.DryRun(t.Context(), path, options)
		if err != nil || plan.Check() != nil || plan.Streamed == 0 || plan.Disk < plan.Streamed {
			t.Fatalf("%d jobs plan %+v, %v", jobs, plan, err)
		}
		build(t, path, options)
		if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 || !bytes.Equal(fixture.Read(t, path), want) {
			t.Errorf("%d jobs give other bytes, or leave %v", jobs, left)
		}
	}
}

func TestOptionsAreChecked(t *testing.T) {
	for _, options := range []builder.Options{
		{Jobs: -1}, {Tables: []store.Table{}}, {Tables: []store.Table{{Size: 9, Pieces: 1}}},
		{Tables: []store.Table{{Size: 7, Pieces: 7}}}, {Tables: []store.Table{{Size: 3, Pieces: 9}}}, {Tables: []store.Table{{Size: 3, Pieces: 1, Exit: game.At(4, 1)}}},
	} {
		if _, err := builder.Build(t.Context(), filepath.Join(t.TempDir(), "tables.db"), options); !errors.Is(err, builder.ErrOptions) {
			t.Errorf("%+v gives %v", options, err)
		}
	}
}

func BenchmarkContest(b *testing.B) {
	for b.Loop() {
		fixture.Build(b)
	}
}
