package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// What exitgrid writes, as it comes and as other programs leave it.
const (
	export     = "position\tdistance\nx2o/ooo/oo1\t7\nxo1/o2o/3oo\t-1\n(2)o/o1\t2\n"
	wideExport = "position\tdistance\tsize\tpieces\trow_3\tdetours\nx2o/ooo/oo1\t7\t3\t2\t\t1\nxo1/o2o/3oo\t-1\t3\t3\t3\t-1\n(2)o/o1\t2\t2\t2\t\t0\n"
	jsonLines  = `{"position":"x2o/ooo/oo1","distance":7,"moves":["1L","2R"]}
{"position":"xo1/o2o/3oo","distance":-1,"moves":[]}
{"position":"(2)o/o1","distance":2}
`
	writtenRead = "[x2o/ooo/oo1 xo1/o2o/3oo (2)o/o1]"
)

func swapped(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

func TestReaderTakesTables(t *testing.T) {
	for _, table := range []string{export, wideExport} {
		_, rows, _ := strings.Cut(table, "\n")
		for _, text := range []string{table, rows} {
			quoted := strings.TrimSuffix(`"`+swapped(text, "\t", `","`, "\n", "\"\r\n\""), `"`)
			for name, saved := range map[string]string{
				"as written":       text,
				"no last line end": strings.TrimSpace(text),
				"commas":           "\ufeff" + swapped(text, "\t", ",", "\n", "\r\n"),
				"semicolons":       swapped(text, "\t", ";", "\n", ";;\n;;;\n"),
				"quotes":           quoted,
				"Unicode text":     wide("\ufeff"+swapped(text, "\n", "\r\n"), "lh"),
				"spaces":           swapped(text, "\t", "   "),
				"Markdown":         swapped(text, "\t", " | ", "\n", " |\n|---|---|\n| "),
				"decimals":         swapped(text, "\t7", "\t7.00", "\t-1", "\t−1,0"),
				"capitals":         strings.ToUpper(text),
				"a count":          "3\n" + text,
				"R's row names":    swapped(quoted, `","`, "\"\t\"", `"x2o`, "\"1\"\t\"x2o", `"xo1`, "\"2\"\t\"xo1", `"(2)`, "\"3\"\t\"(2)"),
				"R's commas":       swapped(quoted, `"x2o`, `"1","x2o`, `"xo1`, `"2","xo1`, `"(2)`, `"3","(2)`),
				"an index":         swapped(text, "position", "\tposition", "x2o", "0\tx2o", "xo1", "1\txo1", "(2)", "2\t(2)"),
			} {
				if got := read(t, saved); got.String() != writtenRead || got.notes != nil {
					t.Errorf("%s, %q: %v, %q", name, saved, got, got.notes)
				}
			}
		}
	}
}

func TestReaderTakesJSON(t *testing.T) {
	array := "[" + swapped(strings.TrimSpace(jsonLines), "\n", ",") + "]"
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(array), "", "  "); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"as written":     jsonLines,
		"Windows":        wide("\ufeff"+swapped(jsonLines, "\n", "\r\n")+"\x1a", "lh"),
		"an array":       array,
		"indented":       indented.String(),
		"one line":       swapped(jsonLines, "\n", ""),
		"escaped":        swapped(jsonLines, "/", `\/`, "x", `\u0078`),
		"other keys":     swapped(jsonLines, `{"p`, `{"note":"} \" xo/o1 {","options":[{"position":"x1/oo"}],"p`),
		"a fence":        "```json\n" + jsonLines + "```\n",
		"a count":        "3\n" + jsonLines,
		"a line of 64KB": swapped(array, `{"p`, `{"pad":[`+strings.Repeat("0,", 15_000)+`0],"p`),
	} {
		if got := read(t, text); got.String() != writtenRead || got.notes != nil {
			t.Errorf("%s: %v, %q", name, got, got.notes)
		}
	}
}

func TestAnArrayThatIsCutOffAnywhereIsRefused(t *testing.T) {
	array := "[" + swapped(strings.TrimSpace(jsonLines), "\n", ",") + "]"
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(array), "", "  "); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{array, indented.String(), `["x2o/ooo/oo1", "xo1/o2o/3oo",` + "\n" + `"(2)o/o1"]`} {
		for _, title := range []string{"", "[Results, part one\n"} {
			if got := read(t, title+text); got.String() != writtenRead {
				t.Errorf("%q: %v", title+text, got)
			}
			for end := 1; end < len(text); end++ {
				if got := read(t, title+text[:end]); !errors.Is(got.err, ErrInvalid) {
					t.Errorf("%q: %v", title+text[:end], got)
				}
			}
		}
	}
	if got := read(t, `[{"position":"x2o/ooo/oo1"},`); len(got.positions) != 1 || !strings.Contains(got.err.Error(), "cut off") {
		t.Errorf("got %v", got)
	}
}

