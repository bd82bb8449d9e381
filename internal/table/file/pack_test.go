package file_test

import (
	"errors"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/table/file"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func TestPacksAnswerOnceTheyHaveArrived(t *testing.T) {
	whole, err := file.Open(fixture.BuildCompact(t))
	fixture.Check(t, err)
	defer whole.Close()
	var packs file.Packs
	add := func(pack []byte, err error) {
		t.Helper()
		fixture.Check(t, err)
		if err := packs.Add(pack[:len(pack)/2]); !errors.Is(err, file.ErrDamaged) {
			t.Errorf("half of a pack: %v", err)
		}
		fixture.Check(t, packs.Add(pack))
	}
	add(whole.PackCatalogue())
	f, err := packs.Open()
	fixture.Check(t, err)
	db, added := query.New(f), 0
	for _, c := range fixture.Answers(t, "contest") {
		distance, err := db.Distance(c.Position)
		for lack, ok := errors.AsType[*file.Error](err); ok && errors.Is(lack, file.ErrNoTable); lack, ok = errors.AsType[*file.Error](err) {
			add(whole.PackTables([]store.Table{lack.Table}))
			if added++; added > len(whole.Tables()) {
				t.Fatalf("%v is still lacking", lack.Table)
			}
			distance, err = db.Distance(c.Position)
		}
		if err != nil || distance != c.Distance {
			t.Fatalf("%v is %d, %v; want %d", c.Position, distance, err, c.Distance)
		}
	}
}
