package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/table/file"
	"github.com/exitgrid/exitgrid/internal/web/site/packs"
	"github.com/exitgrid/exitgrid/internal/web/site/publish"
	"github.com/exitgrid/exitgrid/store"
)

const engine = "github.com/exitgrid/exitgrid/internal/web/site/engine"

// addEngine adds the API as WebAssembly, and the script that Go's WebAssembly needs.
func addEngine(parts *publish.Parts, scratch string) error {
	path := filepath.Join(scratch, "engine.wasm")
	if _, err := goForWasm("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, engine); err != nil {
		return err
	}
	code, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	root, err := goForWasm("env", "GOROOT")
	if err != nil {
		return err
	}
	parts.Large[publish.Engine] = publish.Gzipped(code)
	parts.Runtime, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return err
}

func goForWasm(args ...string) (output string, err error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(text)), nil
}

// addTables builds the compact tables that guide any search, and adds them as packs.
func addTables(large publish.Files, scratch string) error {
	path, tables := filepath.Join(scratch, "tables.db"), store.Tables(game.MinSize, game.MaxSize, guided.Pieces)
	if _, err := builder.Build(context.Background(), path, builder.Options{Tables: tables, Compact: true}); err != nil {
		return err
	}
	f, err := file.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	byPack := map[string][]store.Table{}
	for _, t := range tables {
		byPack[packs.Of(t)] = append(byPack[packs.Of(t)], t)
	}
	for name, held := range byPack {
		pack, err := f.PackTables(held)
		if err != nil {
			return err
		}
		large[name] = publish.Gzipped(pack)
	}
	catalogue, err := f.PackCatalogue()
	large[packs.Catalogue] = publish.Gzipped(catalogue)
	return err
}
