package web

import (
	"embed"
	"io/fs"
	"net/http"
	"path"

	"github.com/exitgrid/exitgrid/internal/web/api"
)

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// contentTypes overrules Windows' registry, since a module of the wrong type does not run.
var contentTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}

//go:embed static
var static embed.FS

// Page returns the explorer's files.
func Page() fs.FS {
	page, _ := fs.Sub(static, "static") // fails only for an invalid name
	return page
}

func servePage(w http.ResponseWriter, r *http.Request) error {
	name := "static" + r.URL.Path
	if r.URL.Path == "/" {
		name += "index.html"
	}
	if info, err := fs.Stat(static, name); err != nil || info.IsDir() {
		return api.NoRoute(r.URL.Path)
	}
	if contentType, ok := contentTypes[path.Ext(name)]; ok {
		w.Header().Set("Content-Type", contentType)
	}
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeFileFS(w, r, static, name)
	return nil
}
