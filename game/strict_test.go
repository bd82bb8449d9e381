package game

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestStrict(t *testing.T) {
	for name, text := range files(t, "accept/*") {
		got := readAll(strings.NewReader(text), true)
		if exact := name == "clean.in" || name == "no-blank-lines.in"; exact != (got.err == nil) || exact && fmt.Sprint(got.positions) != sampleRead {
			t.Errorf("%s: %v, %v", name, got.positions, got.err)
		}
	}
	for text, cause := range map[string]string{
		"201\n":              "from 1 to 200",
		"01\n2 1\nx1\noo\n":  "plain number",
		"1\n7 1\n":           "from 2 to 6",
		"1\n3 5\n":           "from 1 to 4",
		"1\n2  1\nx1\noo\n":  "plain number",
		"1\n2 2\nx1\no2\n":   "adjacent",
		"1\n3 1\nx.1\n":      "row 1 must be exactly",
		sample + "\n\n":      "text follows",
		"1\n\n2 1\nx1\noo\n": "the size must be",
	} {
		if got := readAll(strings.NewReader(text), true); !errors.Is(got.err, ErrInvalid) || !strings.Contains(got.err.Error(), cause) {
			t.Errorf("%q: %v, want %q", text, got.err, cause)
		}
	}
}

func TestStrictWithOtherLimits(t *testing.T) {
	const nine = "1\n5 9\n1o2o3\no4o5o\n6o7o8\no9ooo\noooox\n"
	many := "201\n" + strings.Repeat("2 1\nx1\noo\n", 201)
	for _, c := range []struct {
		limits     Limits
		text, want string
	}{
		{Limits{}, nine, `line 2: case 1: the number of pieces must be a plain number from 1 to 4, not "9"`},
		{Limits{MaxPieces: 8}, nine, "from 1 to 8"},
		{Limits{MaxPieces: 9}, nine, "[1o2o3/o4o5o/6o7o8/o9ooo/oooox]"},
		{Limits{MaxSize: 4, MaxPieces: 9}, nine, "from 2 to 4"},
		{Limits{MinSize: 6, MaxSize: 6}, nine, `the size must be 6, not "5"`},
		{Limits{MinPieces: 3}, sample, `line 2: case 1: the number of pieces must be a plain number from 3 to 4, not "2"`},
		{Limits{MaxCases: 1}, sample, `line 1: the count of cases must be 1, not "2"`},
		{Limits{MaxCases: 201}, many, "x1/oo x1/oo]"},
		{Limits{MaxSize: 99}, "1\n9 1\n", "from 2 to 8"},
		{Limits{MaxPieces: 99}, "1\n6 10\n", "from 1 to 9"},
		{Limits{MinSize: -1}, "1\n1 1\n", "from 2 to 6"},
		{Limits{MaxSize: 8}, strings.ReplaceAll(sample, "o2o", "O2o"), "must be exactly"},
		{Limits{MaxSize: 8}, export, "the count of cases must be"},
	} {
		r := NewReader(strings.NewReader(c.text))
		r.Strict, r.Limits = true, c.limits
		if got := drain(r).String(); !strings.Contains(got, c.want) {
			t.Errorf("%+v, %.30q: %.200s, want %s", c.limits, c.text, got, c.want)
		}
	}
}
