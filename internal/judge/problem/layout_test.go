package problem

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

// An upload is a package as a judge gets it.
type upload struct {
	*testing.T
	fs.FS
	made *Package
}

// uploaded returns game.zip of a small version with moves and a time limit of 2.5 s.
func uploaded(t *testing.T, judge string) upload {
	v := Version{Scope: within(2, 4, 1, 3), Moves: true, Judge: judge, TimeLimit: 2500 * time.Millisecond}
	p, out := made(t, database(t, v), v), filepath.Join(t.TempDir(), "game.zip")
	fixture.Check(t, p.Write(t.Context(), out, false))
	whole := fixture.Read(t, out)
	archive, err := zip.NewReader(bytes.NewReader(whole), int64(len(whole)))
	fixture.Check(t, err)
	return upload{t, archive, p}
}

func (u upload) text(name string) string {
	u.Helper()
	text, err := fs.ReadFile(u, name)
	fixture.Check(u.T, err)
	return string(text)
}

func (u upload) glob(pattern string) []string {
	names, err := fs.Glob(u, pattern)
	fixture.Check(u.T, err)
	return names
}

func (u upload) wantText(name string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if text := u.text(name); !strings.Contains(text, part) {
			u.Errorf("%s lacks %.100q:\n%.3000s", name, part, text)
		}
	}
}

func (u upload) wantNames(pattern, want string) {
	u.Helper()
	if got := strings.Join(u.glob(pattern), " "); got != want {
		u.Errorf("%s is %q, not %q", pattern, got, want)
	}
}

// wantSecrets checks that a pattern finds every secret input, each with its answers.
func (u upload) wantSecrets(pattern string) []string {
	u.Helper()
	inputs := u.glob(pattern)
	if len(inputs) != u.made.Secrets {
		u.Errorf("%s finds %v of %d files", pattern, inputs, u.made.Secrets)
	}
	for _, name := range inputs {
		u.wantText(answersOf(name), "\n")
	}
	return inputs
}

func TestWithNoJudgeTheLayoutIsTheFirstOne(t *testing.T) {
	u := uploaded(t, "")
	u.wantNames("*", ".timelimit data input_validators output_validators problem.yaml problem_statement submissions")
	u.wantNames("problem_statement/*", "problem_statement/problem.en.tex problem_statement/sample.png")
	u.wantNames("data/sample/*", "data/sample/1.ans data/sample/1.desc data/sample/1.in")
	u.wantSecrets("data/secret/*/*.in")
	u.wantText("problem.yaml", "is.\nname: Board Game\nsource: HDU Online Judge, problem 3034\nlimits:\n  memory: 256\nvalidation: custom\n")
}

func TestTheKattisZipHoldsOneFolderOfItsName(t *testing.T) {
	u := uploaded(t, "kattis")
	u.wantNames("*", "game")
	u.wantSecrets("game/data/secret/*/*.in")
	u.wantText("game/problem.yaml", "\nuuid: ", "\nvalidation: custom\n")
	if strings.Contains(u.text("game/problem.yaml"), "time_limit") {
		t.Error("the legacy format has no key time_limit")
	}
}

// This follows ImportProblemService.php.
func TestDOMjudgeFindsWhatItReads(t *testing.T) {
	u := uploaded(t, "domjudge")
	u.wantText("problem.yaml", "\nname: Board Game\n", "\n  memory: 256\n", "\nvalidation: custom\n")
	// It refuses limits that disagree.
	u.wantText("domjudge-problem.ini", "timelimit = 2.5\n")
	u.wantText(".timelimit", "2.5\n")
	u.wantNames("output_validators/*/*", outputValidator)
	u.wantNames("submissions/accepted/*", builtInSolution)
	for _, name := range u.wantSecrets("data/secret/*/*.in") {
		u.wantText(strings.TrimSuffix(name, ".in")+".desc", ".\n")
	}
	// It serves the page alone, so that must hold the figure.
	const page = "problem_statement/problem.html"
	u.wantText(page, "<h1>Board Game</h1>", "(2 ≤ N ≤ 4, 1 ≤ M ≤ 3)", "<li>A move", "<code>1U</code>",
		"<pre>"+u.text(sample+".in")+"</pre>\n<pre>"+u.text(sample+".ans")+"</pre>",
		`"data:image/png;base64,`+base64.StdEncoding.EncodeToString([]byte(u.text(figure)))+`"`)
	if _, body, _ := strings.Cut(u.text(page), "</style>"); strings.ContainsAny(body, "\\{}$@`") {
		t.Errorf("LaTeX is left in the page:\n%s", body)
	}
}

