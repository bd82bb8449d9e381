package class

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// patient is a limit that only a hang reaches, however busy the machine.
const patient = 2 * time.Minute

// A testClass is a folder of sources, with a plan of one case whose answer is 1.
type testClass struct {
	crosscheck.Options
	db          *query.DB
	plan        crosscheck.Plan
	folder, out string
}

func folderOf(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		fixture.Check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		fixture.Check(t, os.WriteFile(path, []byte(text), 0o666))
	}
	return folder
}

func newTestClass(t *testing.T, sources map[string]string) *testClass {
	return &testClass{
		Options: crosscheck.Options{Timeout: patient, Jobs: 2, Log: terminal.NewLog(io.Discard)},
		db:      fixture.Open(t, fixture.Build(t, store.Tables(2, 3, 1)...)),
		plan:    crosscheck.Given(crosscheck.File{Cases: []query.Case{{Position: fixture.Position(t, "x1/oo"), Distance: 1}}}),
		folder:  folderOf(t, sources),
		out:     t.TempDir(),
	}
}

func (c *testClass) check(ctx context.Context) (*Table, error) {
	class, err := Read([]string{c.folder})
	if err != nil {
		return nil, err
	}
	return class.Check(ctx, c.Options, crosscheck.Tables(c.db), c.plan, c.out)
}

// rows judges the class, and returns its rows by their sources.
func (c *testClass) rows(t *testing.T) map[string]*Row {
	table, err := c.check(t.Context())
	fixture.Check(t, err)
	rows := map[string]*Row{}
	for _, row := range table.Rows {
		rows[row.Source] = row
	}
	return rows
}

func output(t *testing.T, write func(io.Writer) error) string {
	var text strings.Builder
	fixture.Check(t, write(&text))
	return text.String()
}

func TestAClassInThreeLanguagesWithEveryVerdict(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it needs the memory and the CPU time to be measured")
	}
	t.Parallel()
	fixture.NeedCompilers(t, "gcc", "g++", "python3")
	// Each source is in a folder that is named after its verdict.
	c := newTestClass(t, map[string]string{
		"AC/main.cpp": "#include <cstdio>\nint main() { std::puts(\"1\"); }",
		"AC/main.py":  "print(1)",
		"WA/main.py":  "print(2)",
		"TLE/main.c":  "int main(void) { for (;;); }",
		"RE/main.c":   "int main(void) { return 3; }",
		"OLE/main.py": "while True: print('1' * 1000)",
		"MLE/main.py": "seen = b'x' * (200 << 20)\nwhile True: pass",
		"CE/main.py":  "print 1",
	})
	fixture.Check(t, os.Mkdir(filepath.Join(c.folder, "JE"), 0o777))
	fixture.Check(t, os.Symlink("gone.c", filepath.Join(c.folder, "JE", "main.c")))
	c.Timeout, c.Memory = crosscheck.DefaultTimeout, 64<<20
	table, err := c.check(t.Context())
	fixture.Check(t, err)
	for _, row := range table.Rows {
		verdict, _, _ := strings.Cut(row.Source, "/")
		failedARun := row.Report != nil && verdict != "AC"
		if string(row.Verdict) != verdict || (row.Board == "x1/oo") != failedARun || (row.Saved != "") != failedARun {
			t.Errorf("%+v", row)
		}
		saved := string(fixture.Read(t, filepath.Join(c.out, strings.ReplaceAll(row.Source, "/", "_")+"-"+strings.ToLower(verdict)+"-1.txt")))
		if !strings.HasPrefix(saved, row.Source+"\n\n"+verdict+": ") || strings.Contains(saved, os.TempDir()) || row.Student != verdict {
			t.Errorf("the report for %s is:\n%s", row.Student, saved)
		}
	}
	const want = "9 sources on 1 case: 2 AC, 1 WA, 1 TLE, 1 RE, 1 OLE, 1 MLE, 1 CE, 1 JE\nlimits: 3s and 64 MiB a file, "
	if text := output(t, table.WriteText); !strings.Contains(text, want) || table.AllAccepted() {
		t.Error(text)
	}
}

func TestAClassGetsTheSameCasesChosenOnce(t *testing.T) {
	t.Parallel()
	fixture.NeedCompilers(t, "python3")
	logs, sources := t.TempDir(), map[string]string{}
	for _, name := range []string{"a", "b", "c"} {
		sources[name+".py"] = fmt.Sprintf("import sys\nopen(%q, 'a').write(sys.stdin.read())", filepath.Join(logs, name))
	}
	c := newTestClass(t, sources)
	strong, err := crosscheck.Strong(t.Context(), c.db, c.db.Tables(), 50, 0, 1)
	fixture.Check(t, err)
	chosen := 0
	c.KeepGoing, c.Compile.Trusted, c.plan = true, true, strong
	c.plan.Files = func(yield func(crosscheck.File, error) bool) {
		chosen++
		strong.Files(yield)
	}
	_, err = c.check(t.Context())
	fixture.Check(t, err)
	var want []byte
	for file, err := range strong.Files {
		fixture.Check(t, err)
		input, err := file.Input()
		fixture.Check(t, err)
		want = append(want, input...)
	}
	// A wrong answer is followed by the cases that would name its mistake.
	var telling crosscheck.File
	for _, c := range suite.TellingCases() {
		telling.Cases = append(telling.Cases, c.Case)
	}
	input, err := telling.Input()
	fixture.Check(t, err)
	want = append(want, input...)
	for _, name := range []string{"a", "b", "c"} {
		if got := bytes.ReplaceAll(fixture.Read(t, filepath.Join(logs, name)), []byte("\r"), nil); !bytes.Equal(got, want) || chosen != 1 {
			t.Errorf("the cases were chosen %d times, and %s.py got %q", chosen, name, got)
		}
	}
}

