package database

import (
	"context"
	"errors"
	"os"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/store"
)

func TestATemporaryKeepsItsTablesAndGivesThemDuringABuild(t *testing.T) {
	temporary := NewTemporary(budget.Limits{})
	defer temporary.Close()
	use := func(ctx context.Context, size int) error {
		wanted := store.TableFor(size, 2, game.At(1, 1))
		db, err := temporary.Supply(ctx, wanted)
		if err != nil {
			return err
		}
		return db.CheckTable(t.Context(), wanted)
	}
	first, err := temporary.Supply(t.Context(), store.TableFor(3, 2, game.At(1, 1)))
	fixture.Check(t, errors.Join(err, use(t.Context(), 4)))
	if files, err := os.ReadDir(temporary.temporary.folder); err != nil || len(files) != 1 {
		t.Errorf("the folder holds %v: %v", files, err)
	}

	// A use that had to wait for this build would fail at once.
	temporary.busy <- struct{}{}
	defer func() { <-temporary.busy }()
	ended, end := context.WithCancel(t.Context())
	end()
	fixture.Check(t, errors.Join(use(ended, 3), use(ended, 4)))
	if distance, err := first.Distance(fixture.Position(t, "x2o/ooo/oo1")); err != nil || distance != 7 {
		t.Errorf("the database that was replaced gives %d, %v", distance, err)
	}
	if err := use(ended, 5); !errors.Is(err, context.Canceled) {
		t.Errorf("a table that is not built gives %v", err)
	}
}
