// Site writes the explorer as plain files for any static host: the page that the
// server has, the API as WebAssembly, and the contest's tables.
//
//	go run ./internal/web/site FOLDER
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/internal/web"
)

const (
	engine     = "github.com/exitgrid/exitgrid/internal/web/site/engine"
	maxGzipped = 2 << 20
)

// own is the files that the site adds to the page, or has in place of the page's.
//
//go:embed files
var own embed.FS

// A site is each file's contents by its name.
type site map[string][]byte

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
	s := site{}
	files, _ := fs.Sub(own, "files") // fails only for an invalid name
	if err := errors.Join(s.add(web.Page()), s.add(files), s.addBuilt()); err != nil {
		return err
	}
	s.listForOffline()
	size := s.gzipped()
	if size > maxGzipped {
		return fmt.Errorf("it takes %d bytes gzipped, and may take %d", size, maxGzipped)
	}
	if err := disk.WriteFiles(context.Background(), args[0], s, true); err != nil {
		return err
	}
	fmt.Printf("%s: %d files, %d KiB gzipped\n", args[0], len(s), size>>10)
	return nil
}

func (s site) add(files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			s[name], err = fs.ReadFile(files, name)
		}
		return err
	})
}

// addBuilt adds the tables, the engine, and the script that Go's WebAssembly needs.
func (s site) addBuilt() error {
	scratch, err := os.MkdirTemp("", "exitgrid-site-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	// Some hosts refuse to serve a name that ends in .db.
	tables, code := filepath.Join(scratch, "tables.bin"), filepath.Join(scratch, "engine.wasm")
	if _, err := builder.Build(context.Background(), tables, builder.Options{}); err != nil {
		return err
	}
	if _, err := goForWasm("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", code, engine); err != nil {
		return err
	}
	root, err := goForWasm("env", "GOROOT")
	if err != nil {
		return err
	}
	for _, path := range []string{tables, code, filepath.Join(root, "lib", "wasm", "wasm_exec.js")} {
		if s[filepath.Base(path)], err = os.ReadFile(path); err != nil {
			return err
		}
	}
	return nil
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

// listForOffline tells the service worker the files. Their digest makes it differ
// whenever any of them does, which is how a browser learns of a new version.
func (s site) listForOffline() {
	const worker = "offline.js"
	digest, addresses := sha256.New(), []string{}
	for _, name := range slices.Sorted(maps.Keys(s)) {
		fmt.Fprintln(digest, name, sha256.Sum256(s[name]))
		if name != worker {
			addresses = append(addresses, "./"+strings.TrimSuffix(name, "index.html"))
		}
	}
	list, _ := json.Marshal(addresses) // strings always marshal
	s[worker] = fmt.Appendf(nil, "const version = \"%.8x\";\nconst files = %s;\n\n%s", digest.Sum(nil), list, s[worker])
}

// gzipped returns what a host sends that compresses each file.
func (s site) gzipped() int {
	var packed bytes.Buffer
	for _, contents := range s {
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(contents) // a Buffer takes everything
		_ = w.Close()
	}
	return packed.Len()
}
