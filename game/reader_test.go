package game

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf16"
)

const (
	sample     = "2\n3 2\nx2o\nooo\noo1\n\n3 3\nxo1\no2o\n3oo\n"
	sampleRead = "[x2o/ooo/oo1 xo1/o2o/3oo]"
)

type reading struct {
	positions []Position
	notes     []string
	err       error
}

// String returns the error if there is one, and otherwise the positions.
func (r reading) String() string {
	if r.err != nil {
		return r.err.Error()
	}
	return fmt.Sprint(r.positions)
}

func readAll(in io.Reader, strict bool) reading {
	r := NewReader(in)
	r.Strict = strict
	return drain(r)
}

func drain(r *Reader) (got reading) {
	r.Note = func(line int, message string) { got.notes = append(got.notes, fmt.Sprint(line, ": ", message)) }
	for {
		p, err := r.Read()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				got.err = err
			}
			return got
		}
		got.positions = append(got.positions, p)
	}
}

// read reads text whole and a byte at a time, which keeps it off the fast path.
func read(t *testing.T, text string) reading {
	t.Helper()
	whole, slowly := readAll(strings.NewReader(text), false), readAll(iotest.OneByteReader(strings.NewReader(text)), false)
	if !slices.Equal(whole.positions, slowly.positions) || fmt.Sprint(whole.err) != fmt.Sprint(slowly.err) {
		t.Fatalf("%.200q reads as %v, %v whole and as %v, %v slowly", text, whole.positions, whole.err, slowly.positions, slowly.err)
	}
	return whole
}

func files(t testing.TB, pattern string) map[string]string {
	paths, _ := filepath.Glob(filepath.Join("testdata", pattern))
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[filepath.Base(path)] = string(text)
	}
	if len(texts) == 0 {
		t.Fatal("no files match", pattern)
	}
	return texts
}

func wide(text string, order string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		for _, place := range order {
			out = append(out, map[rune]byte{'l': byte(unit), 'h': byte(unit >> 8)}[place])
		}
	}
	return string(out)
}

