package database

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/dev/wine"
	"github.com/exitgrid/exitgrid/internal/system/shell"
	"github.com/exitgrid/exitgrid/internal/table/update"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func findAt(t *testing.T, home, named string, notes *[]string) *Handle {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	t.Setenv(store.PathVariable, "")
	h := Find(named, func(message string) { *notes = append(*notes, message) })
	t.Cleanup(h.Close)
	return h
}

func TestSupplyBuildsOnceAndKeepsWhatItSupplied(t *testing.T) {
	first, second := store.Table{Size: 4, Pieces: 5, Exit: game.At(4, 3)}, store.Table{Size: 7, Pieces: 2}
	for _, home := range []string{t.TempDir(), ""} {
		var notes []string
		h := findAt(t, home, "", &notes)
		for _, table := range []store.Table{first, first, second, first} {
			_, err := h.Supply(t.Context(), table)
			fixture.Check(t, err)
		}
		db, err := h.Open(t.Context())
		fixture.Check(t, err)
		if err := db.Require(first, second, store.Table{Size: 6, Pieces: 4}); err != nil || len(notes) != 2 || !strings.Contains(notes[0], "4×4, 5 pieces, exit 1,2") ||
			strings.Contains(notes[1], "temporary") != (home == "") {
			t.Errorf("%v, with the notes %q", err, notes)
		}
	}
}

// Some file systems of Windows cannot replace a file that is open.
func TestTheDefaultDatabaseIsClosedBeforeItGainsATable(t *testing.T) {
	h := findAt(t, t.TempDir(), "", new([]string))
	old, err := h.Open(t.Context())
	fixture.Check(t, err)
	h.note = func(message string) {
		if !strings.HasPrefix(message, "first use") || !errors.Is(old.Check(t.Context()), os.ErrClosed) {
			t.Errorf("the old database is open, or the build has failed: %s", message)
		}
	}
	gained := store.Table{Size: 4, Pieces: 5}
	_, err = h.Supply(t.Context(), gained)
	fixture.Check(t, err)
	fixture.Check(t, fixture.Open(t, h.Path).Require(gained))
}

func TestSupplyStaysWithinMaxMemory(t *testing.T) {
	for _, home := range []string{t.TempDir(), ""} {
		h := findAt(t, home, "", new([]string))
		h.limits.Process = 40 << 20
		_, err := h.Supply(t.Context(), store.Table{Size: 8, Pieces: 5})
		if short, ok := errors.AsType[*builder.MemoryError](err); !ok || short.Allowed != h.limits.Process {
			t.Errorf("got %v", err)
		}
		_, err = h.Supply(t.Context(), store.Table{Size: 7, Pieces: 1})
		fixture.Check(t, err)
	}
}

func TestATemporaryDatabaseKeepsTheUsersTables(t *testing.T) {
	h := findAt(t, t.TempDir(), "", new([]string))
	own, asked := store.Table{Size: 7, Pieces: 2}, store.Table{Size: 4, Pieces: 5}
	_, err := builder.Build(t.Context(), h.Path, builder.Options{Tables: []store.Table{own}})
	fixture.Check(t, errors.Join(err, os.WriteFile(h.Path+".building", nil, 0o666))) // no build can work there now
	db, err := h.Supply(t.Context(), asked)
	fixture.Check(t, err)
	if err := db.Require(own, asked); err != nil || db.Path() == h.Path {
		t.Errorf("%s gives %v", db.Path(), err)
	}
}

func TestAdviceIsTheLeastBuild(t *testing.T) {
	path := fixture.Build(t, store.Tables(2, 2, 1)...)
	before := fixture.Read(t, path)
	h := findAt(t, t.TempDir(), path, new([]string))
	table := func(size, pieces, row, column int) store.Table {
		return store.Table{Size: size, Pieces: pieces, Exit: game.At(row, column)}
	}
	for flags, tables := range map[string][]store.Table{
		"--size 8 --pieces 5 --exit 1,2": {table(8, 5, 8, 7)},
		"--size 8 --pieces 5 --exit 2,2": {table(8, 5, 7, 7), table(8, 3, 2, 2)},
		"--size 8 --pieces 5":            {table(8, 5, 1, 1), table(8, 3, 1, 2)},
		"--size 7-8 --pieces 3":          {table(7, 3, 1, 1), table(8, 3, 1, 1)},
	} {
		_, err := h.Open(t.Context(), tables...)
		if got := h.Command(err); got != "exitgrid build --db "+shell.Quote(path)+" "+flags {
			t.Errorf("got %q, want %s", got, flags)
		}
	}
	if _, err := h.Supply(t.Context(), table(8, store.MostPieces(8)+1, 1, 1)); !errors.Is(err, store.ErrNoTable) || h.Advice(err) != "" {
		t.Errorf("past every table, got %v: %s", err, h.Advice(err))
	}
	if !bytes.Equal(fixture.Read(t, path), before) {
		t.Error("a named file was written to")
	}
}

