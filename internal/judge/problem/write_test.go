package problem

import (
	"errors"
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
	if len(left) != 3 || string(fixture.Read(t, own)) != "mine" || string(fixture.Read(t, filepath.Join(folder, "problem.yaml"))) != "plain" {
		t.Errorf("the folder holds %v", left)
	}
}

func TestForceTouchesOnlyWhatWeWroteAndNobodyChanged(t *testing.T) {
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	write := func(solution string, names ...string) error {
		p := &Package{Files: map[string][]byte{}, version: Version{Solution: in(solution)}}
		for _, name := range names {
			name, text, _ := strings.Cut(name, "=")
			p.Files[name] = []byte(text)
		}
		return p.Write(t.Context(), folder, true)
	}
	fixture.Check(t, errors.Join(os.WriteFile(in("own"), []byte("mine"), 0o666), os.WriteFile(in("alike"), []byte("same"), 0o666)))
	fixture.Check(t, write("", "first=1", "edited=2", "input=3", "alike=same"))
	fixture.Check(t, os.WriteFile(in("edited"), []byte("mine"), 0o666))
	for _, name := range []string{"own", "edited", "input", "alike"} {
		if err := write("input", name+"=ours"); err == nil || !strings.Contains(err.Error(), in(name)+" is yours") {
			t.Errorf("writing over %s gives %v", name, err)
		}
	}
	fixture.Check(t, write("input", "second=4"))
	left, err := filepath.Glob(in("[a-z]*"))
	if got := strings.ReplaceAll(strings.Join(left, " "), in("")+string(filepath.Separator), ""); err != nil || got != "alike edited exitgrid.sha256 input own second" {
		t.Errorf("the folder holds %s: %v", got, err)
	}
}