func TestReaderAccepts(t *testing.T) {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }
	spaced := "2\n3 2\nx 2 o\no o o\no o 1\n3 3\nx o 1\no 2 o\n3 o o\n"
	inputs := files(t, "accept/*")
	for name, text := range map[string]string{
		"CR line ends":               swap("\n", "\r"),
		"doubled CR":                 swap("\n", "\r\r\n"),
		"form feeds":                 swap("\n", "\f", " ", "\v"),
		"UTF-16BE":                   wide("\ufeff"+sample, "hl"),
		"UTF-16 with a title":        wide("\ufeff样例输入\r\n"+sample, "lh"),
		"GBK title":                  "\xd1\xf9\xc0\xfd\xca\xe4\xc8\xeb 1\r\n" + sample,
		"Latin-1":                    "Entr\xe9e\n" + sample,
		"GBK title, no count":        "\xd1\xf9\xc0\xfd\r\nx2o/ooo/oo1\r\nxo1/o2o/3oo",
		"bare boards":                "x2o\nooo\noo1\n\nxo1\no2o\n3oo\n",
		"bare boards, double-spaced": "x2o\n\nooo\n\noo1\n\nxo1\n\no2o\n\n3oo\n",
		"bare boards, a line each":   "x2o ooo oo1\nxo1 o2o 3oo\n",
		"bare, then a position":      "x2o\nooo\noo1\nxo1/o2o/3oo\n",
		"bare, then a case":          "x2o\nooo\noo1\n\n3 3\nxo1\no2o\n3oo\n",
		"a title with a time":        "2026-12-25 10:00\nOct 2026\nBoards x2, 6x6\n" + sample,
		"a statement's end":          sample + "Sample Output\n7\n-1\n0\n10\n\nHint\nMove x1 to 0, 0 on a 3x3 box.\nSource\n2009/09/01\n",
		"invisible characters":       swap("x", "\u200bx\u200e", "\n", "\u2060\n\ufeff"),
		"Chinese punctuation":        strings.NewReplacer(" ", "，", "o", "。", "x", "Ｘ").Replace(spaced),
		"semicolons and quotes":      `"` + strings.NewReplacer(" ", `";"`, "\n", "\"\n\"").Replace(spaced) + `"`,
		"a list of lists":            "3 2\n[['x','2','o'],\n ['o','o','o'],\n ['o','o','1']]\n3 3 ['xo1','o2o','3oo']",
		"a Markdown table":           "3 2\n| x | 2 | o |\n|---|:-:|---|\n| o | o | o |\n| o | o | 1 |\n\nxo1/o2o/3oo",
		"a fence":                    "## Sample 1\n\n```text\n" + sample + "```\n",
		"fences, no count":           "~~~\n3 2\nx2o\nooo\noo1\n~~~\n\n---\n```c++\n3 3\nxo1\no2o\n3oo\n```",
		"a quote":                    "> " + swap("\n", "\n> "),
		"hard breaks":                swap("\n", "\\\n"),
		"HTML":                       "<pre>" + swap("\n", "<br>") + "</pre>",
		"bullets":                    "**Boards**\n- `x2o/ooo/oo1`\n* **xo1/o2o/3oo**\n",
		"a numbered list":            "1. x2o/ooo/oo1\n2) xo1/o2o/3oo\n",
		"an index column":            "0,x2o/ooo/oo1\n1,xo1/o2o/3oo\n",
		"padded numbers":             swap("2\n3 2", "02\n03 02", "3 3", "03 03"),
		"titles like paths":          "linux/box demo/2026 (see a/b)\nDay one 001\n" + sample,
		"counted positions":          "2\nx2o/ooo/oo1 xo1 / o2o / 3oo",
		"headed positions":           "3 2 x2o/ooo/oo1\n3 3 xo1/o2o/3oo",
		"joined rows":                "2\n3 2\nx2oooooo1\n3 3\nxo1o2o3oo",
		"unevenly spaced":            swap("x2o", "x 2o", "3oo", "3o o"),
		"bare, unevenly spaced":      "x2o\no oo\noo1\n\nxo1\no2o\n3o o\n",
		"spaced on one line":         strings.ReplaceAll(spaced, "\n", " "),
		"spaced, no count":           spaced[2:],
		"odd breaks":                 "2 3\n2 x2o\nooo oo1 3\n3 xo1 o2o\n3oo",
		"a title with a date":        "Contest 2026/12/25 input/output\nHDU 3034\n2026-12-25\n" + sample,
		"a title after its number":   "2 boards to try\n" + sample[2:],
		"titles like short words":    "foo\nBox\nNo.1\ncases.in\n#1\n1. Sample\n" + sample,
		"titles with a slash":        "Standard I/O1\npython/3.x x86/power\n{draft}\nEach position, and its distance\n" + sample,
		"a prompt above":             "$ cat data/sample.in\n" + sample,
	} {
		inputs[name] = text
	}
	for name, text := range inputs {
		if got := read(t, text); got.err != nil || fmt.Sprint(got.positions) != sampleRead {
			t.Errorf("%s: %v, %v", name, got.positions, got.err)
		}
	}
}

func TestReaderTellsACountFromASize(t *testing.T) {
	for text, want := range map[string]string{
		"3 2\n1 o x\no o o\n2 o o\n":    "[1ox/ooo/2oo]",
		"3 2 1 o x o o o 2 o o":         "[1ox/ooo/2oo]",
		"3\n2\n1 o x\no o o\n2 o o":     "[1ox/ooo/2oo]",
		"3 1\n0 0 x\n0 0 0\n1 0 0\n":    "[oox/ooo/1oo]",
		"2 1\n10\n0x\n":                 "[1o/ox]",
		"2 2\n1 o\nx 2\n2 1\n1 o\no x":  "[1o/x2 1o/ox]",
		"2 2 1 1 o x o 2 1 x o o 1":     "[1o/xo xo/o1]",
		"2\n2 1\n1 o\nx o\n2 0\nxo\noo": "[1o/xo xo/oo]",
		"0\n":                           "[]",
	} {
		if got := read(t, text); got.err != nil || fmt.Sprint(got.positions) != want {
			t.Errorf("%q: %v, %v; want %s", text, got.positions, got.err, want)
		}
	}
}

