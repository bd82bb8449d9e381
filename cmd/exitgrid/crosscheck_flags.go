package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/judge/class"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/internal/system/shell"
	"github.com/exitgrid/exitgrid/store"
)

// crosscheckFlags are what a crosscheck command line asks for.
type crosscheckFlags struct {
	crosscheck.Options
	json, csv bool
	folder    string

	// The words name the solution: a source, a class, or else a command.
	words             []string
	isSource, isClass bool
	class             class.Class
}

func addTrust(cmd *cobra.Command, trusted *bool) {
	cmd.Flags().BoolVar(trusted, "trust", false, "do not confine sources: they then run with your own rights")
}

func parseMemoryLimit(text string) (int64, error) {
	if text == "0" {
		return crosscheck.NoMemoryLimit, nil
	}
	return scope.ParseJudgeBytes(text)
}

func (f *crosscheckFlags) addInput(name string) error {
	if name == "" {
		return errors.New("it must name a file or a folder")
	}
	f.Inputs = append(f.Inputs, name)
	return nil
}

// takeArguments finds the solution among the arguments.
func (f *crosscheckFlags) takeArguments(cmd *cobra.Command, args []string) error {
	beforeDash := cmd.ArgsLenAtDash()
	// The shell makes several arguments of --input tests/*.in.
	for len(f.Inputs) > 0 && len(args) > 0 && beforeDash != 0 && crosscheck.IsInputName(args[0]) {
		f.Inputs, args, beforeDash = append(f.Inputs, args[0]), args[1:], beforeDash-1
	}
	f.words, f.isSource = args, len(args) == 1 && beforeDash < 0 && source.Is(args[0])
	f.isClass = f.isSource && f.csv || beforeDash < 0 && class.IsNamedBy(args)
	switch {
	case len(args) > 0 && beforeDash > 0 || len(args) == 0 && beforeDash == 0:
		return errors.New("the command goes after --, as in: exitgrid crosscheck -- ./solution")
	case f.Compile.Sanitize && !f.isSource && !f.isClass:
		return errors.New("--sanitize needs a C or C++ source, as in: exitgrid crosscheck --sanitize solution.cpp")
	case len(f.Compile.Flags) > 0 && !f.isSource && !f.isClass:
		return errors.New("--compile-flags needs a source, as in: exitgrid crosscheck --compile-flags -DWIDE=long solution.cpp")
	case f.Compile.Trusted && !f.isSource && !f.isClass:
		return errors.New("--trust needs a source or a class; a command is never confined")
	case f.csv && !f.isClass:
		return errors.New("--csv needs sources or a folder of them, as in: exitgrid crosscheck --csv class")
	case f.Guided && len(args) > 0 && f.All:
		return errors.New("--all tries whole tables, so it cannot be used with --guided and a solution")
	case f.Raw && len(f.Inputs) == 0:
		return errors.New("--raw needs --input, the file to pass as it is")
	}
	return nil
}

// check refuses the values that no run can use.
func (f *crosscheckFlags) check(cmd *cobra.Command) error {
	switch {
	case f.Timeout == 0:
		return errors.New("--timeout must be more than 0")
	case f.Memory > 0 && f.Memory < 1<<16:
		return fmt.Errorf("--memory is only %d bytes; give a unit, as in 32MiB", f.Memory)
	case f.isClass && cmd.Flags().Changed("time") && f.MoreTime > 0:
		return errors.New("--time cannot be used with a class, whose sources all get the same cases; give more with --cases")
	}
	return checkCaseScope(cmd, f.Scope, f.Guided && len(f.words) > 0, "--guided with a solution")
}

// readSolution reads the source or the class that the words name.
func (f *crosscheckFlags) readSolution() (err error) {
	switch {
	case f.isSource:
		lone, err := source.Lone(f.words[0])
		if f.Source = &lone; f.isClass {
			f.class = class.Lone(lone)
		}
		return err
	case f.isClass:
		if f.class, err = class.Read(f.words); err != nil {
			return err
		}
		f.Source = &f.class[0].Program // the cases are chosen as for any one of them
		return f.class.Refusal(f.Compile)
	}
	f.Command = f.words
	return nil
}

// setDefaults sets the defaults that depend on the kind of run.
func (f *crosscheckFlags) setDefaults(given func(flag string) bool) {
	switch {
	case given("cases"):
	case f.BySearch():
		f.Cases = crosscheck.ClimbedCases
	case f.isClass:
		f.Cases = class.Cases
	}
	if f.isClass && !given("shrink-time") {
		f.ShrinkTime = class.ShrinkTime
	}
	if len(f.words) == 0 && !given("timeout") {
		f.Timeout = 0
	}
	onlyAsked := f.All || len(f.Inputs) > 0 || (given("cases") || f.BySearch()) && !given("time")
	if f.Hunt = !onlyAsked && f.MoreTime > 0 && len(f.words) > 0; f.isClass || onlyAsked {
		f.MoreTime = 0
	}
}

// deeperCommand returns the command that tries more than this one did, if any does.
func (f *crosscheckFlags) deeperCommand(cmd *cobra.Command, triedAll bool) string {
	dropped := []string{"cases", "time", "all", "input", "raw", "keep-going"}
	if triedAll {
		// Only the contest's own tables are left to try, if they were not all chosen.
		chosen := f.Scope.All()
		if f.Guided || !slices.ContainsFunc(scope.Scope{}.All(), func(t store.Table) bool { return !slices.Contains(chosen, t) }) {
			return ""
		}
		dropped = append(dropped, "size", "pieces")
	}
	words := []string{f.invocation(cmd, dropped...), "--time", fmt.Sprintf("%dm", max(2, 10*f.MoreTime/time.Minute))}
	if len(f.Command) > 0 {
		words = append(words, "--")
	}
	for _, word := range f.words {
		words = append(words, shell.Quote(word))
	}
	return strings.Join(words, " ")
}

// invocation returns the command with the flags that it was given, but for some.
func (f *crosscheckFlags) invocation(cmd *cobra.Command, dropped ...string) string {
	words := []string{cmd.CommandPath()}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch text := flag.Value.String(); {
		case slices.Contains(dropped, flag.Name):
		case flag.Name == "input":
			for _, name := range f.Inputs {
				words = append(words, "--input", shell.Quote(name))
			}
		case flag.NoOptDefVal == "":
			words = append(words, "--"+flag.Name, shell.Quote(text))
		case text == flag.NoOptDefVal:
			words = append(words, "--"+flag.Name)
		}
	})
	return strings.Join(words, " ")
}
