package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// takeArguments finds the solution among the arguments.
func (f *crosscheckFlags) takeArguments(cmd *cobra.Command, args []string) error {
	beforeDash := cmd.ArgsLenAtDash()
	// The shell makes several arguments of --input tests/*.in.
	for len(f.inputs) > 0 && len(args) > 0 && beforeDash != 0 && isInputName(args[0]) {
		f.inputs, args, beforeDash = append(f.inputs, args[0]), args[1:], beforeDash-1
	}
	f.command, f.isSource = args, len(args) == 1 && beforeDash < 0 && source.Is(args[0])
	switch {
	case len(args) > 0 && beforeDash > 0 || len(args) == 0 && beforeDash == 0:
		return errors.New("the command goes after --, as in: exitgrid crosscheck -- ./solution")
	case f.sanitize && !f.isSource:
		return errors.New("--sanitize needs a C or C++ source, as in: exitgrid crosscheck --sanitize solution.cpp")
	case f.guided && len(args) > 0:
		return errors.New("--guided checks exitgrid's own search, and takes no solution")
	case f.raw && len(f.inputs) == 0:
		return errors.New("--raw needs --input, the file to pass as it is")
	}
	return nil
}

// solution returns what is to be judged, and how to remove what was made for it.
func (f crosscheckFlags) solution(ctx context.Context, db *query.DB) (_ crosscheck.Solution, remove func(), _ error) {
	switch {
	case len(f.command) == 0:
		return crosscheck.BuiltIn(func(pieces int) *solver.Solver {
			s := &solver.Solver{MaxMemory: f.memory}
			if f.guided {
				s.Bound = guided.Bound(db, min(pieces-1, guided.Pieces), 0)
			}
			return s
		}, f.moves, f.timeout), func() {}, nil
	case !f.isSource:
		return crosscheck.Program(f.command, f.timeout, f.memory), func() {}, nil
	}
	folder, err := os.MkdirTemp("", "exitgrid-")
	if err != nil {
		return nil, nil, err
	}
	remove = func() { os.RemoveAll(folder) }
	command, warnings, err := source.Compile(ctx, f.command[0], folder, f.sanitize)
	if err != nil {
		remove()
		return nil, nil, err
	}
	if warnings != "" {
		showNote(warnings)
	}
	return crosscheck.Program(command, f.timeout, f.memory), remove, nil
}

func howToStart(program string) string {
	switch _, err := os.Stat(program); {
	case err != nil && strings.Contains(program, " "):
		return "There is no shell: give the program and its arguments as separate words, without quotes."
	case err != nil:
		return "Check its name, as in: exitgrid crosscheck -- ./solution"
	case source.Is(program):
		return "A source goes by itself, with no --, as in: exitgrid crosscheck " + database.ShellWord(program)
	case filepath.Ext(program) == "" && filepath.Base(program) == program:
		return "For a program in this folder, write ./" + program
	}
	return "Compile a source file first, or name its interpreter, as in: -- ruby solution.rb"
}

// deeperCommand returns the command that tries more than this one did, if any does.
func (f crosscheckFlags) deeperCommand(cmd *cobra.Command, triedAll bool) string {
	words, dropped := []string{"exitgrid", "crosscheck"}, []string{"cases", "time", "all", "input", "raw", "keep-going"}
	if triedAll {
		// Only the contest's own tables are left to try, if they were not all chosen.
		chosen := f.chosen.All()
		if f.guided || !slices.ContainsFunc(scope.Scope{}.All(), func(t store.Table) bool { return !slices.Contains(chosen, t) }) {
			return ""
		}
		dropped = append(dropped, "size", "pieces")
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch text := flag.Value.String(); {
		case slices.Contains(dropped, flag.Name):
		case flag.NoOptDefVal == "":
			words = append(words, "--"+flag.Name, database.ShellWord(text))
		case text == flag.NoOptDefVal:
			words = append(words, "--"+flag.Name)
		}
	})
	words = append(words, "--time", fmt.Sprintf("%dm", max(2, 10*f.more/time.Minute)))
	if len(f.command) > 0 && !f.isSource {
		words = append(words, "--")
	}
	for _, word := range f.command {
		words = append(words, database.ShellWord(word))
	}
	return strings.Join(words, " ")
}
