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

var everySeven = flag.Bool("seven", false, "build and prove every seven-piece table of the known census, which takes minutes")

func TestTheKnownCensusOfSevenPieces(t *testing.T) {
	compared := 0
	for row := range strings.Lines(string(fixture.Read(t, fixture.Path(t, "data/answers/census-crowded.tsv")))) {
		var table store.Table
		var exitRow, exitColumn int
		_, _ = fmt.Sscan(row, &table.Size, &table.Pieces, &exitRow, &exitColumn) // the header has no pieces
		table.Exit = game.At(exitRow, exitColumn)
		// The centre of 5×5 has eight symmetries, and so is quick.
		if table.Pieces != 7 || !*everySeven && table.Size > 4 && exitRow != 3 {
			continue
		}
		db := fixture.Open(t, fixture.Build(t, table))
		census, err := report.TakeCensus(db, []store.Table{table})
		if compared++; err != nil || !strings.HasSuffix(census.TSV(), "\n"+row) {
			t.Errorf("got\n%swant\n%s%v", census.TSV(), row, err)
		}
		if *everySeven {
			_, err = db.Prove(t.Context(), []store.Table{table}, query.ProofOptions{})
			fixture.Check(t, err)
		}
	}
	if compared < 3 {
		t.Errorf("only %d rows were compared", compared)
	}
}
