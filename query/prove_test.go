package query_test

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// prove closes the file, so that it can be rewritten on any file system.
func prove(t *testing.T, path string) (int64, error) {
	db, err := query.Open(path)
	fixture.Check(t, err)
	defer db.Close()
	fixture.Check(t, db.Check(t.Context()))
	return db.Prove(t.Context(), db.Tables(), query.ProofOptions{Jobs: 3})
}

func TestSoundTablesAreProved(t *testing.T) {
	if proved, err := prove(t, fixture.Build(t)); proved != 5_357_558 || err != nil {
		t.Errorf("the contest: %d, %v", proved, err)
	}
	var total int64
	tables := append(store.Tables(2, 3, 8), store.Tables(4, 4, 6)...)
	if !testing.Short() {
		tables = append(tables, store.TableFor(4, 8, game.At(1, 1))) // the smallest board that holds so many
	}
	db := fixture.Open(t, fixture.Build(t, tables...))
	for _, table := range db.Tables() {
		total += index.Positions(table.Size, table.Exit, index.Placements(table.Size, index.Cells(table.Size)))[table.Pieces]
	}
	for _, kernel := range []string{"", "go"} {
		t.Setenv("EXITGRID_KERNEL", kernel)
		var last [2]int64
		proved, err := db.Prove(t.Context(), db.Tables(), query.ProofOptions{Progress: func(_ store.Table, proved, total int64) { last = [2]int64{proved, total} }})
		if proved != total || last != [2]int64{total, total} || err != nil {
			t.Errorf("eight pieces, kernel %q: %d of %d after %v, %v", kernel, proved, total, last, err)
		}
	}
}

// forge changes one residual, and gives the table the digest of its new distances.
func forge(t *testing.T, path string, table store.Table, placement []game.Cell) {
	fixture.Rewrite(t, path, table, func(b *catalogue.Built) {
		fixture.ChangeResidual(t, b, placement, func(residual uint8) uint8 { return [...]uint8{1, residual - 1}[min(residual, 1)] })
	})
	db, err := query.Open(path)
	fixture.Check(t, err)
	var distances []byte
	kept := index.NewBoard(table.Size, table.Exit).Kept
	for c, err := range db.Positions(t.Context(), table, query.Filter{}) {
		if fixture.Check(t, err); kept.Has(c.Position.Cell(table.Pieces - 1)) {
			distances = append(distances, byte(c.Distance))
		}
	}
	fixture.Check(t, db.Close())
	fixture.Rewrite(t, path, table, func(b *catalogue.Built) { b.SHA256 = sha256.Sum256(distances) })
}

// edges returns the first and the last solvable position of some slabs: those at the
// ends of the table and of its first blocks, and on either side of the fold.
func edges(t *testing.T, db *query.DB, table store.Table) (found []game.Position) {
	board := index.NewBoard(table.Size, table.Exit)
	ends := map[uint32][2]game.Position{}
	for c, err := range db.Positions(t.Context(), table, query.Filter{By: query.ByDistance, Max: 999}) {
		fixture.Check(t, err)
		var outer []game.Cell
		for i := table.Pieces - 1; i >= index.SlabPieces; i-- {
			outer = append(outer, c.Position.Cell(i))
		}
		if number := uint32(index.SlabNumber(table.Size, outer)); board.Kept.Has(outer[0]) {
			ends[number] = [2]game.Position{cmp.Or(ends[number][0], c.Position), c.Position}
		}
	}
	numbers := slices.Sorted(maps.Keys(ends))
	largest := func(i int) game.Cell { return ends[numbers[i]][0].Cell(table.Pieces - 1) }
	for i, number := range numbers {
		if i == 0 || i == len(numbers)-1 || i < 8 && number/8 != numbers[i+1]/8 || largest(i) != largest(i+1) && largest(i+1).Column() == largest(i+1).Row() {
			found = append(found, ends[number][0], ends[number][1])
		}
	}
	return found
}

func TestOneWrongResidualAtEveryKindOfEdge(t *testing.T) {
	for n, table := range []store.Table{
		{Size: 4, Pieces: 6, Exit: game.At(1, 1)}, {Size: 4, Pieces: 5, Exit: game.At(1, 2)}, {Size: 5, Pieces: 4, Exit: game.At(3, 3)}, {Size: 5, Pieces: 4, Exit: game.At(1, 3)},
	} {
		t.Setenv("EXITGRID_KERNEL", []string{"", "go"}[n%2])
		path := fixture.Build(t, table)
		sound := fixture.Read(t, path)
		positions := edges(t, fixture.Open(t, fixture.Build(t, table)), table)
		if len(positions) < 4 {
			t.Fatalf("%v has %d edges", table, len(positions))
		}
		for _, p := range positions {
			fixture.Check(t, os.WriteFile(path, sound, 0o666))
			cells := make([]game.Cell, p.Pieces())
			for i := range cells {
				cells[i] = p.Cell(i)
			}
			forge(t, path, table, cells)
			_, err := prove(t, path)
			fault, ok := errors.AsType[*query.Fault](err)
			near := ok && fault.Position.Canonical() == p.Canonical()
			for _, next := range p.Moves() {
				near = near || ok && fault.Position.Canonical() == next.Canonical()
			}
			if !near {
				t.Errorf("%v: %v", p, err)
			}
		}
	}
}

