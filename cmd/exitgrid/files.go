package main

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// A delivery writes files under hidden names, and gives them their own only when all
// are whole. So a failure leaves nothing behind, and no file is held in memory.
type delivery struct {
	force   bool // replace files that have other contents
	drafts  []draft
	folders []string // that it made, the outermost first
}

type draft struct{ hidden, path string }

// An inTheWayError names a file that only --force may replace.
type inTheWayError struct{ path string }

func (e *inTheWayError) Error() string {
	return e.path + " is there with other contents, so nothing was written; use --force or another --out"
}

// deliver writes the files that fill adds, or if it fails, none of them.
func deliver(force bool, fill func(*delivery) error) error {
	d := &delivery{force: force}
	defer d.tidy()
	if err := fill(d); err != nil {
		return err
	}
	for _, file := range d.drafts {
		if err := os.Rename(file.hidden, file.path); err != nil {
			return cannotWrite(file.path, err)
		}
	}
	d.drafts = nil
	return nil
}

// tidy removes the drafts, and any new folder that is then empty.
func (d *delivery) tidy() {
	for _, file := range d.drafts {
		os.Remove(file.hidden)
	}
	for _, folder := range slices.Backward(d.folders) {
		os.Remove(folder)
	}
}

func (d *delivery) add(path string, write func(io.Writer) error) error {
	there, err := os.Lstat(path)
	taken := err == nil
	if taken && there.IsDir() {
		return fmt.Errorf("%s is a folder, so nothing was written; use another --out", path)
	}
	if err := d.makeFolder(filepath.Dir(path)); err != nil {
		return cannotWrite(path, err)
	}
	file, err := os.OpenFile(filepath.Join(filepath.Dir(path), draftPrefix+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cannotWrite(path, err)
	}
	d.drafts = append(d.drafts, draft{file.Name(), path})
	if taken && there.Mode().IsRegular() {
		// Secret data stays as private as it was, where the file system has modes.
		_ = file.Chmod(there.Mode().Perm())
	}
	digest := sha256.New()
	if err := cmp.Or(write(io.MultiWriter(file, digest)), file.Close()); err != nil {
		return cannotWrite(path, err)
	}
	if taken && !d.force && !hasDigest(path, digest.Sum(nil)) {
		return &inTheWayError{path}
	}
	return nil
}

// draftPrefix begins a draft's name. Only a killed run leaves one.
const draftPrefix = ".exitgrid-draft-"

func (d *delivery) addAll(files map[string][]byte) error {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		err := d.add(path, func(w io.Writer) error {
			_, err := w.Write(files[path])
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *delivery) makeFolder(folder string) error {
	_, err := os.Stat(folder)
	if parent := filepath.Dir(folder); errors.Is(err, fs.ErrNotExist) && parent != folder {
		if err = d.makeFolder(parent); err == nil {
			d.folders = append(d.folders, folder)
			err = os.MkdirAll(folder, 0o777)
		}
	}
	return err
}

// cannotWrite names the file that the user knows, in place of its draft.
func cannotWrite(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	} else if failed, ok := errors.AsType[*os.LinkError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func hasDigest(path string, want []byte) bool {
	// Opening a named pipe would wait for ever.
	if there, err := os.Stat(path); err != nil || !there.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	digest := sha256.New()
	_, err = io.Copy(digest, file)
	return err == nil && bytes.Equal(digest.Sum(nil), want)
}

// inTheWay returns the first of some files that is there with other contents, or "".
func inTheWay(files map[string][]byte) string {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		digest := sha256.Sum256(files[path])
		if _, err := os.Lstat(path); err == nil && !hasDigest(path, digest[:]) {
			return path
		}
	}
	return ""
}

// writeFiles writes all of some files or none, and replaces no other contents.
func writeFiles(files map[string][]byte) error {
	return deliver(false, func(d *delivery) error { return d.addAll(files) })
}
