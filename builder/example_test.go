package builder_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/store"
)

func ExampleBuild() {
	folder, err := os.MkdirTemp("", "exitgrid")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	// The second build adds to the first.
	for _, pieces := range []int{2, 3} {
		options := builder.Options{Tables: store.Tables(2, 4, pieces)}
		summary, err := builder.Build(context.Background(), filepath.Join(folder, "tables.db"), options)
		fmt.Println(summary.Built, "built,", summary.Skipped, "skipped,", err)
	}
	// Output:
	// 14 built, 0 skipped, <nil>
	// 7 built, 14 skipped, <nil>
}
