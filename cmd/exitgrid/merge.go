package main

import (
	"fmt"
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/store"
)

func (a *app) mergeCommand() *cobra.Command {
	var options store.UpdateOptions
	cmd := &cobra.Command{
		Use:   "merge PART...",
		Short: "Join databases that were built apart",
		Long: `Check each part and add its tables to the database, which keeps those that it
has. If two have other digests for a table, nothing is written and the exit code
is 1. Digests are taken on trust: verify holds them to the distances. Parts made
by one version give the same bytes as one build of all the tables. The database
keeps its coding, and a new one is compact if every part is.`,
		Example: `  parallel exitgrid build --size 7 --exit {} --db part-{#}.db ::: 1,1 1,2 1,3
  exitgrid merge --db tables.db part-*.db
  exitgrid merge --compact --db small.db tables.db`,
		Args: atLeast(1, "name the parts to merge"),
		RunE: func(cmd *cobra.Command, parts []string) error {
			path, err := a.tables.PathToWrite()
			if err != nil {
				return err
			}
			options.Wait = func() time.Duration {
				stderr.Note("waiting for another build of " + path)
				return math.MaxInt64
			}
			added, bytes, err := store.Merge(interruptible(cmd), path, parts, options)
			if err != nil {
				return err
			}
			return show(fmt.Sprintf("%s: added %s from %s; %s\n", report.Printable(path), report.Count(added, "table"), report.Count(len(parts), "part"), report.Count(bytes, "byte")))
		},
	}
	a.addDB(cmd)
	cmd.Flags().BoolVar(&options.Compact, "compact", false, compactUsage)
	return cmd
}
