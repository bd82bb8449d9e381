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
	if kept, _ := os.ReadFile(old); !errors.Is(err, full) || err.Error() != full.Error() || len(left) != 1 || string(kept) != "old" {
		t.Errorf("%v, and the folder holds %v", err, left)
	}
}

func TestAFileThatIsThereIsComparedUpToItsFirstDifference(t *testing.T) {
	path := filepath.Join(t.TempDir(), "1.in")
	if err := os.WriteFile(path, []byte("abc"), 0o600); err != nil {
		t.Fatal(err)
	}
	for text, wantTaken := range map[string]int{"abc": 3, "": 0, "ab": 2, "abcd": 3, "axc": 1} {
		taken := 0
		err := WriteFile(t.Context(), path, false, func(w io.Writer) error {
			for ; taken < len(text); taken++ {
				if _, err := w.Write([]byte{text[taken]}); err != nil {
					return err
				}
			}
			return nil
		})
		kept, _ := os.ReadFile(path)
		if (text == "abc") != (err == nil) || err != nil && !errors.Is(err, ErrOtherContents) || taken != wantTaken || string(kept) != "abc" {
			t.Errorf("%q: %v after %d bytes, and the file holds %q", text, err, taken, kept)
		}
	}
}
