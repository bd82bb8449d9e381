package builder_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

var everyRow = flag.Bool("census", false, "build and prove every crowded table of the known census, which takes half an hour and 16 GiB")

func TestTheKnownCensusOfCrowdedBoards(t *testing.T) {
	compared := 0
	for row := range strings.Lines(string(fixture.Read(t, fixture.Path(t, "data/answers/census-crowded.tsv")))) {
		var table store.Table
		var exitRow, exitColumn int
		_, _ = fmt.Sscan(row, &table.Size, &table.Pieces, &exitRow, &exitColumn) // the header has no pieces
		table.Exit = game.At(exitRow, exitColumn)
		// The centre of 5×5 has eight symmetries, and so is quick.
		if table.Pieces == 0 || table.Pieces > store.MostPieces(table.Size) || !*everyRow && table.Size > 4 && (exitRow != 3 || table.Pieces > 7) {
			continue
		}
		db := fixture.Open(t, fixture.Build(t, table))
		census, err := report.TakeCensus(db, []store.Table{table})
		if compared++; err != nil || !strings.HasSuffix(census.TSV(), "\n"+row) {
			t.Errorf("got\n%swant\n%s%v", census.TSV(), row, err)
		}
		if *everyRow {
			_, err = db.Prove(t.Context(), []store.Table{table}, query.ProofOptions{})
			fixture.Check(t, err)
		}
	}
	if compared < 5 {
		t.Errorf("only %d rows were compared", compared)
	}
}
