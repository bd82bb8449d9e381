package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/system/shell"
)

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "exitgrid",
		Short: `Exact answers for the puzzle of HDU 3034, "Board Game"`,
		Long: `Exitgrid holds the exact answer to every position of HDU 3034, "Board Game".

Numbered pieces on a square board slide one cell a move, may never share an
edge, and must leave through the exit (x), the smallest first. A position is
written as its rows: x2o/ooo/oo1. Its distance is the fewest moves that win,
or -1 if none do.

Exit codes: 0 done; 1 a check found a fault; 2 bad usage or input; 3 the
database cannot serve.`,
		Example: `  exitgrid query < cases.in          answer a judge file
  exitgrid explain x2o/ooo/oo1       see the best play
  exitgrid crosscheck -- ./solution  find a board that a solution gets wrong
  exitgrid serve                     explore in the browser`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Answer and play:", []*cobra.Command{a.queryCommand(), a.explainCommand(), a.replayCommand(), a.serveCommand()}},
		{"Test solutions:", []*cobra.Command{a.crosscheckCommand(), a.genCommand(), a.packageCommand(), a.solveCommand()}},
		{"Study the tables:", []*cobra.Command{a.statsCommand(), a.hardestCommand(), a.exportCommand()}},
		{"Make and prove them:", []*cobra.Command{a.buildCommand(), a.mergeCommand(), a.verifyCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	root.AddCommand(versionCommand())
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if err := cmd.ValidateRequiredFlags(); err != nil {
			return err
		}
		a.start()
		return nil
	}
	return root
}

// expandPatterns expands *.in where the shell has not. Quotes do not reach us there, so it
// goes by position: a command after -- stays as it is, and so does a flag's value, as in
// --allow-origin "*". Only --input takes many files.
func expandPatterns(root *cobra.Command, words []string) []string {
	cmd, _, _ := root.Find(words) // an unknown command is reported later
	expanded, isValue := []string{}, false
	for i, word := range words {
		switch {
		case isValue:
			expanded, isValue = append(expanded, word), false
		case word == "--" && cmd.Name() == "crosscheck":
			return append(expanded, words[i:]...)
		default:
			name, isFlag := strings.CutPrefix(word, "--")
			flag := cmd.Flags().Lookup(name)
			expanded = append(expanded, shell.Expand(word)...)
			isValue = isFlag && flag != nil && flag.NoOptDefVal == "" && name != "input"
		}
	}
	return expanded
}

// unknownTopic makes an error of "help x" and "completion x", which cobra lets pass.
func unknownTopic(cmd *cobra.Command) error {
	args := cmd.Flags().Args()
	if len(args) == 0 || cmd.Name() != "help" && cmd.Name() != "completion" {
		return nil
	}
	if _, _, err := cmd.Root().Find(args); err == nil && cmd.Name() == "help" {
		return nil
	}
	return fmt.Errorf("there is no %s for %q", cmd.Name(), args[0])
}
