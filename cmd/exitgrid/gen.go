package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
)

type genFlags struct {
	request    suite.Request
	chosen     scope.Scope
	distances  scope.Span
	unsolvable bool
	folder     string
	files      int
	extension  string
	force      bool
}

func (a *app) genCommand() *cobra.Command {
	var f genFlags
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Write test data that wrong solutions fail",
		Long: `Write a judge file of distinct, shuffled cases, as strong as their count allows:
the longest starts, unsolvable ones, every number of detours, starts that hinge
on each fine point of the rules, every size and number of pieces, and every
exit cell. The same flags and seed always give the same file.`,
		Example: `  exitgrid gen --seed 7 > cases.in
  exitgrid gen --out tests --files 10               1.in, 1.ans, ... 10.ans
  exitgrid gen --size 6 --pieces 4 --distance 30-34 --count 50
  exitgrid gen --size 6 --pieces 4 --uniform --count 1000000`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			for _, name := range []string{"files", "answer-ext", "force"} {
				if f.folder == "" && cmd.Flags().Changed(name) {
					return fmt.Errorf("--%s needs --out, the folder to write in", name)
				}
			}
			f.request.Tables = f.chosen.All()
			if f.unsolvable {
				f.request.Filter = query.Only(query.ByDistance, game.Unsolvable)
			} else if cmd.Flags().Changed("distance") {
				f.request.Filter = f.distances.Filter(query.ByDistance)
			}
			db, err := a.database().Sound(cmd.Context(), f.request.Tables)
			if err == nil {
				err = f.generate(cmd.Context(), db)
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
	addSpan(cmd, &f.distances, "distance", "only starts of this distance", scope.Distances)
	flags := cmd.Flags()
	flags.BoolVar(&f.unsolvable, "unsolvable", false, "only starts that cannot be won")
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
	keepApart(cmd, "distance", "unsolvable")
	return cmd
}

// maxCases bounds the cases that are held in memory to be kept distinct.
const maxCases = 10_000_000

func (f genFlags) generate(ctx context.Context, db *query.DB) error {
	// The first file is the one that stdout would get; the seed gives the others' seeds.
	seeds := suite.Seeded(f.request.Seed)
	files := map[string][]byte{}
	for n := 1; n <= f.files; n, f.request.Seed = n+1, seeds.Uint64() {
		cases, err := suite.Choose(ctx, db, f.request)
		if err != nil {
			return err
		}
		input, answers, err := report.JudgeFiles(cases)
		if err != nil {
			return err
		}
		if f.folder == "" {
			return show(string(input))
		}
		stem := filepath.Join(f.folder, strconv.Itoa(n))
		files[stem+".in"], files[stem+"."+f.extension] = input, answers
	}
	if path := inTheWay(files); path != "" && !f.force {
		return fmt.Errorf("%s is there with other contents, so nothing was written; use --force or another --out", path)
	}
	if err := writeFiles(files); err != nil {
		return err
	}
	note(fmt.Sprintf("wrote %s of %s, with answers, in %s", counted(f.files, "input"), counted(f.request.Count, "case"), f.folder))
	return nil
}