func TestReaderNotes(t *testing.T) {
	for text, want := range map[string]string{
		sample:                       "",
		"```\n" + sample + "```\n":   "",
		"\nSample Input\n" + sample:  `2: skipped the title "Sample Input"`,
		"A\x1b[1m\nB\n" + sample:     `1: skipped 2 lines of title, from "A\x1b 1m"`,
		sample + "\nOutput\n7\n-1\n": `12: the count is 2, so the text from "Output" on was not read`,
	} {
		if got := strings.Join(read(t, text).notes, "\n"); got != want {
			t.Errorf("%q notes %q, want %q", text, got, want)
		}
	}
}

func TestReaderRefusesFiles(t *testing.T) {
	causes := map[string]string{
		"adjacent-pieces.in":         "line 9: case 2: pieces 1 and 2 are adjacent (2,3 and 2,2)",
		"ends-inside-a-case.in":      "case 2: the input ends before row 2 of 3",
		"fewer-cases-than-count.in":  "case 2: the input ends, but its count promises 2 cases",
		"long-row.in":                "line 9: case 2: row 2 has 4 cells, not 3",
		"mistyped-first-position.in": `line 1: case 1: row 2 holds "k"`,
		"negative-pieces.in":         `line 7: case 2: expected the number of pieces, found "-2"`,
		"no-exit.in":                 "line 8: case 2: there is no exit",
		"piece-above-count.in":       "case 2: piece 3 is above the case's piece count of 2",
		"piece-missing.in":           "case 2: piece 3 of 3 is missing",
		"piece-twice.in":             "line 10: case 2: piece 1 appears twice",
		"short-row.in":               "line 9: case 2: row 2 has 2 cells, not 3",
		"size-1.in":                  "line 7: case 2: the size must be 2 to 8, not 1",
		"size-huge.in":               "line 7: case 2: the size is \"99999999999999999999\", but the limits are",
		"two-exits.in":               "line 10: case 2: there are two exits",
		"unknown-cell.in":            `line 9: case 2: row 2 holds "#"`,
	}
	for name, text := range files(t, "refuse/*") {
		got, before := read(t, text), 1
		if name == "mistyped-first-position.in" {
			before = 0
		}
		if !errors.Is(got.err, ErrInvalid) || causes[name] == "" || !strings.Contains(got.err.Error(), causes[name]) || len(got.positions) != before {
			t.Errorf("%s: %v, %v", name, got.positions, got.err)
		}
	}
}

// None of these may give a position: each would be a guess, or shift the answers.
func TestReaderRefusesAtOnce(t *testing.T) {
	const good = "\nxo1/o2o/3oo\n"
	for text, cause := range map[string]string{
		"":                                            "the input is empty",
		" \r\n\t\n":                                   "the input is empty",
		"Sample Input\n":                              "no case in the input",
		"\x7fELF\x02\x01\x01\n" + sample:              "binary",
		strings.Repeat("\x00", 1<<17):                 "without white space",
		strings.Repeat("yes\n", 2000):                 "no case in the first 1000 lines",
		"99999999999999999999\n3 2 x2o":               "too large",
		"-1\n3 2\nx2o\nooo\noo1":                      `found "-1"`,
		"1\n9 2\n":                                    "the size must be 2 to 8, not 9",
		"1\n8 10\n":                                   "at most 9 pieces, not 10",
		"1\n3 2\nx 2 o\no o o o\no 1\n":               "row 2 has 4 cells",
		"1\n3 2\nx 2 o\no o\no o o 1\n":               "row 2 has 2 cells",
		"1\n3 2\nx 2 o\no o o\no o 1 o\n":             "row 3 has 4 cells",
		"1\n3 2\nx 2 0\n0 0 0\n0 0 1 0\n":             "row 3 has 4 cells",
		"1\n3 2\nx2o\nooo\noo1 o\n":                   "row 3 has more than 3 cells",
		"1 3 2 x 2 0 0 0 0 0 0 1 0\n":                 "row 3 has more than 3 cells",
		"1\n3 2\nx2oo\noo\noo1\n":                     "row 1 has 4 cells",
		"3 3 3 o 1 o 2 o x o o 3 2 x 2 o o o o o o 1": "may be the count of cases or the first size",
		"3 z\nx2o\nooo\noo1" + good:                   "expected the number of pieces",
		"3 z x2o ooo oo1" + good:                      "expected the number of pieces",
		"x2k" + good:                                  `holds "k"`,
		`x2o\ooo\oo1` + good:                          `holds "\\"`,
		"x2o-ooo-oo1" + good:                          `holds "-"`,
		"x2_/___/__1" + good:                          `holds "_"`,
		"х2о/ооо/оо1" + good:                          `holds "х"`,
		"020/000/001" + good:                          "no exit",
		"position:x2o/ooo/oo1" + good:                 `holds "p"`,
		"<span>x1/oo</span>" + good:                   "row 1",
		"http://localhost/?p=x2o%2Fooo%2Foo1" + good:  "row 1",
		"3 2 x2- --- --1" + good:                      `holds "-"`,
		"2 1 x- -1" + good:                            `holds "-"`,
		"х2о ооо оо1" + good:                          "expected the size",
		"x2o/<b>hi</b>/oo1" + good:                    `row 2 holds "<"`,
		"x2o/<b>hi there</b>/oo1" + good:              `row 2 holds "<"`,
		"<i>first</i>/ooo/oo1" + good:                 `row 1 holds "<"`,
		"x1/something" + good:                         `row 2 holds "s"`,
		"x2o/ooo" + good:                              "row 1 has 3 cells",
		"Board 1: x../../..1" + good:                  "expected the size",
		"p=x./.1" + good:                              `holds "p"`,
		"3\n2\nx2o\noko\noo1":                         `line 4: case 1: row 2 holds "k"`,
		"Try x2o/ooo/oo1" + good:                      "expected the size",
		"```x2o/oko/oo1```" + good:                    `holds "k"`,
	} {
		if got := read(t, text); !errors.Is(got.err, ErrInvalid) || !strings.Contains(got.err.Error(), cause) || len(got.positions) > 0 {
			t.Errorf("%.60q: %v, %v; want %q", text, got.positions, got.err, cause)
		}
	}
}