func TestAnInterruptedClassKeepsWhatIsDone(t *testing.T) {
	t.Parallel()
	fixture.NeedCompilers(t, "python3")
	// One thread stays in a.py. The other finishes b.py and c.py, and stays in d.py.
	started := filepath.Join(t.TempDir(), "started")
	const sleep = "import time\ntime.sleep(3600)"
	c := newTestClass(t, map[string]string{
		"a.py": sleep, "b.py": "print(1)", "c.py": "print(2)", "d.py": fmt.Sprintf("open(%q, 'w')\n%s", started, sleep), "e.py": "print(1)",
	})
	c.Timeout, c.Compile.Trusted = 5*time.Minute, true
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	go func() {
		for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
			if _, err := os.Stat(started); err == nil {
				interrupt()
			}
		}
	}()
	table, err := c.check(ctx)
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if text := output(t, table.WriteText); !strings.Contains(text, "1 AC, 1 WA, 3 unfinished") || table.Rows[1].Saved != filepath.Join(c.out, "c.py-wa-1.in") {
		t.Error(text)
	}
}

func TestOddNamesStayText(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems refuse some of the names")
	}
	t.Parallel()
	fixture.NeedCompilers(t, "python3")
	long := strings.Repeat("李", 84) + ".py"
	type forms struct{ json, csv, saved string }
	want := map[string]forms{
		"=c.py":           {"=c.py", "'=c.py", "c.py"},
		"+a.py":           {"+a.py", "'+a.py", "a.py"},
		"-b.py":           {"-b.py", "'-b.py", "b.py"},
		" @d.py":          {" @d.py", "' @d.py", "d.py"},
		`e, "f".py`:       {`e, "f".py`, `e, "f".py`, "e_f_.py"},
		"\tg\r\n\x1bh.py": {"\tg\r\n\x1bh.py", `\tg\r\n\x1bh.py`, "g_h.py"},
		"i\xc0\xee.py":    {`i\xc0\xee.py`, `i\xc0\xee.py`, "i_.py"},
		long:              {long, long, strings.Repeat("李", 65) + ".py"},
	}
	sources, wantedRows := map[string]string{}, map[forms]bool{}
	for name, f := range want {
		sources[name], wantedRows[f] = "print(2)", true
	}
	table, err := newTestClass(t, sources).check(t.Context())
	fixture.Check(t, err)
	records, err := csv.NewReader(strings.NewReader(output(t, table.WriteCSV))).ReadAll()
	fixture.Check(t, err)
	rows := map[forms]bool{}
	for line := range strings.Lines(output(t, table.WriteJSON)) {
		var row Row
		fixture.Check(t, json.Unmarshal([]byte(line), &row))
		fixture.Read(t, row.Saved)
		rows[forms{row.Source, records[1+len(rows)][0], strings.TrimSuffix(filepath.Base(row.Saved), "-wa-1.in")}] = true
	}
	if !maps.Equal(rows, wantedRows) {
		t.Errorf("got %#v", rows)
	}
	if text := output(t, table.WriteText); strings.ContainsAny(text, "\t\r\x1b") || strings.Count(text, "\n") != len(want)+5 {
		t.Errorf("%q", text)
	}
}

func TestACrashInAThreadIsARuntimeError(t *testing.T) {
	t.Parallel()
	fixture.NeedCompilers(t, "python3", "javac")
	rows := newTestClass(t, map[string]string{
		"a.java": "public class Main { public static void main(String[] a) { new Thread(() -> System.out.println(a[0])).start(); } }",
		"b.py":   "import threading\nthreading.Thread(target=lambda: print([][0])).start()",
	}).rows(t)
	for name, exception := range map[string]string{"a.java": "ArrayIndexOutOfBoundsException", "b.py": "IndexError"} {
		if row := rows[name]; row.Verdict != crosscheck.RuntimeError || !strings.Contains(row.Note, exception) {
			t.Errorf("%+v", row)
		}
	}
}

func TestTheCSVBeginsWithTheMarkThatExcelNeeds(t *testing.T) {
	table := &Table{Rows: []*Row{newRow(Entry{Student: "Zoë 李", Name: "Zoë 李.pdf"}, nil, errors.New("why"))}}
	const want = "\ufeffsource,verdict,seconds,memory_bytes,accepted_cases,board,saved,note,student,cases\nZoë 李.pdf,JE,,,0,,,why,Zoë 李,0\n"
	if got := output(t, table.WriteCSV); got != want {
		t.Errorf("%q", got)
	}
}

func TestColumnsLineUpAfterWideNames(t *testing.T) {
	if got := alignLeft([][]string{{"李雷.c", "AC"}, {"ann.c", "WA"}}); got != "李雷.c  AC\nann.c   WA\n" {
		t.Errorf("%q", got)
	}
}

func TestTheFirstErrorOfEachCompiler(t *testing.T) {
	for messages, want := range map[string]string{
		"a b.c++: In function 'main':\na b.c++:2:1: warning: unused\na b.c++:3:14: error: no ';'": "line 3: error: no ';'",
		"/tmp/a.o: in function `main':\nundefined reference to `f'\ncollect2: error: ld failed":   "undefined reference to `f'",
		"# command-line-arguments\n../solution.go:2:15: undefined: x":                             "line 2: undefined: x",
		"C:\\class\\Main.java:3: error: cannot find symbol":                                       "line 3: error: cannot find symbol",
		"  File \"a.py\", line 1\nSyntaxError: invalid syntax":                                    "SyntaxError: invalid syntax",
		"something else\nand more": "something else",
	} {
		if got := firstError(messages); got != want {
			t.Errorf("%q gives %q", messages, got)
		}
	}
}
