package store_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/store"
)

// Two databases are built apart and joined, and the catalogue of the result is read.
func Example() {
	ctx := context.Background()
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	var parts []string
	for size := 2; size <= 3; size++ {
		part := filepath.Join(folder, fmt.Sprintf("part-%d.db", size))
		if _, err := builder.Build(ctx, part, builder.Options{Tables: store.Tables(size, size, 2)}); err != nil {
			log.Fatal(err)
		}
		parts = append(parts, part)
	}
	path := filepath.Join(folder, "tables.db")
	if _, _, err := store.Merge(ctx, path, parts, store.UpdateOptions{}); err != nil {
		log.Fatal(err)
	}

	file, err := store.Open(path)
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	entry, err := file.Entry(store.Table{Size: 3, Pieces: 2, Exit: game.At(3, 3)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(file.Tables()), "tables")
	fmt.Printf("%v: %d starts, the longest of %d moves\n", entry.Table, entry.Starts(), entry.LongestDistance())
	// Output:
	// 8 tables
	// 3×3, 2 pieces, exit 1,1: 36 starts, the longest of 8 moves
}

func ExampleTableFor() {
	table := store.TableFor(6, 4, game.At(6, 5))
	fmt.Printf("%v\n%v\n", table, table.Exits())
	// Output:
	// 6×6, 4 pieces, exit 1,2
	// [1,2 1,5 2,1 2,6 5,1 5,6 6,2 6,5]
}
