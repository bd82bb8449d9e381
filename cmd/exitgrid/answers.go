package main

import (
	"iter"
	"os"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
)

// answers is what query and solve have in common: all but how a position is answered.
type answers struct {
	moves, json bool
	input       input
	text        []byte // not yet written
}

const answersHelp = `Each argument is a file, - for stdin (the default), or a position in one-line
notation. A file is in the judge's format (a count, then for each case "N M" and
N rows), however it was saved or pasted, or is what query, solve, hardest or
export wrote as JSON lines or TSV. There is one answer a line: the fewest moves,
or -1. An invalid board stops the run with exit code 2.`

func (o *answers) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.moves, "moves", false, "add a best line to each answer")
	cmd.Flags().BoolVar(&o.json, "json", false, "print a JSON object a line")
	o.input.addFlags(cmd)
}

// add adds an answer. The line is nil unless moves were asked for.
func (o *answers) add(p game.Position, distance int, line []game.Move) {
	if o.json {
		o.text = append(report.AppendFields(append(o.text, '{'), p, distance, line), "}\n"...)
	} else {
		o.text = report.AppendText(o.text, distance, line)
	}
}

// flush writes the answers added.
func (o *answers) flush() (err error) {
	if len(o.text) > 0 {
		_, err = os.Stdout.Write(o.text)
		o.text = o.text[:0]
	}
	return err
}

// A batch is the positions of one read, and then what else that read gave.
type batch struct {
	positions []game.Position
	note      string
	err       error
}

// readAhead parses on a thread of its own, which takes half the time of a large file.
// It hands over what it has before any read that may wait, so a typed case is
// answered at once. Its goroutine ends with the input or with the process.
func readAhead(args []string, in input) iter.Seq[batch] {
	const depth = 8
	full, empty := make(chan batch, depth), make(chan []game.Position, depth+2)
	go func() {
		defer close(full)
		var positions []game.Position
		handOver := func(note string, err error) {
			if len(positions) == 0 && note == "" && err == nil {
				return
			}
			full <- batch{positions, note, err}
			select {
			case positions = <-empty:
			default:
				positions = make([]game.Position, 0, len(positions))
			}
		}
		in.note, in.beforeRead = func(text string) { handOver(text, nil) }, func() { handOver("", nil) }
		handOver("", in.each(args, func(p game.Position) error {
			positions = append(positions, p)
			return nil
		}))
	}()
	return func(yield func(batch) bool) {
		for b := range full {
			if !yield(b) {
				return
			}
			empty <- b.positions[:0]
		}
	}
}
