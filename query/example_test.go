package query_test

import (
	"context"
	"errors"
	"fmt"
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