func TestAFaultIsBlamedOnItsOwnLine(t *testing.T) {
	for text, want := range map[string]string{
		"1\n3 2\nx21\nooo\nooo\n":       "line 3: case 1: pieces 1 and 2 are adjacent",
		"1\n3 2\nxoo\noo1\noo2\n":       "line 5: case 1: pieces 1 and 2 are adjacent",
		"1\n3 2\nxo2\noo1\nooo\n":       "line 4: case 1: pieces 1 and 2 are adjacent",
		"1\n3 1\nxo1\n7oo\nooo\n":       "line 4: case 1: piece 7 is above",
		"1\n3 2\nxo1\nooo\nooo\n":       "line 3: case 1: piece 2 of 2 is missing",
		"1\n3 1\noo1\nooo\nooo\n":       "line 3: case 1: there is no exit",
		"1\n3 1\nxo1\nooo\noox\n":       "line 5: case 1: there are two exits",
		"2\n2 1\nx1\noo\n2 2\nxo\n12\n": "line 7: case 2: pieces 1 and 2 are adjacent",
	} {
		for _, strict := range []bool{false, true} {
			if err := readAll(strings.NewReader(text), strict).err; !strings.HasPrefix(fmt.Sprint(err), want) {
				t.Errorf("%q: %v, want %q", text, err, want)
			}
		}
		// Only a case with enough text after it tries the fast path.
		if err := read(t, "9\nxo/o1\n"+text[2:]+strings.Repeat("\n", 200)).err; fmt.Sprint(err)[:6] != fmt.Sprint("line ", want[5]-'0'+1) {
			t.Errorf("%q, a line further down: %v", text, err)
		}
	}
	for text, want := range map[string]string{
		"Board\nxoo\n\no21\nooo\n": "line 4: case 1: pieces 1 and 2 are adjacent",
		"o2o\no(1)o\nooo\n":        "line 2: case 1: pieces 1 and 2 are adjacent",
		"oo2\nooo\n(1)oo\n":        "line 3: case 1: piece 1 is the smallest",
	} {
		if err := read(t, text).err; !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

func TestLinesAreCountedAlikeInEveryEncoding(t *testing.T) {
	for _, start := range []string{"\ufeff", "\ufeffTitle ", "\ufeff中文"} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			text := start + strings.ReplaceAll("\n1\n3 2\nx2o\noo\noo1\n", "\n", end)
			for _, saved := range []string{text, wide(text, "lh"), wide(text, "hl")} {
				if err := read(t, saved).err; fmt.Sprint(err) != "line 5: case 1: row 2 has 2 cells, not 3" {
					t.Errorf("%q: %v", saved, err)
				}
			}
		}
	}
}

