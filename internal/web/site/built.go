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
	"github.com/exitgrid/exitgrid/store"
)

const engine = "github.com/exitgrid/exitgrid/internal/web/site/engine"

// addEngine adds the API as WebAssembly, and the script that Go's WebAssembly needs.
func (s site) addEngine(scratch string) error {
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
	s["engine.bin"] = gzipped(code)
	s[goScript], err = os.ReadFile(filepath.Join(root, "lib", "wasm", goScript))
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
func (s site) addTables(scratch string) error {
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
		s[name] = gzipped(pack)
	}
	catalogue, err := f.PackCatalogue()
	s[packs.Catalogue] = gzipped(catalogue)
	return err
}
