package problem

import (
	"archive/zip"
	"context"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/exitgrid/exitgrid/internal/system/disk"
)

// Write writes the package as a zip archive, if out is named as one, or else as a folder.
func (p *Package) Write(ctx context.Context, out string, force bool) error {
	name, isZip := problemName(out)
	if !isZip {
		return p.writeFolder(ctx, out, force)
	}
	return disk.WriteFile(ctx, filepath.Clean(out), force, func(w io.Writer) error { return p.writeZip(w, name) })
}

// problemName returns what judges call the problem in a folder or an archive.
func problemName(out string) (name string, isZip bool) {
	if whole, err := filepath.Abs(out); err == nil {
		name = filepath.Base(whole)
	}
	if extension := filepath.Ext(out); strings.EqualFold(extension, ".zip") {
		return strings.TrimSuffix(name, extension), true
	}
	return name, false
}

func (p *Package) writeZip(w io.Writer, folder string) error {
	if !p.layout.zipHasFolder {
		folder = ""
	}
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		// A fixed date, so that the same package is the same bytes.
		header := &zip.FileHeader{Name: path.Join(folder, name), Method: zip.Deflate, Modified: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(p.Files[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}
