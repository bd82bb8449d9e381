// Package examples_test runs the examples, which use the tables from other languages.
package examples_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/app/npy"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/store"
)

// run returns a command's exit code, and all that it printed.
func run(t *testing.T, folder string, input []byte, words ...string) (int, string) {
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Dir, cmd.Stdin = folder, bytes.NewReader(input)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), string(output)
}

func contest(t *testing.T, ending string) []byte {
	return fixture.Read(t, fixture.Path(t, "data/answers/contest."+ending))
}

// archive returns the path of a .npz of every size up to 6, with up to so many pieces.
func archive(t *testing.T, pieces int) string {
	var arrays []npy.Array
	for size := 2; size <= 6; size++ {
		for n := range pieces {
			arrays = append(arrays, npy.Array{Size: size, Pieces: n + 1, Exits: index.Cells(size)})
		}
	}
	return archiveOf(t, arrays...)
}

func archiveOf(t *testing.T, arrays ...npy.Array) string {
	var file bytes.Buffer
	path := filepath.Join(t.TempDir(), "tables.npz")
	fixture.Check(t, npy.WriteArchive(t.Context(), &file, fixture.Open(t, fixture.Build(t)), arrays, func(int64) {}))
	fixture.Check(t, os.WriteFile(path, file.Bytes(), 0o666))
	return path
}

func TestThePythonReaderAnswersTheContest(t *testing.T) {
	python := fixture.NeedPython(t)
	if code, output := run(t, ".", contest(t, "in"), python, "read_database.py", fixture.Build(t)); code != 0 || output != string(contest(t, "ans")) {
		t.Errorf("it ends with %d, after %.200s", code, output)
	}
	small := fixture.Build(t, store.Tables(2, 2, 2)...)
	for cause, input := range map[string]string{"a missing table": "1\n3 1\nx1o\nooo\nooo\n", "adjacent pieces": "1\n2 2\nx1\no2\n"} {
		if code, output := run(t, ".", []byte(input), python, "read_database.py", small); code != 2 || strings.Count(output, "\n") != 1 {
			t.Errorf("with %s it ends with %d, after %s", cause, code, output)
		}
	}
}

func TestTheScriptFindsTheSmallestOverestimate(t *testing.T) {
	python := fixture.NeedPython(t, "numpy", "matplotlib")
	plot := filepath.Join(t.TempDir(), "errors.png")
	if code, output := run(t, ".", nil, python, "score_heuristic.py", archive(t, 3), plot); code != 0 || !strings.HasSuffix(output, " 0 too high\n") {
		t.Errorf("with three pieces it ends with %d, after %s", code, output)
	}
	code, output := run(t, ".", nil, python, "score_heuristic.py", archive(t, 4), plot)
	_, smallest, _ := strings.Cut(output, "the smallest: ")
	if code != 1 || smallest == "" {
		t.Fatalf("with four it ends with %d, after %s", code, output)
	}
	distance, err := fixture.Open(t, fixture.Build(t)).Distance(fixture.Position(t, strings.Fields(smallest)[0]))
	if err != nil || !strings.HasSuffix(smallest, fmt.Sprintf(" takes %d, not %d\n", distance, distance+2)) {
		t.Errorf("it names %s, whose distance is %d, %v", smallest, distance, err)
	}
	_, err = png.Decode(bytes.NewReader(fixture.Read(t, plot)))
	fixture.Check(t, err)
}

func TestTheScriptRefusesArraysOfOneExit(t *testing.T) {
	python := fixture.NeedPython(t, "numpy", "matplotlib")
	oneExit := archiveOf(t, npy.Array{Size: 3, Pieces: 2, Exits: index.Only(0)})
	if code, output := run(t, ".", nil, python, "score_heuristic.py", oneExit, filepath.Join(t.TempDir(), "errors.png")); code != 2 || !strings.Contains(output, "without --exit") {
		t.Errorf("it ends with %d, after %s", code, output)
	}
}

func TestTheHeaderAnswersTheContest(t *testing.T) {
	fixture.NeedCompilers(t, "g++")
	folder := t.TempDir()
	program := filepath.Join(folder, "answer.exe")
	if code, output := run(t, ".", nil, "g++", "-std=c++11", "-O1", "-Wall", "-Wextra", "-Werror", "-o", program, "testdata/answer.cpp"); code != 0 {
		t.Fatal(output)
	}
	if code, output := run(t, folder, contest(t, "in"), program); code != 2 || !strings.Contains(output, ".npy is missing") {
		t.Errorf("with no array it ends with %d, after %.200s", code, output)
	}
	arrays, err := zip.OpenReader(archive(t, 4))
	fixture.Check(t, err)
	defer arrays.Close()
	fixture.Check(t, os.CopyFS(folder, arrays))
	if code, output := run(t, folder, contest(t, "in"), program); code != 0 || output != string(contest(t, "ans")) {
		t.Errorf("it ends with %d, after %.200s", code, output)
	}
}