func TestRareFormsAreRefusedWithTheirCause(t *testing.T) {
	const save, good = "as UTF-8", "\nxo1/o2o/3oo\n"
	for text, cause := range map[string]string{
		wide(sample, "lh"):            save,
		wide(sample, "hl"):            save,
		wide("\ufeff"+sample, "lh00"): save,
		wide("\ufeff"+sample, "00hl"): save,
		swapped(sample, "x", "\xa3\xf8", "2", "\xa3\xb2", " ", "\xa1\xa1"): save,
		swapped(sample, "o", "\xa1\xa3"):                                   save,
		swapped(sample, " ", "\xa0"):                                       save,
		"\xa3\xf8\xa3\xb1\xa3\xaf\xa3\xef\xa3\xef" + good:                  save,
		"1\n2 1\nx\n1\no\no\n":                                             "line 3: case 1: row 1 has 1 cell, not 2",
		"x2./…/..1" + good:                                                 `row 2 holds "…"`,
		"x.1%2F.2.%2F3.." + good:                                           `row 1 holds "%"`,
		"x2o/o\u3164oo/oo1" + good:                                         "row 2 holds",
	} {
		if got := read(t, text); !errors.Is(got.err, ErrInvalid) || !strings.Contains(got.err.Error(), cause) || len(got.positions) > 0 {
			t.Errorf("%.60q: %v, %v; want %q", text, got.positions, got.err, cause)
		}
	}
}

func TestACountThatIsTooLowIsAnError(t *testing.T) {
	const first = "1\n3 2\nx2o\nooo\noo1\n"
	for rest, line := range map[string]int{
		"\n3 3\nxo1\no2o\n3oo\n":        8,
		"2 1\n1 0\n0 x\n":               8,
		"2 1\nx1\nok\n":                 7,
		"2 1 x1 oo\n":                   6,
		"x./.1\n":                       6,
		"(2)0/01\n":                     6,
		"x 2 .\n. . .\n. . 1\n":         6,
		jsonLines:                       6,
		export:                          7,
		sample:                          8,
		"Output\n7\n\nInput\n" + sample: 12,
	} {
		got, want := read(t, first+rest), fmt.Sprintf("line %d: case 2: the count of cases, 1, is too low", line)
		if len(got.positions) != 1 || !errors.Is(got.err, ErrInvalid) || !strings.HasPrefix(got.err.Error(), want) {
			t.Errorf("%q: %v, want %q", rest, got, want)
		}
	}
	// The fast path stops at the count too.
	want, text := randomFile(3, 5000)
	if got := read(t, "4000"+text[4:]); !slices.Equal(got.positions, want[:4000]) || !strings.Contains(got.String(), "too low") {
		t.Errorf("%d positions, %v", len(got.positions), got.err)
	}
}

func TestASlipInABareBoardIsBlamedOnItsLine(t *testing.T) {
	for _, board := range []string{"x2o\nooo\noo1", "o2o\nooo\nxo1", "1.2\n...\n.x.", "x 2 o\no o o\no o 1", "x1\noo", "ooo3\no1oo\nooxo\n2ooo"} {
		for at := range board {
			if board[at] == '\n' || board[at] == ' ' {
				continue
			}
			for _, slip := range "abcdefghijklmnpqrstuvwyzP_?!@#$%&=é中" {
				text, line := board[:at]+string(slip)+board[at+1:], 1+strings.Count(board[:at], "\n")
				got, want := read(t, text), fmt.Sprintf("line %d: case 1: row %[1]d holds %q", line, string(slip))
				if !strings.HasPrefix(got.String(), want) || got.notes != nil {
					t.Errorf("%q: %v, %q; want %s", text, got, got.notes, want)
				}
			}
		}
	}
}

