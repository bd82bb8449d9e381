package main

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/store"
)

// The flags that several commands have are defined once, here.

// A value is a flag that checks its text.
type value struct {
	kind, text string
	parse      func(text string) error
}

func (v *value) String() string { return v.text }
func (v *value) Type() string   { return v.kind }

func (v *value) Set(text string) error {
	v.text = text
	return v.parse(text)
}

// addValue adds a flag that takes anything but a file, so the shell offers none for it.
func addValue(cmd *cobra.Command, name, usage string, v *value) {
	cmd.Flags().Var(v, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.NoFileCompletions) // fails only for a flag that is not there
}

func (a *app) addDB(cmd *cobra.Command) {
	cmd.Flags().Var(&value{kind: "FILE", parse: func(text string) error {
		if a.path = text; text == "" {
			return errors.New("it must name a file")
		}
		return nil
	}}, "db", "the database (default $"+database.Variable+", else exitgrid/tables.db in your cache folder)")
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

func addContestScope(cmd *cobra.Command, chosen *scope.Scope) {
	addScope(cmd, chosen, "default 2-6", "default 1-4")
}

func addHeldScope(cmd *cobra.Command, chosen *scope.Scope) {
	addScope(cmd, chosen, "default all that are built", "default all that are built")
}

func addNumber(cmd *cobra.Command, n *int, name string, otherwise, most int, usage string) {
	*n = otherwise
	addValue(cmd, name, usage, &value{kind: "N", text: strconv.Itoa(otherwise), parse: func(text string) (err error) {
		if *n, err = strconv.Atoi(text); err != nil || *n < 1 || *n > most {
			return fmt.Errorf("it must be a number from 1 to %d", most)
		}
		return nil
	}})
}

func addJobs(cmd *cobra.Command, jobs *int, usage string) {
	const most = 4096
	addNumber(cmd, jobs, "jobs", runtime.GOMAXPROCS(0), most, usage)
}

func addSeed(cmd *cobra.Command, seed *uint64) {
	*seed = 1
	addValue(cmd, "seed", "the same seed gives the same cases", &value{kind: "N", text: "1", parse: func(text string) (err error) {
		if *seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return errors.New("it must be a whole number, 0 or more")
		}
		return nil
	}})
}

// cacheUsage is that of --max-memory where it bounds only what is kept of the tables.
const cacheUsage = "the most memory to fill with tables; less is slower (default a quarter of what is free)"

// addMaxMemory adds a flag of bytes, which stays 0 unless it is given.
func addMaxMemory(cmd *cobra.Command, bytes *int64, usage string) {
	addValue(cmd, "max-memory", usage, &value{kind: "BYTES", parse: func(text string) error {
		// One comma may be a decimal mark, which ParseBytes would drop.
		if strings.Contains(text, ",") && !groupedInThousands(text) {
			return errors.New("a comma is ambiguous here; write it as in 1.5GiB or 1500MiB")
		}
		n, err := humanize.ParseBytes(text)
		if *bytes = int64(n); err != nil || n == 0 || n > math.MaxInt64 {
			return errors.New("it must be an amount of memory, such as 512MiB or 4GiB")
		}
		return nil
	}})
}

// groupedInThousands reports whether a number's commas can only be as in 1,000,000.
func groupedInThousands(text string) bool {
	return regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3}){2,}[^\d,]*$`).MatchString(text)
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
	*folder = otherwise
	cmd.Flags().Var(&value{kind: "DIR", text: otherwise, parse: func(text string) error {
		*folder = text
		return nil
	}}, "out", usage)
	_ = cmd.MarkFlagDirname("out") // as in addValue
}

// An exitFlag is --exit, which means something only beside one size.
type exitFlag struct {
	given bool
	cell  game.Cell
}

func (e *exitFlag) add(cmd *cobra.Command, usage string) {
	addValue(cmd, "exit", usage, &value{kind: "ROW,COL", parse: func(text string) error {
		rowText, columnText, _ := strings.Cut(text, ",")
		row, errRow := strconv.Atoi(strings.TrimSpace(rowText))
		column, errColumn := strconv.Atoi(strings.TrimSpace(columnText))
		if e.given, e.cell = true, game.At(row, column); errRow != nil || errColumn != nil || !e.cell.On(game.MaxSize) {
			return errors.New("it must be a row and a column of the board, counted from 1, such as 1,2")
		}
		return nil
	}})
}

func (e *exitFlag) check(size scope.Span) error {
	switch {
	case !e.given:
		return nil
	case size.Min == 0 || size.Min != size.Max:
		return errors.New("--exit needs a single --size, as in --size 8 --exit 1,2")
	case !e.cell.On(size.Min):
		return fmt.Errorf("--exit %v is off the %d×%d board", e.cell, size.Min, size.Min)
	}
	return nil
}

// narrow keeps the tables that answer for the exit, if one was given.
func (e *exitFlag) narrow(tables []store.Table) []store.Table {
	return slices.DeleteFunc(tables, func(t store.Table) bool { return e.given && t != store.TableFor(t.Size, t.Pieces, e.cell) })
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
