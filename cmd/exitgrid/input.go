package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/text"
)

// An input reads the positions that arguments stand for: files, "-" for stdin, or
// positions in one-line notation.
type input struct {
	strict bool
	limits game.Limits
	note   func(text string) // if nil, showNote
	// beforeRead, if set, is called before anything that may wait.
	beforeRead func()
}

// addFlags adds --strict and the limits that it holds a file to.
func (in *input) addFlags(cmd *cobra.Command) {
	addLimit := func(name, usage string, widest scope.Span, least, most *int) {
		addValue(cmd, name, usage, &value{kind: "N|A-B", parse: func(text string) error {
			span, err := scope.ParseSpan(text, widest)
			*least, *most = span.Min, span.Max
			return err
		}})
	}
	limits := &in.limits
	cmd.Flags().BoolVar(&in.strict, "strict", false, "take only the exact judge format, within the contest's limits or those given")
	addLimit("size", "with --strict, the sizes that a case may have (default 2-6)", scope.Span{Min: game.MinSize, Max: game.MaxSize}, &limits.MinSize, &limits.MaxSize)
	addLimit("pieces", "with --strict, the numbers of pieces that it may have (default 1-4)", scope.Span{Min: 1, Max: game.MaxOnBoard}, &limits.MinPieces, &limits.MaxPieces)
	addNumber(cmd, &limits.MaxCases, "cases", game.ContestCases, math.MaxInt32, "with --strict, the most cases of a file")

	checkArguments := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		for _, name := range []string{"size", "pieces", "cases"} {
			if cmd.Flags().Changed(name) && !in.strict {
				return fmt.Errorf("--%s is a limit of --strict; without that, cases of every size are read", name)
			}
		}
		if checkArguments == nil {
			return nil
		}
		return checkArguments(cmd, args)
	}
}

func showNote(text string) { fmt.Fprintln(os.Stderr, printable(text)) }

// A placedError is a fault in the input, written as "boards.txt:9: case 2: cause".
type placedError struct {
	name string
	*game.InputError
}

func (e *placedError) Error() string {
	if e.Case == 0 {
		return fmt.Sprintf("%s:%d: %v", e.name, e.Line, e.Err)
	}
	return fmt.Sprintf("%s:%d: case %d: %v", e.name, e.Line, e.Case, e.Err)
}

func (in input) each(args []string, use func(game.Position) error) error {
	if len(args) == 0 {
		args = []string{"-"}
	}
	for _, arg := range args {
		if err := in.eachIn(arg, use); err != nil {
			return err
		}
	}
	return nil
}

func (in input) eachIn(arg string, use func(game.Position) error) error {
	if arg == "-" {
		return in.read("stdin", os.Stdin, use)
	}
	file, err := os.Open(arg)
	if err == nil {
		defer file.Close()
		return in.read(arg, file, use)
	}
	if _, statErr := os.Stat(arg); statErr == nil {
		return err
	}
	p, invalid := game.ParsePosition(arg)
	switch {
	case invalid == nil && in.strict:
		return fmt.Errorf("%s is one-line notation, and --strict takes only the judge format", arg)
	case invalid == nil:
		return use(p)
	case text.ResemblesCase(arg):
		return fmt.Errorf("%s is neither a file nor a position: %w", arg, invalid)
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: no such file", arg)
	}
	return err
}

func (in input) read(name string, file *os.File, use func(game.Position) error) error {
	var source io.Reader = file
	if in.beforeRead != nil {
		source = hookedReader{file, in.beforeRead}
	}
	reader := game.NewReader(source)
	reader.Strict, reader.Limits, reader.StopAtCount = in.strict, in.limits, isTerminal(file)
	if reader.StopAtCount {
		note("type cases, or positions such as x2o/ooo/oo1; end with Ctrl-D (Ctrl-Z on Windows)")
	}
	tell := in.note
	if tell == nil {
		tell = showNote
	}
	reader.Note = func(line int, message string) { tell(fmt.Sprintf("%s:%d: note: %s", name, line, message)) }
	for {
		p, err := reader.Read()
		if err == nil {
			if err = use(p); err == nil {
				continue
			}
		}
		if fault, ok := errors.AsType[*game.InputError](err); ok {
			return &placedError{name, fault}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	}
}

type hookedReader struct {
	io.Reader
	before func()
}

func (h hookedReader) Read(p []byte) (int, error) {
	h.before()
	return h.Reader.Read(p)
}

// all returns every position of some arguments.
func (in input) all(args ...string) (positions []game.Position, err error) {
	err = in.each(args, func(p game.Position) error {
		positions = append(positions, p)
		return nil
	})
	return positions, err
}