func TestBareRowsAreABoard(t *testing.T) {
	for text, want := range map[string]string{
		"x2o\nooo\noo1":                            "[x2o/ooo/oo1]",
		"x2o ooo oo1\n":                            "[x2o/ooo/oo1]",
		"My board\n```\nx7.\n...\n..4\n```":        "[x7o/ooo/oo4]",
		"020\r\n000\r\nx01\r\n":                    "[o2o/ooo/xo1]",
		"0,0,2\n0,0,0\nx,0,1\n":                    "[oo2/ooo/xo1]",
		"(2) o o\no o o\no o 1\n":                  "[(2)oo/ooo/oo1]",
		"10\n0x\n":                                 "[1o/ox]",
		"x2o\noko\noo1":                            `line 2: case 1: row 2 holds "k"`,
		"o2o\nooo\noo1":                            "line 1: case 1: there is no exit",
		"x2o\nooo\n":                               "line 1: case 1: row 1 has 3 cells, not 2: there are 2 rows",
		"x2o\noo\noo1\n":                           "line 2: case 1: row 2 has 2 cells, not 3",
		"x2\nooo\noo1\n":                           "line 1: case 1: row 1 has 2 cells, not 3",
		"x2o\nooo\noo1o\n":                         "line 3: case 1: row 3 has 4 cells, not 3",
		"x 2 o\no o\no o 1\n":                      "line 2: case 1: row 2 has 2 cells, not 3",
		"x2o\no\noo1\n":                            "line 2: case 1: row 2 has 1 cell, not 3",
		"x2o\nooo\noo1\nooo\n":                     "line 1: case 1: row 1 has 3 cells, not 4: there are 4 rows",
		"x2o\nooo\noo1\nx2o\nooo\noo1\n":           "line 1: case 1: row 1 has 3 cells, not 6: there are 6 rows",
		"x2o\nooo\noo1\nthanks\n":                  `line 4: case 2: expected the size, found "thanks"`,
		"x2o\nooo\noo1\n\nxo1\nok2\n3oo":           `line 6: case 2: row 2 holds "k"`,
		"xpo\nooo\noo1":                            `line 1: case 1: row 1 holds "p"`,
		"My board\np2o\nooo\noo1":                  `line 2: case 1: row 1 holds "p"`,
		"x2ooo\n4oooo\noo<b>3</b>oo\nooooo\noooo1": `line 3: case 1: row 3 holds "<"`,
		"2 0\nxo\n":                                "line 3: case 1: the input ends before row 2",
	} {
		if got := read(t, text).String(); !strings.HasPrefix(got, want) {
			t.Errorf("%q: %s, want %s", text, got, want)
		}
	}
	for seed := range uint64(300) {
		want, _ := randomFile(seed, 1)
		if got := read(t, strings.ReplaceAll(want[0].String(), "/", "\n")); got.err != nil || !slices.Equal(got.positions, want) {
			t.Errorf("%v: %v", want, got)
		}
	}
}

func TestOneSlipNeverSkipsTheFirstPosition(t *testing.T) {
	for _, first := range []string{"x2o/ooo/oo1", "x1/oo", "x./.1", "0x/10", "(2)../.../..1", "x20/000/001", "(2)00/000/001", "0000/0100/0000/000(3)"} {
		for at := range first {
			for _, slip := range []string{"", "k", "_", " ", "-", "#", "é", first[at:at+1] + "q"} {
				text := first[:at] + slip + first[at+1:] + "\nxo1/o2o/3oo\n"
				if got := read(t, text); got.err == nil && len(got.positions) != 2 {
					t.Errorf("%q reads as %v", text, got.positions)
				}
			}
		}
	}
}

func randomFile(seed uint64, cases int) (starts []Position, text string) {
	for r := rand.New(rand.NewPCG(seed, 3)); len(starts) < cases; {
		if p := randomPosition(r); p.IsStart() {
			starts = append(starts, p)
		}
	}
	file, _ := FormatJudge(starts)
	return starts, string(file)
}

func TestReaderTakesAnyWhiteSpace(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for seed := range uint64(300) {
		want, text := randomFile(seed, 1+r.IntN(4))
		var laidOut string
		for _, word := range strings.Fields(text)[r.IntN(2):] {
			laidOut += word + []string{" ", "\n", "\t", "\r\n", "  \n\n"}[r.IntN(5)]
		}
		if got := read(t, laidOut); got.err != nil || !slices.Equal(got.positions, want) {
			t.Fatalf("%q: %v, %v", laidOut, got.positions, got.err)
		}
	}
	want, text := randomFile(5, 5000)
	for _, layout := range []string{text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", " ")} {
		if got := read(t, layout); got.err != nil || !slices.Equal(got.positions, want) {
			t.Fatalf("a long file gives %d positions, %v", len(got.positions), got.err)
		}
	}
}

