package report_test

import (
	"bytes"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func TestAnExportIsCloseToItsEstimate(t *testing.T) {
	tables := store.Tables(5, 5, 3)
	db := fixture.Open(t, fixture.Build(t, tables...))
	everyExit, oneExit := func(game.Cell) bool { return true }, func(c game.Cell) bool { return c == game.At(5, 4) }
	for name, e := range map[string]report.Export{
		"starts":    {Exits: everyExit},
		"positions": {Exits: oneExit, Positions: true},
		"wide":      {Exits: oneExit, Wide: true, Pieces: 3},
		"filtered":  {Exits: everyExit, Filter: query.Only(query.ByDetours, 1)},
	} {
		var out bytes.Buffer
		var told int64
		e.Progress = func(rows int64) { told = rows }
		rows, size, err := e.Estimate(db, tables)
		fixture.Check(t, err)
		fixture.Check(t, e.Write(t.Context(), &out, db, tables))
		written := int64(bytes.Count(out.Bytes(), []byte("\n")) - 1)
		if ratio := float64(size) / float64(out.Len()); max(rows-written, written-rows) > 3 || ratio < 0.95 || ratio > 1.05 {
			t.Errorf("%s: %d rows in %d bytes are estimated as %d in %d", name, written, out.Len(), rows, size)
		}
		if told > written || told <= written-1<<16 {
			t.Errorf("%s: progress came to %d of %d rows", name, told, written)
		}
	}
}
