package problem

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
)

// A validator's exit codes.
const accept, reject = 42, 43

func needCompiler(t *testing.T) {
	fixture.NeedCompilers(t, "g++")
	t.Parallel()
}

// compile builds one of a package's programs. The compiler's warnings are the lint,
// and the standard is the oldest that a judge is likely to have.
func compile(t *testing.T, p *Package, name string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program.exe")
	cmd := exec.CommandContext(t.Context(), "g++", "-std=c++14", "-O1", "-D_GLIBCXX_ASSERTIONS",
		"-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wold-style-cast", "-Werror", "-o", program, "-x", "c++", "-")
	cmd.Stdin = bytes.NewReader(p.Files[name])
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", name, err, out)
	}
	return program
}

func run(t *testing.T, stdin []byte, program string, args ...string) (stdout []byte, code int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin = bytes.NewReader(stdin)
	stdout, err := cmd.Output()
	if _, ended := errors.AsType[*exec.ExitError](err); !ended {
		fixture.Check(t, err)
	}
	return stdout, cmd.ProcessState.ExitCode()
}

func solve(t *testing.T, solution string, input []byte) []byte {
	t.Helper()
	output, code := run(t, input, solution)
	if code != 0 {
		t.Fatalf("a solution's exit code is %d", code)
	}
	return bytes.ReplaceAll(output, []byte("\r\n"), []byte("\n")) // as Windows' C library ends lines
}