func TestSpacedCellsWithOrWithoutACountAreNeverMisread(t *testing.T) {
	r, refused := rand.New(rand.NewPCG(7, 7)), 0
	for seed := range uint64(4000) {
		want, text := randomFile(seed, 2+r.IntN(3))
		var words []string
		for _, word := range strings.Fields(text)[r.IntN(2):] {
			words = append(words, strings.Split(strings.ReplaceAll(word, "o", []string{"o", "0"}[seed%2]), "")...)
		}
		got := readAll(strings.NewReader(strings.Join(words, " ")), false)
		if len(got.positions) == 0 && got.err != nil && strings.Contains(got.err.Error(), "may be the count") {
			refused++
		} else if got.err != nil || !slices.Equal(got.positions, want) {
			t.Fatalf("%q: %v, %v", words, got.positions, got.err)
		}
	}
	if refused > 40 {
		t.Errorf("%d are called ambiguous", refused)
	}
}

// A typist's next line comes only after the answer to the last.
func TestReaderDoesNotReadPastACase(t *testing.T) {
	for _, typed := range []string{"2\n3 2\nx2o\nooo\noo1\n", "3 2\nx 2 o\no o o\no o 1\n", "3 2\n1 o x\no o o\n2 o o\n", "x1/oo\n", "5\r\nx1/oo\r",
		"2 1 x1 oo\n", "2 1 x o o 1\n", "12\n2 1\nx1\noo\n", "x1/oo\t3\n", "position,distance\nx1/oo,1\n", `{"position":"x1/oo"}` + "\n"} {
		tooFar := errors.New("read past the case")
		next := strings.NewReader("\n")
		r := NewReader(io.MultiReader(iotest.OneByteReader(strings.NewReader(typed)), next, iotest.ErrReader(tooFar)))
		if _, err := r.Read(); err != nil || next.Len() == 0 {
			t.Errorf("%q: %v, with %d bytes left", typed, err, next.Len())
		}
		if _, err := r.Read(); !errors.Is(err, tooFar) || errors.Is(err, ErrInvalid) {
			t.Errorf("%q: a failed read gives %v", typed, err)
		}
	}
}

func TestStopAtCountWaitsForNothingMore(t *testing.T) {
	r := NewReader(io.MultiReader(strings.NewReader(sample), iotest.ErrReader(errors.New("read past the count"))))
	r.StopAtCount = true
	if got := drain(r).String(); got != sampleRead {
		t.Error(got)
	}
}

func FuzzReader(f *testing.F) {
	for _, text := range files(f, "[ar]*/*.in") {
		f.Add([]byte(text))
	}
	_, long := randomFile(8, 8)
	f.Add([]byte(long))
	for _, text := range []string{export, wideExport, jsonLines, "x1/oo\t1\nxo/o1\t2\n", "[{\n\"position\": \"x1/oo\"\n}]", "x 2 o\no o o\no o 1\n",
		"Title\np2o\nooo\noo1\n\nx1\noo\n", "# name,position\n\"a, b\",x1/oo\n", "position distance\n1 x1/oo 1\n", "```\n> - x1/oo\n```\n", "1\n" + sample[2:]} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		got := read(t, string(text))
		for _, p := range got.positions {
			if mustParse(t, p.String()) != p {
				t.Fatalf("%v is no position", p)
			}
		}
		if got.err != nil && (!errors.Is(got.err, ErrInvalid) || strings.ContainsFunc(got.err.Error(), unicode.IsControl)) {
			t.Fatalf("the error is %q", got.err)
		}
		if fault, ok := errors.AsType[*InputError](got.err); ok && (fault.Line < 1 || fault.Line > len(text)+1) {
			t.Fatalf("there is no such line: %v", fault)
		}
		if strict := readAll(bytes.NewReader(text), true); strict.err == nil && (got.err != nil || !slices.Equal(strict.positions, got.positions)) {
			t.Fatalf("strictly %v, but loosely %v, %v", strict.positions, got.positions, got.err)
		}
	})
}
