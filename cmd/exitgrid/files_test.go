package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

func TestAFailedDeliveryChangesNothing(t *testing.T) {
	folder := t.TempDir()
	old := filepath.Join(folder, "1.in")
	fixture.Check(t, os.WriteFile(old, []byte("old"), 0o600))
	full := errors.New("no room")
	err := deliver(true, func(d *delivery) error {
		fixture.Check(t, d.addAll(map[string][]byte{old: []byte("new"), filepath.Join(folder, "a", "b", "1.ans"): nil}))
		return d.add(filepath.Join(folder, "2.in"), func(w io.Writer) error {
			_, _ = w.Write([]byte("half"))
			return full
		})
	})
	left, _ := os.ReadDir(folder)
	if !errors.Is(err, full) || len(left) != 1 || string(fixture.Read(t, old)) != "old" {
		t.Errorf("%v, and the folder holds %v", err, left)
	}
}
