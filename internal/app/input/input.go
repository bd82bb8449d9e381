// Package input reads the positions that a command's arguments stand for: files, "-" for
// stdin, or positions in one-line notation.
package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/text"
)

// A Reader reads arguments. Strict and Limits are those of a game.Reader.
type Reader struct {
	Strict bool
	Limits game.Limits
	Log    *terminal.Log // for notes on the text

	// Batches sets these, to pass on positions and notes in their order.
	note       func(text string)
	beforeRead func() // is called before anything that may wait
}

// An Error is a fault in the input, written as "boards.txt:9: case 2: cause".
type Error struct {
	name string
	*game.InputError
}

func (e *Error) Error() string {
	if e.Case == 0 {
		return fmt.Sprintf("%s:%d: %v", e.name, e.Line, e.Err)
	}
	return fmt.Sprintf("%s:%d: case %d: %v", e.name, e.Line, e.Case, e.Err)
}

// Each calls use with every position of some arguments. With none it reads stdin.
func (in Reader) Each(args []string, use func(game.Position) error) error {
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

// All returns every position of some arguments.
func (in Reader) All(args ...string) (positions []game.Position, err error) {
	err = in.Each(args, func(p game.Position) error {
		positions = append(positions, p)
		return nil
	})
	return positions, err
}

func (in Reader) eachIn(arg string, use func(game.Position) error) error {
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
	case invalid == nil && in.Strict:
		return fmt.Errorf("%s is one-line notation, and --strict takes only the judge format", arg)
	case invalid == nil:
		return use(p)
	case text.ResemblesCase(arg):
		return fmt.Errorf("%s is neither a file nor a position: %w", arg, invalid)
	case errors.Is(err, fs.ErrNotExist), strings.ContainsAny(arg, "*?"): // Windows calls such a name invalid
		return fmt.Errorf("%s: no such file", arg)
	}
	return err
}

func (in Reader) read(name string, file *os.File, use func(game.Position) error) error {
	var from io.Reader = file
	if in.beforeRead != nil {
		from = hookedReader{file, in.beforeRead}
	}
	reader := game.NewReader(from)
	reader.Strict, reader.Limits = in.Strict, in.Limits
	if terminal.Is(file) {
		in.Log.Note("type cases, or positions such as x2o/ooo/oo1; end with Ctrl-D (Ctrl-Z on Windows)")
	}
	tell := in.note
	if tell == nil {
		tell = in.Log.Print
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
			return &Error{name, fault}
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

// A Batch is the positions of some reads, and then what else the last gave.
type Batch struct {
	Positions []game.Position // valid until the next batch
	Note      string
	Err       error
}

// Batches parses on a goroutine of its own, which halves the time of a large file. It
// yields what it has before any read that may wait, so a typed case is answered at once.
// The batches end with the context; the goroutine ends with the input or with the process.
func (in Reader) Batches(ctx context.Context, args []string) iter.Seq[Batch] {
	const depth = 32
	full, empty := make(chan Batch, depth), make(chan []game.Position, depth+2)
	go func() {
		defer close(full)
		var positions []game.Position
		send := func(note string, err error) {
			if len(positions) == 0 && note == "" && err == nil {
				return
			}
			full <- Batch{positions, note, err}
			select {
			case positions = <-empty:
			default:
				positions = make([]game.Position, 0, len(positions))
			}
		}
		in.note, in.beforeRead = func(text string) { send(text, nil) }, func() { send("", nil) }
		send("", in.Each(args, func(p game.Position) error {
			positions = append(positions, p)
			return nil
		}))
	}()
	return func(yield func(Batch) bool) {
		var joined []game.Position
		for {
			select {
			case b, ok := <-full:
				if !ok {
					return
				}
				// What has been parsed meanwhile joins the batch, since many lookups are quicker together.
				joined = joined[:0]
				for waiting := len(full); ; b, waiting = <-full, waiting-1 {
					joined = append(joined, b.Positions...)
					if empty <- b.Positions[:0]; waiting == 0 || b.Note != "" || b.Err != nil {
						break
					}
				}
				if !yield(Batch{joined, b.Note, b.Err}) {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}
}
