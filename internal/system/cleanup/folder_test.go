package cleanup

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// leave makes a folder with a file in it, and beside it a file that no process has locked.
func leave(t *testing.T, folder, suffix string) {
	check(t, errors.Join(os.Mkdir(folder, 0o700), os.WriteFile(filepath.Join(folder, "file"), nil, 0o600), os.WriteFile(folder+suffix, nil, 0o600)))
}

func pathsIn(t *testing.T, parent string) []string {
	paths, err := filepath.Glob(filepath.Join(parent, "*"))
	check(t, err)
	return paths
}

func TestOnlyAbandonedFoldersAreSwept(t *testing.T) {
	parent := t.TempDir()
	_, removeLive, err := TempDir(parent, "exitgrid-")
	check(t, err)
	defer removeLive()
	leave(t, filepath.Join(parent, "exitgrid-the-users-own"), ".lock")
	leave(t, filepath.Join(parent, "exitgrid-another-machines-00000000"), claimSuffix)
	leave(t, filepath.Join(parent, "claimed-by-a-stranger"), claimSuffix)
	check(t, os.WriteFile(filepath.Join(parent, claimSuffix), nil, 0o600))
	want := pathsIn(t, parent)

	leave(t, filepath.Join(parent, "exitgrid-tables-KILLED"+machineMark()), claimSuffix)
	check(t, os.WriteFile(filepath.Join(parent, "exitgrid-NOFOLDERYET"+machineMark()+claimSuffix), nil, 0o600))
	_, remove, err := TempDir(parent, "run-")
	check(t, err)
	remove()
	if got := pathsIn(t, parent); !slices.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func TestFoldersSideBySideOutliveEachOthersSweeps(t *testing.T) {
	parent := t.TempDir()
	var users sync.WaitGroup
	for range 8 {
		users.Go(func() {
			for range 100 {
				folder, remove, err := TempDir(parent, "run-")
				if err != nil {
					t.Error(err)
					return
				}
				Sweep(parent)
				if _, err := os.Stat(folder + claimSuffix); err != nil || os.WriteFile(filepath.Join(folder, "file"), nil, 0o600) != nil {
					t.Error("a folder in use, or its claim, is gone")
				}
				remove()
			}
		})
	}
	users.Wait()
	if Sweep(parent); len(pathsIn(t, parent)) > 0 {
		t.Errorf("%v is left", pathsIn(t, parent))
	}
}
