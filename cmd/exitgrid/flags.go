package main

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// The flags that several commands have are defined once, here.

// A value is a flag that checks its text.
type value struct {
	kind, text string
	parse      func(text string) error
}

func (v *value) String() string { return v.text }

func (v *value) Type() string { return v.kind }

func (v *value) Set(text string) error {
	v.text = text
	return v.parse(text)
}

// parsed returns the value of a flag that parse reads into a variable. The text is its
// default; with none, the variable is left as it is.
func parsed[T any](into *T, kind, text string, parse func(string) (T, error)) *value {
	if text != "" {
		*into, _ = parse(text) // the defaults are valid
	}
	return &value{kind, text, func(text string) (err error) {
		*into, err = parse(text)
		return err
	}}
}

func anyText(text string) (string, error) { return text, nil }

// addValue adds a flag that takes anything but a file, so the shell offers none for it.
func addValue(cmd *cobra.Command, name, usage string, v *value) {
	cmd.Flags().Var(v, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.NoFileCompletions) // fails only for a flag that is not there
}

// addChoice adds a flag that takes one of some words, which the shell offers.
func addChoice(cmd *cobra.Command, into *string, name, usage string, words ...string) {
	cmd.Flags().Var(parsed(into, strings.Join(words, "|"), "", func(text string) (string, error) {
		if !slices.Contains(words, text) {
			return "", errors.New("it must be " + strings.Join(words, " or "))
		}
		return text, nil
	}), name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)) // the flag is there
}

func fileName(text string) (string, error) {
	if text == "" {
		return "", errors.New("it must name a file")
	}
	return text, nil
}

func (a *app) addDB(cmd *cobra.Command) {
	cmd.Flags().Var(parsed(&a.path, "FILE", "", fileName), "db", "the database (default $"+store.PathVariable+", else exitgrid/tables.db in your cache folder)")
}

func addSpan(cmd *cobra.Command, span *scope.Span, name, usage string, limits scope.Span) {
	addValue(cmd, name, usage, &value{kind: "N|A-B", parse: func(text string) (err error) {
		if *span, err = scope.ParseSpan(text, limits); err != nil && limits != scope.Distances {
			err = fmt.Errorf("%w (%s)", err, scope.Limits)
		}
		return err
	}})
}

// addScope adds --size and --pieces; each note says what its absence means.
func addScope(cmd *cobra.Command, chosen *scope.Scope, sizeNote, piecesNote string) {
	addSpan(cmd, &chosen.Size, "size", "the size of the board, from 2 to 8 ("+sizeNote+")", scope.Sizes)
	addSpan(cmd, &chosen.Pieces, "pieces", "the number of pieces, from 1 to 6, or 7 up to size 6 and 8 up to size 5 ("+piecesNote+")", scope.Pieces)
	checkFirst(cmd, func() error { return chosen.Check() })
}

// addCaseScope is addScope for a command whose answers may come from the guided
// search, which needs no table of its cases' own pieces.
func (a *app) addCaseScope(cmd *cobra.Command, chosen *scope.Scope) {
	addSpan(cmd, &chosen.Size, "size", "the size of the board, from 2 to 8 (default 2-6, or 4-6 for answers by search)", scope.Sizes)
	addSpan(cmd, &chosen.Pieces, "pieces", "the number of pieces: any that has tables, or up to 9 by search (default 1-4, or 5-9 by search)",
		scope.Span{Min: 1, Max: game.MaxOnBoard})
	addMaxMemory(cmd, &a.answers.MaxMemory, "the most memory for finding answers by search, all told (default 1GiB)")
}

// checkCaseScope checks the flags of addCaseScope. The words how say what asks for a search.
func checkCaseScope(cmd *cobra.Command, chosen scope.Scope, bySearch bool, how string) error {
	if err := chosen.Check(); err != nil && !bySearch {
		return report.Advise(err, "For up to 9 pieces on any size, use "+how+".")
	}
	return refuseUnless(bySearch, cmd, "needs "+how, "max-memory")
}

func addHeldScope(cmd *cobra.Command, chosen *scope.Scope) {
	addScope(cmd, chosen, "default all that are built", "default all that are built")
}

func addNumber(cmd *cobra.Command, n *int, name string, otherwise, most int, usage string) {
	addValue(cmd, name, usage, parsed(n, "N", strconv.Itoa(otherwise), func(text string) (int, error) { return scope.ParseNumber(text, most) }))
}

func addJobs(cmd *cobra.Command, jobs *int, usage string) {
	const most = 4096
	addNumber(cmd, jobs, "jobs", runtime.GOMAXPROCS(0), most, usage)
}

func addSeed(cmd *cobra.Command, seed *uint64) {
	addValue(cmd, "seed", "the same seed gives the same cases", parsed(seed, "N", "1", scope.ParseSeed))
}

func (a *app) addReadingMemory(cmd *cobra.Command) {
	addMaxMemory(cmd, &a.readingMemory, "the most memory to use; less is slower (default a quarter of what is free)")
}

// addMaxMemory adds a flag of bytes, which stays 0 unless it is given.
func addMaxMemory(cmd *cobra.Command, bytes *int64, usage string) {
	addValue(cmd, "max-memory", usage, parsed(bytes, "BYTES", "", scope.ParseBytes))
}

