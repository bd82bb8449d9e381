package query_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func Example() {
	folder, _ := os.MkdirTemp("", "exitgrid")
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "tables.db")
	if _, err := builder.Build(context.Background(), path, builder.Options{}); err != nil {
		fmt.Println(err)
		return
	}

	db, err := query.Open(path)
	if err != nil {
		fmt.Println(err)
		return
	}
	defer db.Close()

	p, _ := game.ParsePosition("x2o/ooo/oo1")
	fmt.Println(db.Distance(p))
	fmt.Println(db.Line(p))

	p, _ = game.NewPosition(8, game.At(1, 1), game.At(8, 8))
	_, err = db.Distance(p)
	if e, ok := errors.AsType[*store.Error](err); ok && errors.Is(err, store.ErrNoTable) {
		fmt.Println("not built:", e.Table)
	}
	// Output:
	// 7 <nil>
	// 7 [1L 1L 1U 2R 1U 2L 2L] <nil>
	// not built: 8×8, 1 piece, exit 1,1
}

// small returns a database of the tables of 3×3, and the function that removes it.
func small() (*query.DB, func()) {
	folder, _ := os.MkdirTemp("", "exitgrid")
	path := filepath.Join(folder, "tables.db")
	if _, err := builder.Build(context.Background(), path, builder.Options{Tables: store.Tables(3, 3, 3)}); err != nil {
		log.Fatal(err)
	}
	db, err := query.Open(path)
	if err != nil {
		log.Fatal(err)
	}
	return db, func() { _, _ = db.Close(), os.RemoveAll(folder) }
}

func ExampleDB_Starts() {
	db, remove := small()
	defer remove()
	table := store.Table{Size: 3, Pieces: 2, Exit: game.At(3, 3)}
	for c, err := range db.Starts(context.Background(), table, query.Only(query.ByDetours, 2)) {
		fmt.Println(c.Position, c.Distance, err)
	}
	// Output:
	// o1o/oo2/oox 8 <nil>
	// ooo/1oo/o2x 8 <nil>
}

func ExampleDB_Hardest() {
	db, remove := small()
	defer remove()
	for c, err := range db.Hardest(context.Background(), db.Tables(), query.ByDetours) {
		fmt.Println(c.Position, c.Distance, c.Detours(), err)
		break
	}
	// Output:
	// 3x2/o1o/ooo 15 6 <nil>
}

func ExampleDB_Prove() {
	db, remove := small()
	defer remove()
	fmt.Println(db.Prove(context.Background(), db.Tables(), query.ProofOptions{}))
	// Output:
	// 507 <nil>
}