func TestFirstUseDoesNotWaitForALongBuild(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var notes []string
		h := findAt(t, t.TempDir(), "", &notes)
		_, err := builder.Build(t.Context(), h.Path, builder.Options{Tables: store.Tables(2, 2, 4)})
		fixture.Check(t, err)
		long, err := update.Begin(t.Context(), h.Path, update.Options{})
		fixture.Check(t, err)
		defer long.Close()
		db, err := h.Open(t.Context())
		fixture.Check(t, err)
		distance, err := db.Distance(fixture.Position(t, "x2o/ooo/oo1"))
		if err != nil || distance != 7 || !strings.Contains(strings.Join(notes, "\n"), "temporary") {
			t.Errorf("the distance is %d, %v, with the notes %q", distance, err, notes)
		}
	})
}

func TestADefaultDatabaseThatCouldNotBeWrittenIsUsedOnceItIs(t *testing.T) {
	h := findAt(t, t.TempDir(), "", new([]string))
	advice := func() string {
		_, err := h.Open(t.Context(), store.Table{Size: 7, Pieces: 1})
		return h.Advice(err)
	}
	obstacle := h.Path + ".building"
	fixture.Check(t, errors.Join(os.MkdirAll(filepath.Dir(obstacle), 0o777), os.WriteFile(obstacle, nil, 0o666)))
	if got := advice(); !strings.Contains(got, "cannot be written") {
		t.Errorf("the advice is %q", got)
	}
	fixture.Check(t, os.Remove(obstacle))
	_, err := builder.Build(t.Context(), h.Path, builder.Options{})
	fixture.Check(t, err)
	if got := advice(); got != "To build it, run: exitgrid build --size 7 --pieces 1 --exit 1,1" {
		t.Errorf("after another has built it, the advice is %q", got)
	}
}

// answersTheContest asks from several goroutines, so that several meet the same failure.
func answersTheContest(t *testing.T, db *query.DB) {
	cases := fixture.Answers(t, "contest")
	var askers sync.WaitGroup
	for range 4 {
		askers.Go(func() {
			for _, c := range cases {
				if distance, err := db.Distance(c.Position); err != nil || distance != c.Distance {
					t.Errorf("%v has the distance %d, not %d: %v", c.Position, distance, c.Distance, err)
					return
				}
			}
		})
	}
	askers.Wait()
}

func TestAReplacedDatabaseIsClosedAndGoesOnAnswering(t *testing.T) {
	wine.Skip(t, wine.ReplacesNoOpenFile)
	path, added := fixture.Build(t), store.Tables(7, 7, 1)
	h := findAt(t, t.TempDir(), path, new([]string))
	old, err := h.Open(t.Context())
	fixture.Check(t, err)
	_, err = builder.Build(t.Context(), path, builder.Options{Tables: added, Compact: true})
	fixture.Check(t, err)
	_, err = h.Open(t.Context(), added...)
	fixture.Check(t, err)
	if err := old.Check(t.Context()); !errors.Is(err, os.ErrClosed) {
		t.Errorf("checking the old database gives %v", err)
	}
	answersTheContest(t, old)
}

func TestDamageIsMendedOnceUnderItsReaders(t *testing.T) {
	var notes []string
	h := findAt(t, t.TempDir(), "", &notes)
	whole := fixture.Read(t, fixture.Build(t))
	damaged := bytes.Clone(whole)
	damaged[100_000] ^= 1
	fixture.Check(t, errors.Join(os.MkdirAll(filepath.Dir(h.Path), 0o777), os.WriteFile(h.Path, damaged, 0o666)))
	if _, err := h.Check(t.Context()); !errors.Is(err, store.ErrDamaged) {
		t.Errorf("the check gives %v", err)
	}
	db, err := h.Open(t.Context())
	if err != nil || len(notes) > 0 {
		t.Fatalf("opening it gives %v, with the notes %q", err, notes)
	}
	answersTheContest(t, db)
	if len(notes) != 1 || !bytes.Equal(fixture.Read(t, h.Path), whole) {
		t.Errorf("it was not mended just once: %q", notes)
	}
}

func TestALookupAddsTheContestsTablesToTheDefaultDatabase(t *testing.T) {
	h := findAt(t, t.TempDir(), "", new([]string))
	_, err := builder.Build(t.Context(), h.Path, builder.Options{Tables: store.Tables(3, 3, 2)})
	fixture.Check(t, err)
	db, err := h.Open(t.Context())
	fixture.Check(t, err)
	answersTheContest(t, db)
	h.Close()
	if _, err := db.Entry(store.Table{Size: 3, Pieces: 1}); !errors.Is(err, os.ErrClosed) {
		t.Errorf("after Close, a read gives %v", err)
	}
}
