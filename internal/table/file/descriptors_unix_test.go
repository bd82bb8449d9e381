//go:build unix

package file_test

import (
	"bytes"
	"errors"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/update"
)

func limitOpenFiles(t *testing.T, most uint64) {
	var old syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &old))
	check(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: most, Max: old.Max}))
	t.Cleanup(func() { check(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &old)) })
}

func TestMorePartsThanCanBeOpenAtOnce(t *testing.T) {
	tables, folder := catalogue.Tables(2, 8, 3), t.TempDir()
	want := contents(t, publish(t, tables, 1, 100))
	var parts []string
	for _, table := range tables {
		parts = append(parts, publish(t, []catalogue.Table{table}, 1, 100))
	}
	limitOpenFiles(t, 40)

	merged := filepath.Join(folder, "merged.db")
	_, _, err := update.Merge(t.Context(), merged, append(parts, parts...), update.Options{})
	check(t, err)

	// A long build saves as many parts, and the one that resumes it reads them all.
	resumed := filepath.Join(folder, "resumed.db")
	u, err := update.Begin(t.Context(), resumed, update.Options{})
	check(t, err)
	for _, table := range tables {
		check(t, errors.Join(u.Add(filled(table, 1, 100)), u.Save(t.Context())))
	}
	u.Close()
	added, err := rebuild(t, resumed, tables, 100)
	if check(t, err); added > 0 || !bytes.Equal(contents(t, merged), want) || !bytes.Equal(contents(t, resumed), want) {
		t.Errorf("%d tables were built again, or the bytes differ", added)
	}
}
