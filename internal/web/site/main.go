// Site writes the explorer as plain files for any static host: the page that the
// server has, the API as WebAssembly, and the tables of up to five pieces.
//
//	go run ./internal/web/site FOLDER
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/internal/web"
	"github.com/exitgrid/exitgrid/internal/web/site/packs"
)

// The most that a host sends, if it compresses.
const mostFirstLoad, mostInAll = 2 << 20, 12 << 20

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
	scratch, err := os.MkdirTemp("", "exitgrid-site-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	s := site{}
	files, _ := fs.Sub(own, "files") // fails only for an invalid name
	if err := errors.Join(s.add(web.Page()), s.add(files), s.addEngine(scratch), s.addTables(scratch)); err != nil {
		return err
	}
	s.completeWorkers()
	firstLoad, all := s.sizeOf(append(s.firstLoad(), offlineScript)), s.sizeOf(slices.Collect(maps.Keys(s)))
	if firstLoad.gzipped > mostFirstLoad || all.gzipped > mostInAll {
		return fmt.Errorf("the first load is %v, and all of it %v; gzipped, they may take %d and %d KiB", firstLoad, all, mostFirstLoad>>10, mostInAll>>10)
	}
	if err := disk.WriteFiles(context.Background(), args[0], s, true); err != nil {
		return err
	}
	fmt.Printf("%s: %d files, %v; the first load is %v\n", args[0], len(s), all, firstLoad)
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

const offlineScript, workerScript, keepScript, goScript = "offline.js", "worker.js", "keep.js", "wasm_exec.js"

// firstLoad returns the files that every visit needs, but for the service worker.
func (s site) firstLoad() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool {
		return name == offlineScript || path.Dir(name) == path.Dir(packs.Contest) && name != packs.Contest && name != packs.Catalogue
	})
}

// completeWorkers puts at the top of each worker's script what it is to be given. With the
// digests in it, the service worker differs whenever any file does, which is how a browser
// learns of a new version.
func (s site) completeWorkers() {
	keep, runtime := s[keepScript], s[goScript]
	delete(s, keepScript)
	delete(s, goScript)
	s[workerScript] = slices.Concat(s.digests(func(name string) bool { return path.Ext(name) == ".bin" }), keep, runtime, s[workerScript])
	s[offlineScript] = slices.Concat(s.digests(func(name string) bool { return name != offlineScript }), constant("firstLoad", s.firstLoad()), keep, s[offlineScript])
}

func (s site) digests(of func(name string) bool) []byte {
	digests := map[string]string{}
	for name, contents := range s {
		if sum := sha256.Sum256(contents); of(name) {
			digests[name] = "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
		}
	}
	return constant("digests", digests)
}

func constant(name string, value any) []byte {
	text, _ := json.Marshal(value) // strings always marshal
	return fmt.Appendf(nil, "const %s = %s;\n", name, text)
}

// A size is what a host sends if it compresses each file, and if it does not.
type size struct{ gzipped, plain int }

func (z size) String() string { return fmt.Sprintf("%d KiB (%d gzipped)", z.plain>>10, z.gzipped>>10) }

func (s site) sizeOf(names []string) (z size) {
	for _, name := range names {
		z.gzipped, z.plain = z.gzipped+len(gzipped(s[name])), z.plain+len(s[name])
	}
	return z
}

func gzipped(contents []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // fails only for an invalid level
	_, _ = w.Write(contents)                                   // a Buffer takes everything
	_ = w.Close()
	return packed.Bytes()
}