// isStrict reports whether query --strict takes an input.
func isStrict(input []byte, limits game.Limits) bool {
	r := game.NewReader(bytes.NewReader(input))
	r.Strict, r.Limits = true, limits
	for {
		if _, err := r.Read(); err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}

// mutants returns some copies of a text, each with a byte changed, added or dropped.
func mutants(text, alphabet string, n int) (list [][]byte) {
	r := suite.Seeded(1)
	if testing.Short() {
		n /= 20
	}
	for range n {
		at, added := r.IntN(len(text)), []byte{alphabet[r.IntN(len(alphabet))]}
		list = append(list, slices.Replace([]byte(text), at, at+r.IntN(2), added[:r.IntN(2)]...))
	}
	return list
}

// checkValidator holds an input validator against the strict reader.
func checkValidator(t *testing.T, validator string, limits game.Limits) {
	const board = "3 2\nx2o\nooo\noo1\n"
	inputs := mutants("2\n"+board+"\n4 3\noo1o\n3ooo\nooxo\noo2o\n", "012345oxX \n\r\x00\xff-+", 300)
	for _, text := range []string{
		"", "0\n", "1\n" + board + "\n", "1\n" + board + "\n\n", "1\n\n" + board, "01\n" + board, "4294967297\n" + board,
		"200\n" + strings.Repeat(board, 200), "201\n" + strings.Repeat(board, 201),
		"1\n2 1\nx1\noo\n", "1\n3 1\nx1o\nooo\nooo\n", "1\n3 0\nxoo\nooo\nooo\n", "1\n3 4\n1o2\noxo\n3o4\n", "1\n3 5\n1o2\nx5o\n3o4\n",
		"1\n5 2\nx1o2o\n" + strings.Repeat("ooooo\n", 4), "1\n7 2\nx1o2ooo\n" + strings.Repeat("ooooooo\n", 6),
	} {
		inputs = append(inputs, []byte(text))
	}
	paths, err := filepath.Glob(fixture.Path(t, "game/testdata/*/*.in"))
	if err != nil || len(paths) == 0 {
		t.Fatal("there are no input files:", err)
	}
	for _, path := range paths {
		inputs = append(inputs, fixture.Read(t, path))
	}
	for _, input := range inputs {
		want := reject
		if isStrict(input, limits) {
			want = accept
		}
		if _, code := run(t, input, validator); code != want {
			t.Errorf("the exit code is %d, not %d, for %q", code, want, input)
		}
	}
}

func TestThePackageWithMoves(t *testing.T) {
	needCompiler(t)
	v := Version{Scope: within(3, 4, 2, 3), Moves: true}
	db := database(t, v)
	p := made(t, db, v)
	checkValidator(t, compile(t, p, "input_validators/validate/validate.cpp"), game.Limits{MinSize: 3, MaxSize: 4, MinPieces: 2, MaxPieces: 3})

	replay, folder := compile(t, p, outputValidator), t.TempDir()
	judge := func(input, answers, output []byte) (code int, message string) {
		in, ans, said := filepath.Join(folder, "in"), filepath.Join(folder, "ans"), filepath.Join(folder, "judgemessage.txt")
		fixture.Check(t, errors.Join(os.WriteFile(in, input, 0o666), os.WriteFile(ans, answers, 0o666), os.WriteFile(said, nil, 0o666)))
		_, code = run(t, output, replay, in, ans, folder)
		return code, string(fixture.Read(t, said))
	}

	// These boards are too small for the plain search to be slow, and so to be in the package.
	slow, err := editSource("plain_bfs.cpp", true, nil)
	fixture.Check(t, err)
	p.Files[slowSolution] = []byte(slow)
	right := []string{compile(t, p, "submissions/accepted/deepen.cpp"), compile(t, p, slowSolution)}
	renumbers, failed := compile(t, p, "submissions/wrong_answer/renumbers_pieces.cpp"), false
	for _, name := range named(p, "data/", ".in") {
		if failed && testing.Short() {
			break
		}
		input, answers := p.Files[name], p.Files[answersOf(name)]
		for i, output := range [][]byte{answers, solve(t, right[0], input), solve(t, right[1], input)} {
			if code, message := judge(input, answers, output); code != accept {
				t.Errorf("%s, output %d: %d, %s", name, i, code, message)
			}
		}
		code, _ := judge(input, answers, solve(t, renumbers, input))
		failed = failed || code == reject
	}
	if !failed {
		t.Error("the data does not fail the wrong solution")
	}

	const answers = "4 2R 1U 2L 2L\n-1\n"
	input := []byte("2\n3 2\nx2o\n1oo\nooo\n3 3\nxo1\no2o\n3oo\n")
	for output, want := range map[string]string{
		" 4\r\n2r 1u\t2l 2l -1":   "",
		"":                        "case 1: expected 4, not the end of the output",
		"-1\n-1\n":                `expected 4, not "-1"`,
		"2 1U 2L\n-1\n":           `expected 4, not "2"`,
		"4 1U 2L 2R 2L\n-1\n":     `move 1, "1U", ends beside piece 2`,
		"4 2U 1U 2L 2L\n-1\n":     "goes off the board",
		"4 2R 1U 1D 2L\n-1\n":     `move 3, "1D", names no piece`,
		"4 9R 1U 2L 2L\n-1\n":     "names no piece",
		"4 2R 1U 2L 2D\n-1\n":     "leave pieces on the board",
		"4 2R 1U 2L\n-1\n":        `move 4, "-1", is not a piece and a direction`,
		"4 2R 1U 2L 2L\n":         "case 2: expected -1",
		answers + "0":             `"0" follows the last answer`,
		answers + "\x00":          `"?" follows`,
		"4 \xff\x1b 1U 2L 2L\n-1": `"??"`,
		strings.Repeat("4", 1e6):  `not "44444444444444444444"`,
	} {
		code, message := judge(input, []byte(answers), []byte(output))
		if want == "" && code != accept || want != "" && code != reject || !strings.Contains(message, want) {
			t.Errorf("%.40q: %d, %q", output, code, message)
		}
	}
	// The one shortest win of that board is the jury's, so any other words are wrong.
	for _, output := range mutants(answers, "0124UDLR- \n\x00\xff", 200) {
		want := reject
		if slices.Equal(strings.Fields(string(output)), strings.Fields(answers)) {
			want = accept
		}
		if code, message := judge(input, []byte(answers), output); code != want {
			t.Errorf("%q: %d, %q", output, code, message)
		}
	}
	for _, broken := range []string{"", "4 2R 1U 2L 2L\n"} {
		if code, _ := judge(input, []byte(broken), []byte(answers)); code != 1 {
			t.Errorf("the jury's answer %q gives %d", broken, code)
		}
	}
}
