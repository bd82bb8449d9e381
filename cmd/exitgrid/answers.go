package main

import (
	"cmp"
	"iter"
	"os"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
)

// answers is what query and solve have in common: all but how a position is answered.
type answers struct {
	moves, json, strict bool
}

const answersHelp = `Each argument is a file, - for stdin (the default), or a position in one-line
notation. A file is in the judge's format (a count, then for each case "N M" and
N rows), however it was saved or pasted. There is one answer a line: the fewest
moves, or -1. An invalid board stops the run with exit code 2.`

func (o *answers) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.moves, "moves", false, "add a best line to each answer")
	cmd.Flags().BoolVar(&o.json, "json", false, "print a JSON object a line")
	cmd.Flags().BoolVar(&o.strict, "strict", false, "take only the exact judge format, within the contest's limits")
}

// run answers each position. The line is nil unless moves were asked for.
func (o *answers) run(args []string, find func(game.Position) (distance int, line []game.Move, err error)) error {
	var text []byte
	for b := range readAhead(args, o.strict) {
		var failed error
		for _, p := range b.positions {
			distance, line, err := find(p)
			if failed = err; failed != nil {
				break
			}
			if o.json {
				text = append(report.AppendFields(append(text, '{'), p, distance, line), "}\n"...)
			} else {
				text = report.AppendText(text, distance, line)
			}
		}
		if len(text) > 0 {
			if _, err := os.Stdout.Write(text); err != nil {
				return err
			}
		}
		if text = text[:0]; failed != nil || b.err != nil {
			return cmp.Or(failed, b.err)
		}
		if b.note != "" {
			showNote(b.note)
		}
	}
	return nil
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
func readAhead(args []string, strict bool) iter.Seq[batch] {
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
		in := input{strict: strict, note: func(text string) { handOver(text, nil) }, beforeRead: func() { handOver("", nil) }}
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