// A move into the half that is not stored has no twin that leads back to the same slab.
func TestAMissedBestMoveIntoTheMirroredHalfIsAFault(t *testing.T) {
	table := store.Table{Size: 5, Pieces: 4, Exit: game.At(1, 1)}
	db, kept, tried := fixture.Open(t, fixture.Build(t, table)), index.NewBoard(table.Size, table.Exit).Kept, 0
	path := fixture.Build(t, table)
	sound := fixture.Read(t, path)
	for c, err := range db.Starts(t.Context(), table, query.Filter{By: query.ByDetours, Min: 1, Max: 9}) {
		fixture.Check(t, err)
		p := c.Position
		options, _ := db.Options(p)
		if best := options[0]; !kept.Has(p.Cell(3)) || len(options) < 2 || options[1].Distance == best.Distance || best.Move.Piece != 4 || kept.Has(best.Position.Cell(3)) {
			continue
		}
		cells := []game.Cell{p.Cell(0), p.Cell(1), p.Cell(2), p.Cell(3)}
		residual, _ := db.Residual(table.Size, table.Exit, cells)
		fixture.Check(t, os.WriteFile(path, sound, 0o666))
		fixture.Falsify(t, path, p, residual+1)
		_, err = prove(t, path)
		if fault, ok := errors.AsType[*query.Fault](err); !ok || fault.Position.Size() == 0 {
			t.Fatalf("%v: %v", p, err)
		}
		if tried++; tried == 40 {
			return
		}
	}
	t.Errorf("only %d starts were tried", tried)
}

// A placement with piece 1 on the exit is no position, but larger tables rest on it.
func TestAResidualOnTheExitIsAFault(t *testing.T) {
	table := store.Table{Size: 4, Pieces: 4, Exit: game.At(1, 2)}
	path := fixture.Build(t, table)
	forge(t, path, table, []game.Cell{table.Exit, game.At(4, 4), game.At(2, 3), game.At(1, 4)})
	if _, err := prove(t, path); err == nil || !strings.Contains(err.Error(), "oxo3/oo2o/oooo/ooo1") {
		t.Errorf("got %v", err)
	}
}

func TestOneWrongDistanceUnderAValidChecksum(t *testing.T) {
	for _, c := range []struct {
		position string
		residual uint8
	}{
		{"oxoo/oooo/oooo/ooo1", 1},
		{"oxo4/oo3o/oooo/1oo2", 5},
		{"o(4)oo/oo3o/oooo/1oo2", 5},
		{"oxo4/oo3o/5ooo/o1o2", 127},
		{"ox1/o2o/3oo", 0},
	} {
		p := fixture.Position(t, c.position)
		table := store.TableFor(p.Size(), p.Pieces(), p.Exit())
		path := fixture.Build(t, table)
		fixture.Falsify(t, path, p, c.residual)
		_, err := prove(t, path)
		// The first position to fail is the wrong one or one move from it.
		fault, ok := errors.AsType[*query.Fault](err)
		near := ok && fault.Position == p
		for _, next := range p.Moves() {
			near = near || ok && fault.Position == next
		}
		if !near || fault.Table != table {
			t.Errorf("%s: %v", c.position, err)
		}
	}
}

func TestWrongFiguresInTheCatalogue(t *testing.T) {
	table := store.Table{Size: 4, Pieces: 4, Exit: game.At(1, 1)}
	for want, falsify := range map[string]func(*catalogue.Built){
		"unsolvable":         func(b *catalogue.Built) { b.Unsolvable++ },
		"of distances":       func(b *catalogue.Built) { b.ByDistance[12]-- },
		"of detours":         func(b *catalogue.Built) { b.ByDetours = append(b.ByDetours, 0) },
		"SHA-256":            func(b *catalogue.Built) { b.SHA256[31]++ },
		"range of a block":   func(b *catalogue.Built) { b.Blocks[1].MaxDetours-- },
		"not the longest":    func(b *catalogue.Built) { b.Longest = b.Longest[1:] },
		"longest starts are": func(b *catalogue.Built) { b.Longest = nil },
	} {
		path := fixture.Build(t, table)
		fixture.Rewrite(t, path, table, falsify)
		_, err := prove(t, path)
		if _, ok := errors.AsType[*query.Fault](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}
