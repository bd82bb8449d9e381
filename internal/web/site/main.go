// Site writes the explorer as plain files for any static host: the page that the
// server has, the API as WebAssembly, and the tables of up to five pieces.
//
//	go run ./internal/web/site FOLDER
package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"

	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/internal/web"
	"github.com/exitgrid/exitgrid/internal/web/site/publish"
)

// The most KiB that a host sends, even if it compresses nothing.
const mostFirstLoad, mostInAll = 2 << 10, 12 << 10

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("name the folder to write")
	}
	scratch, err := os.MkdirTemp("", "exitgrid-site-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	parts := publish.Parts{Page: web.Page(), Large: publish.Files{}}
	if err := errors.Join(addEngine(&parts, scratch), addTables(parts.Large, scratch)); err != nil {
		return err
	}
	firstLoad, all, err := parts.Site()
	if err != nil {
		return err
	}
	maps.Copy(all, firstLoad)
	sizes := fmt.Sprintf("%d files, %d KiB; the first load is %d KiB", len(all), kibibytes(all), kibibytes(firstLoad))
	if kibibytes(firstLoad) > mostFirstLoad || kibibytes(all) > mostInAll {
		return fmt.Errorf("%s. They may take %d and %d KiB", sizes, mostInAll, mostFirstLoad)
	}
	if err := disk.WriteFiles(context.Background(), args[0], all, true); err != nil {
		return err
	}
	fmt.Printf("%s: %s\n", args[0], sizes)
	return nil
}

func kibibytes(files publish.Files) int {
	sum := 0
	for _, contents := range files {
		sum += len(contents)
	}
	return (sum + 1023) / 1024
}