// addTime adds a flag of time. A bare number is seconds, as judges state them.
func addTime(cmd *cobra.Command, d *time.Duration, name string, otherwise time.Duration, usage string) {
	*d = otherwise
	addValue(cmd, name, usage, &value{kind: "TIME", text: otherwise.String(), parse: func(text string) (err error) {
		if strings.Trim(text, "0123456789.") == "" {
			text += "s"
		}
		if *d, err = time.ParseDuration(text); err != nil || *d < 0 {
			return errors.New("it must be a time, such as 500ms or 3s")
		}
		return nil
	}})
}

func addFolder(cmd *cobra.Command, folder *string, otherwise, usage string) {
	cmd.Flags().Var(parsed(folder, "DIR", otherwise, anyText), "out", usage)
	_ = cmd.MarkFlagDirname("out") // fails only for a flag that is not there
}

// addSearch adds the flags of a command that can search. The flags onlyGuided need --guided.
func (a *app) addSearch(cmd *cobra.Command, guidedUsage string, onlyGuided ...string) {
	a.addDB(cmd)
	cmd.Flags().BoolVar(&a.answers.Guided, "guided", false, guidedUsage)
	addMaxMemory(cmd, &a.answers.MaxMemory, "the most memory to take, all told; a search that needs more is an error (default 1GiB)")
	checkFirst(cmd, func() error { return refuseUnless(a.answers.Guided, cmd, "needs --guided", onlyGuided...) })
}

const oracleUsage = "answer by search with the tables as bounds, for more pieces than they hold"

// addFilter adds --distance, --detours and --unsolvable, of which one may be given.
func addFilter(cmd *cobra.Command, filter *query.Filter) {
	var distances, detours scope.Span
	addSpan(cmd, &distances, "distance", "only starts of this distance", scope.Distances)
	addSpan(cmd, &detours, "detours", "only starts with so many detours, which is what makes one hard", scope.Distances)
	unsolvable := cmd.Flags().Bool("unsolvable", false, "only starts that cannot be won")
	keepApart(cmd, "distance", "unsolvable", "detours")
	keepApart(cmd, "detours", "unsolvable")
	cmd.PreRun = func(*cobra.Command, []string) {
		switch {
		case *unsolvable:
			*filter = query.Only(query.ByDistance, game.Unsolvable)
		case cmd.Flags().Changed("distance"):
			*filter = distances.Filter(query.ByDistance)
		case cmd.Flags().Changed("detours"):
			*filter = detours.Filter(query.ByDetours)
		}
	}
}

// An exitFlag is --exit, which means something only beside one size.
type exitFlag struct {
	given bool
	cell  game.Cell
}

func (e *exitFlag) add(cmd *cobra.Command, usage string) {
	addValue(cmd, "exit", usage, &value{kind: "ROW,COL", parse: func(text string) (err error) {
		e.given = true
		e.cell, err = scope.ParseCell(text, game.MaxSize)
		return err
	}})
}

// tables returns those of a scope, and if the exit was given, only those that answer for it.
func (e *exitFlag) tables(chosen scope.Scope) ([]store.Table, error) {
	switch size := chosen.Size; {
	case !e.given:
		return chosen.All(), nil
	case size.Min == 0 || size.Min != size.Max:
		return nil, errors.New("--exit needs a single --size, as in --size 8 --exit 1,2")
	case !e.cell.On(size.Min):
		return nil, fmt.Errorf("--exit %v is off the %d×%d board", e.cell, size.Min, size.Min)
	}
	return slices.DeleteFunc(chosen.All(), func(t store.Table) bool { return t != store.TableFor(t.Size, t.Pieces, e.cell) }), nil
}

// noArguments is cobra.NoArgs with a message that does not speak of commands.
func noArguments(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return nil
	case cmd.Flags().Lookup("db") != nil:
		return fmt.Errorf("%s takes no arguments, such as %q; a database is named with --db", cmd.Name(), args[0])
	}
	return fmt.Errorf("%s takes no arguments, such as %q", cmd.Name(), args[0])
}

// refuseUnless refuses the first of some flags that is given, if they would do nothing.
func refuseUnless(allowed bool, cmd *cobra.Command, why string, names ...string) error {
	if i := slices.IndexFunc(names, cmd.Flags().Changed); i >= 0 && !allowed {
		return fmt.Errorf("--%s %s", names[i], why)
	}
	return nil
}

// keepApart refuses a flag beside any of some others.
func keepApart(cmd *cobra.Command, name string, others ...string) {
	checkFirst(cmd, func() error {
		if i := slices.IndexFunc(others, cmd.Flags().Changed); i >= 0 && cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s cannot be used with --%s", name, others[i])
		}
		return nil
	})
}

// checkFirst adds a check of a command's flags, to be made before that of its arguments.
func checkFirst(cmd *cobra.Command, check func() error) {
	checkArguments := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if err := check(); err != nil || checkArguments == nil {
			return err
		}
		return checkArguments(cmd, args)
	}
}

// atLeast is cobra.MinimumNArgs with a message that says what is wanted.
func atLeast(n int, wanted string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < n {
			return errors.New(wanted)
		}
		return nil
	}
}
