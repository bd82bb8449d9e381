package disk

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAScratchFileLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	file, err := CreateScratch(filepath.Join(folder, "scratch"))
	if err != nil {
		t.Fatal(err)
	}
	read := make([]byte, 4)
	_, writing := file.WriteAt([]byte("wave"), 100)
	_, reading := file.ReadAt(read, 100)
	if err := errors.Join(writing, reading, file.Close()); err != nil || string(read) != "wave" {
		t.Errorf("it reads %q, %v", read, err)
	}
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("the folder holds %v, %v", left, err)
	}
}
