package disk

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/wine"
)

func TestScratchLiesBesideTheRealFileAndLeavesNothing(t *testing.T) {
	wine.Skip(t, wine.MakesNoLinks)
	near, far := t.TempDir(), t.TempDir()
	link := filepath.Join(near, "link.db")
	if err := os.Symlink(filepath.Join(far, "tables.db"), link); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	file, err := Scratch(link)
	if err != nil {
		t.Fatal(err)
	}
	read := make([]byte, 4)
	_, writing := file.WriteAt([]byte("wave"), 100)
	_, reading := file.ReadAt(read, 100)
	if err := errors.Join(writing, reading, file.Close()); err != nil || string(read) != "wave" {
		t.Errorf("it reads %q, %v", read, err)
	}
	if left, err := os.ReadDir(filepath.Join(far, "tables.db.building")); err != nil || len(left) > 0 {
		t.Errorf("the side folder holds %v, %v", left, err)
	}
}

func TestFreeLooksAtTheNearestFolderThatExists(t *testing.T) {
	folder := t.TempDir()
	if _, known := freeIn(folder); !known {
		t.Skip("this system does not say")
	}
	if free := Free(filepath.Join(folder, "not", "yet", "tables.db")); free <= 1 {
		t.Errorf("%d bytes are free", free)
	}
}
