package disk

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedBatchChangesNothing(t *testing.T) {
	folder := t.TempDir()
	old, full := filepath.Join(folder, "1.in"), errors.New("no room")
	if err := os.WriteFile(old, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	text := func(contents string, failure error) func(io.Writer) error {
		return func(w io.Writer) error {
			_, err := io.WriteString(w, contents)
			return cmp.Or(err, failure)
		}
	}
	err := WriteBatch(t.Context(), true, func(b *Batch) error {
		if err := errors.Join(b.Add(old, text("new", nil)), b.Add(filepath.Join(folder, "a", "b", "1.ans"), text("", nil))); err != nil {
			t.Fatal(err)
		}
		return b.Add(filepath.Join(folder, "2.in"), text("half", full))
	})
	left, _ := os.ReadDir(folder)
	if kept, _ := os.ReadFile(old); !errors.Is(err, full) || len(left) != 1 || string(kept) != "old" {
		t.Errorf("%v, and the folder holds %v", err, left)
	}
}
