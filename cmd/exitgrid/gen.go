package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/query"
)

type genFlags struct {
	request   suite.Request
	chosen    scope.Scope
	only      filterFlags
	sorted    bool
	folder    string
	files     int
	extension string
	force     bool
}

func (a *app) genCommand() *cobra.Command {
	var f genFlags
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Write test data that wrong solutions fail",
		Long: `Write a judge file of distinct, shuffled cases, as strong as their count allows:
the longest starts, unsolvable ones, every number of detours, starts that hinge
on each fine point of the rules, every size and number of pieces, and every
exit cell. Further files go on to rarer detours. The same flags and seed always
give the same files.`,
		Example: `  exitgrid gen --seed 7 > cases.in
  exitgrid gen --out tests --files 10                        1.in, 1.ans, ... 10.ans
  exitgrid gen --size 6 --pieces 4 --distance 30-34 --count 50
  exitgrid gen --detours 1-7 --no-twins --sort --count 20    a worksheet
  exitgrid gen --size 6 --pieces 4 --uniform --count 1000000`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			for _, name := range []string{"files", "answer-ext", "force"} {
				if f.folder == "" && cmd.Flags().Changed(name) {
					return fmt.Errorf("--%s needs --out, the folder to write in", name)
				}
			}
			f.request.Tables = f.chosen.All()
			f.request.Filter = f.only.filter(cmd)
			db, err := a.database().Sound(cmd.Context(), f.request.Tables)
			if err != nil {
				return err
			}
			if err := f.checkMemory(db); err != nil {
				return err
			}
			if f.folder == "" {
				err = f.generate(cmd.Context(), db, func(_ int, cases []query.Case) error { return report.WriteInput(os.Stdout, cases) })
			} else {
				err = f.fillFolder(interruptible(cmd), db)
			}
			if few, ok := errors.AsType[*suite.TooFewError](err); ok && few.Have > 0 {
				return fmt.Errorf("%w; widen it, or use --count %d", err, few.Have)
			}
			return err
		},
	}
	a.addDB(cmd)
	addNumber(cmd, &f.request.Count, "count", game.ContestCases, maxCases, "the cases in a file")
	addSeed(cmd, &f.request.Seed)
	addContestScope(cmd, &f.chosen)
	f.only.add(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.request.NoTwins, "no-twins", false, "leave out any start that is another of the file turned or mirrored")
	flags.BoolVar(&f.sorted, "sort", false, "order a file from easy to hard: by detours, then distance, the unsolvable last")
	flags.BoolVar(&f.request.Uniform, "uniform", false, "draw uniformly from the starts, in place of choosing strong ones")
	addFolder(cmd, &f.folder, "", "write inputs with their answers in this folder, in place of stdout")
	addNumber(cmd, &f.files, "files", 1, 10_000, "how many inputs to write in --out")
	f.extension = "ans"
	addValue(cmd, "answer-ext", "the answers' extension: ans (ICPC packages) or out (online-judge-tools, Hydro, HUSTOJ)",
		&value{kind: "EXT", text: f.extension, parse: func(text string) error {
			if f.extension = strings.TrimPrefix(text, "."); f.extension != "ans" && f.extension != "out" {
				return errors.New("it must be ans or out")
			}
			return nil
		}})
	flags.BoolVar(&f.force, "force", false, "replace files in --out that have other contents")
	return cmd
}

// A file's cases are held in memory, to be kept distinct and to be shuffled.
const (
	maxCases     = 10_000_000
	bytesPerCase = 300 // at the peak, with the garbage that is not yet collected
)

// checkMemory refuses at once a file that the process would die of.
func (f genFlags) checkMemory(db *query.DB) error {
	entries, err := db.Entries(f.request.Tables)
	if err != nil {
		return err
	}
	need := min(int64(f.request.Count), f.request.Filter.Count(entries...)) * bytesPerCase
	if f.request.Uniform && !f.request.NoTwins {
		need /= 2 // one draw is distinct without a record of what is taken
	}
	if free := memory.Free(); free > 0 && need > free {
		return advised{
			fmt.Errorf("a file of %s needs about %s of memory, and %s is free", counted(f.request.Count, "case"), inBytes(need), inBytes(free)),
			"Use a smaller --count, and more --files with --out.",
		}
	}
	return nil
}

// generate passes on each file's cases, with its number.
func (f genFlags) generate(ctx context.Context, db *query.DB, write func(n int, cases []query.Case) error) error {
	n := 0
	for cases, err := range suite.Files(ctx, db, f.request, f.files) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if n++; f.sorted {
			suite.SortByDifficulty(cases)
		}
		if err := write(n, cases); err != nil {
			return err
		}
	}
	return nil
}

func (f genFlags) fillFolder(ctx context.Context, db *query.DB) error {
	err := deliver(f.force, func(d *delivery) error {
		return f.generate(ctx, db, func(n int, cases []query.Case) error {
			stem := filepath.Join(f.folder, strconv.Itoa(n))
			if err := d.add(stem+".in", func(w io.Writer) error { return report.WriteInput(w, cases) }); err != nil {
				return err
			}
			return d.add(stem+"."+f.extension, func(w io.Writer) error { return report.WriteAnswers(w, cases) })
		})
	})
	if err == nil {
		note(fmt.Sprintf("wrote %s of %s, with answers, in %s", counted(f.files, "input"), counted(f.request.Count, "case"), f.folder))
	}
	return err
}
