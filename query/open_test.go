package query_test

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"math/rand/v2"
	"reflect"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// An eagerEnd reports the end along with the last bytes, as an io.ReaderAt may.
type eagerEnd struct{ *bytes.Reader }

func (r eagerEnd) ReadAt(buffer []byte, offset int64) (int, error) {
	n, err := r.Reader.ReadAt(buffer, offset)
	if offset+int64(n) == r.Size() {
		err = io.EOF
	}
	return n, err
}

func TestOpenReaderAt(t *testing.T) {
	file := fixture.Read(t, fixture.Build(t))
	size := int64(len(file))
	db, err := query.OpenReaderAt(eagerEnd{bytes.NewReader(file)}, size, "embedded")
	fixture.Check(t, err)
	for _, c := range fixture.Answers(t, "contest") {
		if distance, err := db.Distance(c.Position); distance != c.Distance || err != nil {
			t.Fatalf("%v gives %d, %v", c.Position, distance, err)
		}
	}
	fixture.Check(t, errors.Join(db.Check(t.Context()), db.Close()))
	if err := db.Check(t.Context()); db.Stale() || db.Path() != "embedded" || db.Bytes() != size || !errors.Is(err, store.ErrUnreadable) {
		t.Errorf("%s has %d bytes, and once closed gives %v", db.Path(), db.Bytes(), err)
	}
	for want, c := range map[error]struct {
		r    io.ReaderAt
		size int64
	}{
		store.ErrDamaged:    {bytes.NewReader(file), size / 2},
		store.ErrForeign:    {bytes.NewReader(file), -1},
		store.ErrUnreadable: {nil, size},
	} {
		if _, err := query.OpenReaderAt(c.r, c.size, "embedded"); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

// A flaky disk fails one read, which is counted from 1.
type flaky struct {
	io.ReaderAt
	reads, failing atomic.Int64
}

func (f *flaky) ReadAt(buffer []byte, offset int64) (int, error) {
	if f.reads.Add(1) == f.failing.Load() {
		return 0, syscall.EIO
	}
	return f.ReaderAt.ReadAt(buffer, offset)
}

// Each use fails at each of its reads in turn, and must then work on the same DB.
func TestAReadErrorThatPassesIsForgotten(t *testing.T) {
	tables := []store.Table{store.TableFor(4, 5, game.At(1, 2))}
	contents, start := fixture.Read(t, fixture.Build(t, tables...)), fixture.Position(t, "1xo2/oo3o/o4o5/oooo")
	for name, use := range map[string]func(*query.DB) (any, error){
		"Distance": func(db *query.DB) (any, error) { return db.Distance(start) },
		"Prove": func(db *query.DB) (any, error) {
			return db.Prove(t.Context(), store.Tables(4, 4, 4)[4:8], query.ProofOptions{Jobs: 1})
		},
		"Sample": func(db *query.DB) (any, error) {
			entry, err := db.Entry(tables[0])
			if err != nil {
				return nil, err
			}
			return db.Sample(t.Context(), rand.New(rand.NewPCG(1, 1)), tables, query.Only(query.ByDistance, entry.LongestDistance()), 999)
		},
		"guided search": func(db *query.DB) (any, error) {
			return (&solver.Solver{Bound: guided.Bound(db, 4, 0)}).Distance(t.Context(), start)
		},
	} {
		open := func() (*query.DB, *flaky) {
			disk := &flaky{ReaderAt: bytes.NewReader(contents)}
			db, err := query.OpenReaderAt(disk, int64(len(contents)), "flaky")
			fixture.Check(t, err)
			disk.reads.Store(0)
			return db, disk
		}
		db, sound := open()
		want, err := use(db)
		if err != nil || sound.reads.Load() == 0 {
			t.Fatalf("%s gives %v after %d reads", name, err, sound.reads.Load())
		}
		for read := range sound.reads.Load() {
			db, disk := open()
			disk.failing.Store(read + 1)
			_, first := use(db)
			if got, second := use(db); !errors.Is(first, store.ErrUnreadable) || second != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s with read %d failing: %v, and then %v", name, read+1, first, second)
			}
		}
	}
}

func TestOpenDefault(t *testing.T) {
	opens := func(want string) {
		t.Helper()
		db, err := query.OpenDefault()
		if want == "" && errors.Is(err, store.ErrMissing) {
			return
		}
		fixture.Check(t, err)
		defer db.Close()
		if db.Path() != want {
			t.Errorf("it opens %s, not %q", db.Path(), want)
		}
	}
	setHome := func(folder string) {
		for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
			t.Setenv(name, folder)
		}
	}
	t.Setenv(store.PathVariable, "")
	setHome("")
	opens("")
	setHome(t.TempDir())
	opens("")

	cached, err := store.DefaultPath()
	fixture.Check(t, err)
	_, err = builder.Build(t.Context(), cached, builder.Options{Tables: store.Tables(2, 2, 1)})
	fixture.Check(t, err)
	opens(cached)
	named := fixture.Build(t, store.Tables(2, 2, 1)...)
	t.Setenv(store.PathVariable, named)
	opens(named)
}

func TestAnyExitOfItsClassNamesATable(t *testing.T) {
	table := store.TableFor(4, 4, game.At(1, 2))
	db := fixture.Open(t, fixture.Build(t, store.Table{Size: 4, Pieces: 4, Exit: game.At(3, 4)}))
	all := func(cases iter.Seq2[query.Case, error]) (list []query.Case) {
		for c, err := range cases {
			fixture.Check(t, err)
			list = append(list, c)
		}
		return list
	}
	// Positions and Starts turn the table to the exit that names it.
	distances := func(exit game.Cell, cases []query.Case) map[int]int {
		counts := map[int]int{}
		for _, c := range cases {
			if distance, err := db.Distance(c.Position); c.Position.Exit() != exit || distance != c.Distance || err != nil {
				t.Fatalf("exit %v yields %v, %v", exit, c, err)
			}
			counts[c.Distance]++
		}
		return counts
	}
	results := func(table store.Table) map[string]any {
		tables := []store.Table{table}
		entry, errEntry := db.Entry(table)
		entries, errEntries := db.Entries(tables)
		ranges, errRanges := db.Ranges(table)
		sample, errSample := db.Sample(t.Context(), rand.New(rand.NewPCG(1, 1)), tables, query.Filter{}, 20)
		fixture.Check(t, errors.Join(errEntry, errEntries, errRanges, errSample, db.Require(table), db.CheckTable(t.Context(), table)))
		larger := table
		larger.Pieces++
		return map[string]any{
			"Entry": entry, "Entries": entries, "Ranges": ranges, "Sample": sample, "Require": db.Require(larger),
			"Positions": distances(table.Exit, all(db.Positions(t.Context(), table, query.Filter{}))),
			"Starts":    distances(table.Exit, all(db.Starts(t.Context(), table, query.Filter{}))),
			"Hardest":   all(db.Hardest(t.Context(), tables, query.ByDistance)),
		}
	}
	want := results(table)
	for _, exit := range table.Exits()[1:] {
		for name, got := range results(store.Table{Size: 4, Pieces: 4, Exit: exit}) {
			if !reflect.DeepEqual(got, want[name]) {
				t.Errorf("%s gives something else for exit %v", name, exit)
			}
		}
	}
}
