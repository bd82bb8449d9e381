package report

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// Printable escapes what would act on a terminal and not show on it, so that a file's
// name or a program's output stays text.
func Printable(text string) string {
	var safe strings.Builder
	for len(text) > 0 {
		r, width := utf8.DecodeRuneInString(text)
		if r == '\n' || r == '\t' || unicode.IsGraphic(r) && (r != utf8.RuneError || width > 1) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.Quote(text[:width]), `"`))
		}
		text = text[width:]
	}
	return safe.String()
}

// OneLine is Printable for a row of a table, which a tab or a line break would spoil.
func OneLine(text string) string {
	return strings.NewReplacer("\t", `\t`, "\n", `\n`).Replace(Printable(text))
}

// Count returns a number with its noun, as in "1 move" and "1,315 cases".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return humanize.Comma(int64(n)) + " " + noun + "s"
}

// Bytes returns an amount of memory or disk, as in "1.5 MiB".
func Bytes(n int64) string { return humanize.IBytes(uint64(n)) }

// Join returns the items as text, with a separator between them.
func Join[T any](items []T, between string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	return strings.Join(words, between)
}

// Align lines up cells that end in tabs, to the right.
func Align(rows []string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, strings.Join(rows, "\n"))
	_ = table.Flush() // a Builder cannot fail
	return text.String()
}

// An AdvisedError comes with its own word on what the user should do next.
type AdvisedError struct {
	error
	Advice string
}

func (e *AdvisedError) Unwrap() error { return e.error }

// Advise adds advice to an error.
func Advise(err error, advice string) error { return &AdvisedError{err, advice} }
