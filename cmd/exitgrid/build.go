package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
)

const compactUsage = "make the whole database about a sixth of the size, and slower to read"

func (a *app) buildCommand() *cobra.Command {
	var (
		options        builder.Options
		chosen         scope.Scope
		exit           exitFlag
		dryRun, asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Compute tables and add them to the database",
		Long: `Compute tables by reverse search from the won state, and add them to the
database. Each table is built from the one with a piece fewer, so --pieces M
builds 1 to M. Tables that are there are skipped, and damaged ones rebuilt. A
file whose structure is damaged is kept beside the new one, as FILE.damaged.

The database is replaced only when the build is complete. After an interruption,
the same command goes on from the tables that were finished.`,
		Example: `  exitgrid build                                  the contest's tables
  exitgrid build --size 2-8 --pieces 5
  exitgrid build --size 8 --pieces 6 --dry-run    what would that take?
  exitgrid build --size 8 --pieces 5 --exit 1,2 --db part.db`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			tables, err := exit.tables(chosen)
			if err != nil {
				return err
			}
			path, err := a.tables.PathToWrite()
			if err != nil {
				return err
			}
			options.Tables, options.SetAside, options.Note = tables, a.tables.IsDefault, stderr.Note
			if dryRun {
				return showPlan(cmd.Context(), path, options, asJSON)
			}
			return build(interruptible(cmd), path, options, asJSON)
		},
	}
	a.addDB(cmd)
	addScope(cmd, &chosen, "default 2-6", "default 4")
	exit.add(cmd, "build only the class of this exit; needs a single --size")
	addJobs(cmd, &options.Jobs, "how many threads to use")
	addMaxMemory(cmd, &options.MaxMemory, "the most memory to use; a larger table streams through the side folder (default 90% of what is free)")
	cmd.Flags().BoolVar(&options.Compact, "compact", false, compactUsage)
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "print the tables, positions, memory and disk, and build nothing")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary as JSON")
	return cmd
}

func build(ctx context.Context, path string, options builder.Options, asJSON bool) error {
	began, bar := time.Now(), stderr.Progress("building", "position")
	options.Progress = func(p builder.Progress) { bar.Update(p.Table, p.Done, p.Total) }
	s, err := builder.Build(ctx, path, options)
	stderr.ClearStatus()
	if errors.Is(err, context.Canceled) {
		stderr.Note("the finished tables are saved; run the same command to go on")
	}
	if err != nil {
		return err
	}
	seconds := time.Since(began).Round(100 * time.Microsecond).Seconds()
	if asJSON {
		return showJSON(struct {
			Built     int     `json:"built"`
			Skipped   int     `json:"skipped"`
			Positions int64   `json:"positions"`
			Bytes     int64   `json:"bytes"`
			Seconds   float64 `json:"seconds"`
		}{s.Built, s.Skipped, s.Positions, s.Bytes, seconds})
	}
	return show(fmt.Sprintf("%s: built %s, skipped %d; %s, %s, %.3f seconds\n",
		report.Printable(path), report.Count(s.Built, "table"), s.Skipped, report.Count(s.Positions, "position"), report.Count(s.Bytes, "byte"), seconds))
}
