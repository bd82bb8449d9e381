package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"github.com/exitgrid/exitgrid/internal/app/report"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// width returns the columns of a terminal, or of a page.
func width(f *os.File) int {
	if columns, _, err := term.GetSize(int(f.Fd())); err == nil && columns > 0 {
		return columns
	}
	return 80
}

// pen returns how to draw on stdout. Windows' old console shows colour codes as
// text, so there only Windows Terminal gets them.
func pen() report.Pen {
	capable := os.Getenv("TERM") != "dumb" && (runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
	return report.Pen{Colour: capable && os.Getenv("NO_COLOR") == "" && isTerminal(os.Stdout), Width: width(os.Stdout)}
}

// isClosedPipe reports whether the reader of our output has gone, as head does.
func isClosedPipe(err error) bool {
	const brokenPipe, pipeClosing = syscall.Errno(109), syscall.Errno(232) // on Windows
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, pipeClosing))
}

// show writes a finished report to stdout.
func show(text string) error {
	_, err := os.Stdout.WriteString(text)
	return err
}

func showJSON(value any) error { return json.NewEncoder(os.Stdout).Encode(value) }

// printable escapes what would act on a terminal and not show on it, so that a file's
// name or a program's output stays text.
func printable(text string) string {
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

// counted returns a number with its noun, as in "1 move" and "1,315 cases".
func counted[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return humanize.Comma(int64(n)) + " " + noun + "s"
}

func inBytes(n int64) string { return humanize.IBytes(uint64(n)) }

func joined[T any](items []T, between string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	return strings.Join(words, between)
}

// columns lines up cells that end in tabs, to the right.
func columns(rows []string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, strings.Join(rows, "\n"))
	_ = table.Flush() // a Builder cannot fail
	return text.String()
}
