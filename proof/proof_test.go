package proof

import (
	"errors"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/store"
)

func prove(t *testing.T, path string) (int64, error) {
	db := fixture.Open(t, path)
	fixture.Check(t, db.Check(t.Context()))
	return Tables(t.Context(), db, db.Tables(), 3, func(store.Table, int64) {})
}

func TestSoundTablesAreProved(t *testing.T) {
	if proved, err := prove(t, fixture.Build(t)); proved != 5_357_558 || err != nil {
		t.Errorf("the contest: %d, %v", proved, err)
	}
	crowded := store.Tables(2, 4, 6)
	if proved, err := prove(t, fixture.Build(t, crowded...)); proved != Positions(crowded) || err != nil {
		t.Errorf("six pieces: %d, %v", proved, err)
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
		fault, ok := errors.AsType[*Fault](err)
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
	for want, falsify := range map[string]func(*store.Built){
		"unsolvable":         func(b *store.Built) { b.Unsolvable++ },
		"of distances":       func(b *store.Built) { b.ByDistance[12]-- },
		"of detours":         func(b *store.Built) { b.ByDetours = append(b.ByDetours, 0) },
		"SHA-256":            func(b *store.Built) { b.SHA256[31]++ },
		"range of a block":   func(b *store.Built) { b.Blocks[1].MaxDetours-- },
		"not the longest":    func(b *store.Built) { b.Longest = b.Longest[1:] },
		"longest starts are": func(b *store.Built) { b.Longest = nil },
	} {
		path := fixture.Build(t, table)
		fixture.Rewrite(t, path, table, falsify)
		_, err := prove(t, path)
		if _, ok := errors.AsType[*Fault](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}