// This follows the import in model/problem.ts, and the judge's cases.ts.
func TestHydroFindsWhatItReads(t *testing.T) {
	u := uploaded(t, "hydro")
	u.wantText("problem.yaml", "\nname: Board Game\n", "\n  memory: 256\n")
	u.wantText("domjudge-problem.ini", "timelimit = 2.5\n")
	// It copies one level of each folder into one folder, in which config.yaml names them.
	u.wantNames("data/*/*/*", "")
	var copied []string
	for _, name := range slices.Concat(u.glob("data/*/*"), u.glob("output_validators/*/*")) {
		if slices.Contains(copied, path.Base(name)) {
			t.Errorf("%s would replace another file", name)
		}
		copied = append(copied, path.Base(name))
	}
	const config = "testdata/config.yaml"
	u.wantText(config, "\nchecker_type: kattis\nchecker: replay.cpp\n", "\n  - score: 100\n    type: min\n    cases:\n")
	for _, name := range regexp.MustCompile(`(?:checker|input|output): ([\w.-]+)`).FindAllStringSubmatch(u.text(config), -1) {
		if !slices.Contains(copied, name[1]) {
			t.Errorf("the judge will not find %s", name[1])
		}
	}
	for _, name := range u.wantSecrets("data/secret/*.in") {
		u.wantText(config, "      - {input: "+path.Base(name)+", output: "+path.Base(answersOf(name))+"}\n")
	}

	const page = "problem_statement/problem.md"
	u.wantNames("problem_statement/*", page+" "+figure)
	u.wantText(page, "\n## Input\n", `($2 \le N \le 4$, `, "\n- A move", "\n![](file://sample.png)\n",
		"```input1\n"+u.text(sample+".in")+"```\n\n```output1\n"+u.text(sample+".ans")+"```\n")
	if text := strings.ReplaceAll(u.text(page), `\le`, ""); strings.ContainsAny(text, `\{}@`) {
		t.Errorf("LaTeX is left in the page:\n%s", text)
	}
	if got := u.made.layout.place(acceptedFolder + "mine.py"); got != "std/mine.py" {
		t.Errorf("Hydro would put a C++ comment before %s", got)
	}
}

func TestHydroIsNeverGivenMoreThanItsTotalOfTime(t *testing.T) {
	v := Version{Scope: within(2, 4, 1, 3), Judge: "hydro", TimeLimit: 20 * time.Second}
	p := made(t, database(t, v), v)
	if got := named(p, "data/secret/", ".in"); len(got) != 3 || !strings.Contains(got[0], "mistakes") || !strings.Contains(strings.Join(p.Summary("game"), ""), "without the weakest") {
		t.Errorf("the files are %v", got)
	}
	if config := string(p.Files["testdata/config.yaml"]); !strings.Contains(config, "time_limit_rate: {java: 1, kt: 1, kt.jvm: 1}") || strings.Count(config, "input:") != 3 {
		t.Error(config)
	}
	if !bytes.HasPrefix(p.Files[builtInSolution], []byte("#pragma GCC optimize")) {
		t.Error("Hydro would not optimize the accepted solution")
	}
	v.TimeLimit = 21 * time.Second
	if _, err := v.Tables(); err == nil || !strings.Contains(err.Error(), "20s at most") {
		t.Errorf("got %v", err)
	}
}

func TestBAPCtoolsGetsTheNewFormat(t *testing.T) {
	u := uploaded(t, "bapctools")
	u.wantNames("game/*", "game/data game/input_validators game/output_validator game/problem.yaml game/statement game/submissions")
	u.wantNames("game/output_validator/*", "game/output_validator/replay.cpp")
	u.wantText("game/data/sample/1.yaml", `description: "The sample`)
	u.wantText("game/statement/problem.en.tex", "one empty line between them")
	u.wantText("game/problem.yaml", "\nproblem_format_version: 2025-09\n", "\nuuid: ", "\n  time_limit: 2.5\n  time_resolution: 0.001\n")
	if strings.Contains(u.text("game/problem.yaml"), "validation") {
		t.Error("the new format has no key validation")
	}

	needCompiler(t)
	validator := compile(t, u.made, inputValidator)
	for _, name := range u.wantSecrets("game/data/secret/*/*.in") {
		input := u.text(name)
		for text, want := range map[string]int{input: accept, input + "\n": reject, input[:len(input)-1]: reject} {
			if _, code := run(t, []byte(text), validator); code != want {
				t.Errorf("%s, ending in %q: the exit code is %d", name, text[len(text)-3:], code)
			}
		}
	}
}

func TestAFolderChangesFromOneJudgeToAnother(t *testing.T) {
	v := Version{Scope: within(2, 3, 1, 3), Moves: true}
	db, folder := database(t, v), t.TempDir()
	// Other layouts have such a file too, but this one is the coach's.
	const own = "problem_statement/problem.html"
	for _, v.Judge = range []string{"domjudge", "", "hydro", "bapctools", "kattis", "hydro", ""} {
		p := made(t, db, v)
		fixture.Check(t, p.Write(t.Context(), folder, true))
		var got []string
		fixture.Check(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && name != manifest {
				got = append(got, name)
			}
			return err
		}))
		if slices.Sort(got); !slices.Equal(got, named(p, "", "")) {
			t.Errorf("for %q the folder holds %v", v.Judge, got)
		}
	}
	fixture.Check(t, os.WriteFile(filepath.Join(folder, own), []byte("Mine."), 0o666))
	fixture.Check(t, made(t, db, v).Write(t.Context(), folder, true))
	if got := fixture.Read(t, filepath.Join(folder, own)); string(got) != "Mine." {
		t.Errorf("the coach's statement is now %q", got)
	}
}
