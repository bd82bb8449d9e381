package main

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/input"
	"github.com/exitgrid/exitgrid/internal/app/scope"
)

func (a *app) queryCommand() *cobra.Command {
	in, out := input.Reader{Log: stderr}, answer.Printer{Out: stdout}
	cmd := &cobra.Command{
		Use:   "query [FILE|-|POSITION]...",
		Short: "Answer cases by lookup",
		Long:  "Answer cases by looking them up in the tables. It never searches.\n\n" + answersHelp,
		Example: `  exitgrid query < cases.in
  exitgrid query --moves x2o/ooo/oo1
  exitgrid query --strict cases.in
  exitgrid query --strict --size 2-8 --pieces 1-6 --cases 1000 harder.in`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.answers.Query(cmd.Context(), in, args, &out) },
	}
	a.addDB(cmd)
	addAnswerFlags(cmd, &in, &out)
	a.addReadingMemory(cmd)
	return cmd
}

// answersHelp is the help that query and solve share.
const answersHelp = `Each argument is a file, - for stdin (the default), or a position in one-line
notation. A file is in the judge's format (a count, then for each case "N M" and
N rows), however it was saved or pasted, or is what query, solve, hardest or
export wrote as JSON lines or TSV. There is one answer a line: the fewest moves,
or -1. An invalid board stops the run with exit code 2.`

// addAnswerFlags adds the flags that query and solve share.
func addAnswerFlags(cmd *cobra.Command, in *input.Reader, out *answer.Printer) {
	cmd.Flags().BoolVar(&out.Moves, "moves", false, "add a best line to each answer")
	cmd.Flags().BoolVar(&out.JSON, "json", false, "print a JSON object a line")
	addLimit := func(name, usage string, widest scope.Span, least, most *int) {
		addValue(cmd, name, usage, &value{kind: "N|A-B", parse: func(text string) error {
			span, err := scope.ParseSpan(text, widest)
			*least, *most = span.Min, span.Max
			return err
		}})
	}
	limits := &in.Limits
	cmd.Flags().BoolVar(&in.Strict, "strict", false, "take only the exact judge format, within the contest's limits or those given")
	addLimit("size", "with --strict, the sizes that a case may have (default 2-6)", scope.Span{Min: game.MinSize, Max: game.MaxSize}, &limits.MinSize, &limits.MaxSize)
	addLimit("pieces", "with --strict, the numbers of pieces that it may have (default 1-4)", scope.Span{Min: 1, Max: game.MaxOnBoard}, &limits.MinPieces, &limits.MaxPieces)
	addNumber(cmd, &limits.MaxCases, "cases", game.ContestCases, math.MaxInt32, "with --strict, the most cases of a file")
	checkFirst(cmd, func() error {
		return refuseUnless(in.Strict, cmd, "is a limit of --strict; without that, cases of every size are read", "size", "pieces", "cases")
	})
}
