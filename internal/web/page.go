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
	// Windows lets its registry choose these, and a module of the wrong type does not run.
	switch path.Ext(name) {
	case ".js":
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	case ".css":
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
	case ".svg":
		w.Header().Set("Content-Type", "image/svg+xml")
	}
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeFileFS(w, r, static, name)
	return nil
}
