package browser

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/web"
	"github.com/exitgrid/exitgrid/internal/web/site/publish"
)

var earlierSite = flag.String("site", "", "a built site whose engine and tables to use, which spares building them")

// firstBuild is the static site, and secondBuild a later version of it. There the page has
// another title, and every large file but the catalogue other bytes.
var (
	firstBuild = sync.OnceValues(func() (publish.Files, error) {
		if *earlierSite != "" {
			files, err := readFiles(os.DirFS(*earlierSite))
			if err != nil {
				return nil, err
			}
			return rebuild(files, func(_ string, contents []byte) []byte { return contents })
		}
		folder := scratch + "/site"
		if output, err := exec.Command("go", "run", "../site", folder).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("%w: %s", err, output)
		}
		return readFiles(os.DirFS(folder))
	})
	secondBuild = sync.OnceValues(func() (publish.Files, error) {
		first, err := firstBuild()
		if err != nil {
			return nil, err
		}
		return rebuild(first, func(name string, contents []byte) []byte {
			if strings.HasSuffix(name, ".bin") && !strings.Contains(name, "catalogue") {
				contents = bytes.Clone(contents)
				contents[4]++ // gzip's time of writing
			}
			return bytes.Replace(contents, []byte("· exitgrid`"), []byte("· "+secondTitle+"`"), 1)
		})
	})
)

const secondTitle = "second build"

func built(t *testing.T, build func() (publish.Files, error)) publish.Files {
	files, err := build()
	fixture.Check(t, err)
	return files
}

func readFiles(folder fs.FS) (publish.Files, error) {
	files := publish.Files{}
	return files, files.Add(folder)
}

// rebuild publishes today's page with a site's large files, after a change to each part.
func rebuild(site publish.Files, change func(name string, contents []byte) []byte) (publish.Files, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	page, parts := fstest.MapFS{}, publish.Parts{Large: publish.Files{}}
	if parts.Runtime, err = os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/wasm_exec.js")); err != nil {
		return nil, err
	}
	for name, contents := range site {
		if strings.HasSuffix(name, ".bin") {
			parts.Large[name[:strings.LastIndex(name, "-")]] = change(name, contents)
		}
	}
	sources, err := readFiles(web.Page())
	if err != nil {
		return nil, err
	}
	for name, contents := range sources {
		page[name] = &fstest.MapFile{Data: change(name, contents)}
	}
	parts.Page = page
	files, later, err := parts.Site()
	maps.Copy(files, later)
	return files, err
}

// A meddler sees each request for a file of the site first, and reports whether it has replied.
type meddler func(w http.ResponseWriter, r *http.Request, name string) bool

// A staticHost has a site in a folder. It compresses nothing.
type staticHost struct {
	files  atomic.Pointer[publish.Files]
	meddle meddler
	// Without a cache, what works offline is the site's own doing. With one, any reply lasts an hour.
	forbidsCache bool
}

// publish replaces all that the host has.
func (s *staticHost) publish(files publish.Files) { s.files.Store(&files) }

var folders atomic.Int64 // no two hosts share one, since a port may be used again

func (s *staticHost) start(t *testing.T) *host {
	s.publish(built(t, firstBuild))
	folder := fmt.Sprintf("/some/folder%d/", folders.Add(1))
	h := newHost(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=3600")
		if s.forbidsCache {
			w.Header().Set("Cache-Control", "no-cache")
		}
		if name := strings.TrimPrefix(r.URL.Path, folder); s.meddle == nil || !s.meddle(w, r, name) {
			s.serve(w, r, name)
		}
	}))
	h.url += folder[1:]
	return h
}

func (s *staticHost) serve(w http.ResponseWriter, r *http.Request, name string) {
	if name == "" {
		name = "index.html"
	}
	if contents, ok := (*s.files.Load())[name]; ok {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(contents))
	} else {
		http.NotFound(w, r)
	}
}

func static(t *testing.T) *host { return staticBehind(nil)(t) }

func staticBehind(meddle meddler) func(*testing.T) *host {
	return (&staticHost{meddle: meddle, forbidsCache: true}).start
}
