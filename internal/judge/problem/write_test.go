package problem

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

func TestAFolderIsOverwrittenOnlyByForceAndKeepsTheUsersFiles(t *testing.T) {
	folder := t.TempDir()
	write := func(force bool, files map[string][]byte, refusal string) {
		t.Helper()
		if err := (&Package{Files: files}).Write(t.Context(), folder, force); (err == nil) != (refusal == "") || !strings.Contains(fmt.Sprint(err), refusal) {
			t.Fatalf("got %v, want %q", err, refusal)
		}
	}
	withMoves := map[string][]byte{"problem.yaml": []byte("moves"), outputValidator: nil}
	plain := map[string][]byte{"problem.yaml": []byte("plain")}
	write(false, withMoves, "")
	write(false, withMoves, "")
	write(false, map[string][]byte{"problem.yaml": []byte("another seed"), outputValidator: nil}, "other contents, so nothing was written")
	write(false, plain, "holds "+outputValidator)

	own := filepath.Join(folder, "notes.txt")
	fixture.Check(t, os.WriteFile(own, []byte("mine"), 0o666))
	write(false, withMoves, "holds notes.txt")
	write(true, plain, "")
	left, _ := os.ReadDir(folder)
	if len(left) != 2 || string(fixture.Read(t, own)) != "mine" || string(fixture.Read(t, filepath.Join(folder, "problem.yaml"))) != "plain" {
		t.Errorf("the folder holds %v", left)
	}
}
