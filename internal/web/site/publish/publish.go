// Package publish lays the explorer out for a static host, so that versions cannot mix.
//
// Only index.html and the service worker keep their names. Every other file has a digest in its
// path, so whatever a cache holds under that path is right. The service worker holds the whole
// page in its own text, so a browser has all of a version or none, whatever the host rewrites.
package publish

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"

	"github.com/exitgrid/exitgrid/internal/web/site/packs"
)

// Engine names the API's WebAssembly among the large files.
const Engine = "engine"

const index, serviceWorker, worker = "index.html", "offline.js", "worker.js"

// first is the large files that every visit needs, as worker.js takes them.
var first = []string{Engine, packs.Catalogue, packs.Contest}

//go:embed files
var own embed.FS

// Files is each file's contents by its name.
type Files map[string][]byte

// Parts are what a version of the site is made from.
type Parts struct {
	Page    fs.FS
	Runtime []byte // the script that Go's WebAssembly needs
	Large   Files  // the engine and the packs of tables, gzipped
}

// A download is a large file, as the workers know it.
type download struct {
	Path  string `json:"path"`
	Bytes int    `json:"bytes"`
}

// Site returns the files to upload, in two lots: those of a first visit, and the other tables.
func (p Parts) Site() (firstLoad, later Files, err error) {
	page, scripts := Files{}, Files{}
	files, _ := fs.Sub(own, "files") // fails only for an invalid name
	if err := errors.Join(page.Add(p.Page), scripts.Add(files)); err != nil {
		return nil, nil, err
	}
	firstLoad, later = Files{}, Files{}
	downloads := map[string]download{}
	for name, contents := range p.Large {
		path, lot := name+"-"+digest(contents)+".bin", later // some hosts refuse .db, and some unpack .gz
		if slices.Contains(first, name) {
			lot = firstLoad
		}
		lot[path], downloads[name] = contents, download{path, len(contents)}
	}
	keep := slices.Concat(constant("downloads", downloads), constant("firstLoad", first), scripts["keep.js"])

	page["transport.js"] = scripts["transport.js"]
	page[worker] = slices.Concat(constant("root", "../"), keep, p.Runtime, scripts[worker])
	page[index] = bytes.Replace(page[index], []byte("<link "), fmt.Appendf(nil, "<script>\n%s</script>\n  <link ", scripts["rescue.js"]), 1)
	version := "page-" + digest(marshal(page))
	page = page.movedTo(version)
	maps.Copy(firstLoad, page)
	firstLoad[serviceWorker] = slices.Concat(constant("root", "./"), constant("version", version), constant("packedPage", Gzipped(marshal(page.texts()))), keep, scripts[serviceWorker])
	return firstLoad, later, nil
}

// Add reads all the files of a folder.
func (f Files) Add(files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			f[name], err = fs.ReadFile(files, name)
		}
		return err
	})
}

var reference = regexp.MustCompile(` (href|src)="`)

// movedTo returns the page with all but its index in a folder. Modules find each other by
// relative paths, so only the index needs to be told.
func (f Files) movedTo(folder string) Files {
	moved := Files{index: reference.ReplaceAll(f[index], []byte("${0}"+folder+"/"))}
	for name, contents := range f {
		if name != index {
			moved[folder+"/"+name] = contents
		}
	}
	return moved
}

func (f Files) texts() map[string]string {
	texts := map[string]string{}
	for name, contents := range f {
		texts[name] = string(contents)
	}
	return texts
}

func digest(contents []byte) string {
	sum := sha256.Sum256(contents)
	return fmt.Sprintf("%x", sum[:8])
}

func constant(name string, value any) []byte {
	return fmt.Appendf(nil, "const %s = %s;\n", name, marshal(value))
}

func marshal(value any) []byte {
	text, _ := json.Marshal(value) // strings, bytes and numbers always marshal
	return text
}

// Gzipped compresses a large file, since a host may not.
func Gzipped(contents []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // fails only for an invalid level
	_, _ = w.Write(contents)                                   // a Buffer takes everything
	_ = w.Close()
	return packed.Bytes()
}
