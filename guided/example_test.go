package guided_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

func Example() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	ctx, path := context.Background(), filepath.Join(folder, "tables.db")

	p, _ := game.ParsePosition("xo1o2/o3o4o/5o6o7/o8o9o/ooooo")
	table := store.TableFor(p.Size(), guided.Pieces, p.Exit())
	if _, err := builder.Build(ctx, path, builder.Options{Tables: []store.Table{table}}); err != nil {
		log.Fatal(err)
	}
	db, err := query.Open(path)
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()

	s := solver.Solver{Bound: guided.Bound(db, game.MaxOnBoard, 0)}
	distance, err := s.Distance(ctx, p)
	fmt.Println(distance, err, "from", s.Stats().FirstBound)
	// Output:
	// 48 <nil> from 44
}