func TestReaderTakesRowsAmongOtherText(t *testing.T) {
	for text, want := range map[string]string{
		"position\tdistance\n":                                 "[]",
		"\"distance\"\t\"position\"\n\"easy\"\t1\t\"x1/oo\"\n": "[x1/oo]",
		"note,distance,position\n\"like x1/oo, \"\"but\"\" harder\",2,xo/o1\n5\" wide,n/a,ox/1o\n": "[xo/o1 ox/1o]",
		"sep=;\nExported today\nposition;distance\nx1/oo;1\n":                                      "[x1/oo]",
		"x1/oo\t1\nposition\tdistance\nxo/o1\t2\nposition\tdistance\n1o/ox\t2\t2\t1\n":             "[x1/oo xo/o1 1o/ox]",
		"position\tdistance\nx1/oo\t1\n{\"position\":\"xo/o1\"}\n2 1\n1o\nox\n":                    "[x1/oo xo/o1 1o/ox]",
		"x1/oo\t20\n2 1\nxo\no1\n": "[x1/oo xo/o1]",
		"# position,distance,level\nx2o/1oo/ooo,4,easy\nx2o/oo1/ooo,8,easy\n": "[x2o/1oo/ooo x2o/oo1/ooo]",
		"# position distance level\nx1/oo 1 easy\n":                           "[x1/oo]",
		"name,position\nfirst,x1/oo\n\"second, harder\",xo/o1\n":              "[x1/oo xo/o1]",
		"\"level\",\"# position\"\n\"easy\x00\",\"x1/oo\"\n":                  "[x1/oo]",
		"# | position\n--|--\n1 | x1/oo\n":                                    "[x1/oo]",
		"Position;Name\nx1/oo;first\n":                                        "[x1/oo]",
		"  position distance row_3\n1    x1/oo        1\n":                    "[x1/oo]",
		// These numbers are no columns, but begin a case.
		"x1/oo 2 1 xo o1\n": "[x1/oo xo/o1]",
		"x1/oo 2 1 xo/o1\n": "[x1/oo xo/o1]",
	} {
		if got := read(t, text); got.String() != want {
			t.Errorf("%q: %v, want %s", text, got, want)
		}
	}
}

// Numbers that end a position's line are its columns, so a case that they begin has lost them.
func TestACaseThatBeginsInARowIsNeverSkipped(t *testing.T) {
	for _, text := range []string{"x1/oo 2 1\nxo\no1\n", "x1/oo 2\n1 xo o1\n", "x1/oo 2 1 1 0\n0 x\n", "2 x1/oo 2 1\n10\n0x\n", "position\tdistance\nx1/oo\t1\u2028xo/o1\t2\n"} {
		if got := read(t, text); !errors.Is(got.err, ErrInvalid) {
			t.Errorf("%q: %v", text, got)
		}
	}
}

// No row may be passed over, whether it is the first or a later one.
func TestReaderRefusesBadRows(t *testing.T) {
	const header, row, object = "position\tdistance\n", "x1/oo\t1\n", `{"position":"x1/oo"}` + "\n"
	for _, c := range []struct{ before, good, bad, cause string }{
		{header, row, "\t7\n", "the position is empty"},
		{header, row, "Total\t7\n", `"Total" is not a position`},
		{header, row, "Total\n", "expected the size"},
		{header, row, "3\t2\n", `"3" is not a position`},
		{header, row, "x1/o2\t7\n", "adjacent"},
		{header, row, "x1/oo xo/o1\t7\n", `holds " "`},
		{header, row, "x1/oo\t1 xo/o1\t2\n", "column 2 holds a second position"},
		{header, row, "x1/oo\t1\txo/o1\t2\n", "column 3 holds a second position"},
		{header, row, "x1/oo\t\"see\nxo/o1\"\n", "does not end on its line"},
		{"name,position\n", "a,x1/oo\n", "\"two\nlines\",x1/oo\n", "does not end on its line"},
		{"size,distance,position\n", "2,1,x1/oo\n", "2,x1/oo\n", `ends before the column "position"`},
		{"", row, "x1/oo\t1\teasy\n", `only numbers may follow a position in its row, not "easy"`},
		{"", row, "x1/oo\tn/a\n", `only numbers may follow a position in its row, not "n/a"`},
		{"", row, "x1/oo xk/o1\n", `row 1 holds "k"`},
		{"", row, "x1/o\t1\n", "row 2 has 1 cell"},
		{"", object, `{"distance":7}` + "\n", "has it 0 times"},
		{"", object, `{"position":"x1/oo","position":"xo/o1"}` + "\n", "has it 2 times"},
		{"", object, `{"position":null}` + "\n", "must be a string"},
		{"", object, `{"position":["x1/oo"]}` + "\n", "must be a string"},
		{"", object, `{"position":""}` + "\n", "the position is empty"},
		{"", object, `{"position":"3"}` + "\n", "is not a position"},
		{"", object, `{"position":"hello"}` + "\n", "is not a position"},
		{"", object, `{"position":"x1/o` + "\n", "not valid JSON"},
		{"", object, `{'position':'x1/oo'}` + "\n", "not valid JSON"},
		{"", object, `{"position":"x1/oo"` + "\n", "not valid JSON"},
		{"", object, `{"position":"x1/oo"} xo/o1` + "\n", "expected a JSON object"},
		{"", object, `{"a":[` + strings.Repeat("0,\n", 40_000), "does not end within 64 KiB"},
	} {
		for _, above := range []string{c.before, c.before + c.good} {
			got := read(t, above+c.bad+c.good)
			fault, ok := errors.AsType[*InputError](got.err)
			if !ok || !errors.Is(fault, ErrInvalid) || fault.Line != 1+strings.Count(above, "\n") || !strings.Contains(fault.Error(), c.cause) {
				t.Errorf("%.80q: %v, want %q", above+c.bad, got, c.cause)
			}
		}
	}
}

func TestReaderTakesRowsOfAnyPositionAndDistance(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for range 300 {
		var want []Position
		var rows string
		columns := 1 + r.IntN(4)
		for range 1 + r.IntN(4) {
			want = append(want, randomPosition(r))
			rows += want[len(want)-1].String()
			for range columns {
				rows += fmt.Sprint("\t", r.IntN(12)-1)
			}
			rows += "\n"
		}
		for _, text := range []string{rows, swapped(rows, "o", "0"), "position\tdistance\n" + rows} {
			if got := read(t, text); got.err != nil || got.notes != nil || !slices.Equal(got.positions, want) {
				t.Fatalf("%q: %v, %q", text, got, got.notes)
			}
		}
	}
}
