package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/store"
)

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
builds 1 to M. Tables that are there are skipped, and damaged ones rebuilt.

The database is replaced only when the build is complete. After an interruption,
the same command goes on from the tables that were finished.`,
		Example: `  exitgrid build                                  the contest's tables
  exitgrid build --size 2-8 --pieces 5
  exitgrid build --size 8 --pieces 6 --dry-run    what would that take?
  exitgrid build --size 8 --pieces 5 --exit 1,2 --db part.db`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := exit.check(chosen.Size); err != nil {
				return err
			}
			path, err := a.pathToWrite()
			if err != nil {
				return err
			}
			options.Tables = exit.narrow(chosen.All())
			options.SetAside, options.Note = a.database().IsDefault, note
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
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "print the tables, positions, memory and disk, and build nothing")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary as JSON")
	return cmd
}

func (a *app) pathToWrite() (string, error) {
	if path := a.database().Path; path != "" {
		return path, nil
	}
	return "", advised{&store.Error{Path: "the default database", Reason: store.ErrUnwritable, Cause: errors.New("there is no cache folder")}, "Name a file with --db."}
}

func memoryAdvice(short *builder.MemoryError) string {
	more := "Raise --max-memory, free some memory"
	if most := memory.Addressable(); most != 0 && most < short.Needed {
		more = "Raise ulimit -v (or -d), of which the program takes a large part just to start"
	}
	if short.Table == (store.Table{}) {
		return "The database is as it was. " + more + ", and run the command again."
	}
	return "The database is as it was. " + more + ", or choose a smaller --size or --pieces."
}

func build(ctx context.Context, path string, options builder.Options, asJSON bool) error {
	began, bar := time.Now(), newProgress("building", "position")
	options.Progress = func(p builder.Progress) { bar.update(p.Table, p.Done, p.Total) }
	s, err := builder.Build(ctx, path, options)
	bar.end()
	if errors.Is(err, context.Canceled) {
		note("the finished tables are saved; run the same command to go on")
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
		printable(path), counted(s.Built, "table"), s.Skipped, counted(s.Positions, "position"), counted(s.Bytes, "byte"), seconds))
}

func showPlan(ctx context.Context, path string, options builder.Options, asJSON bool) error {
	plan, refusal := builder.DryRun(ctx, path, options)
	if refusal != nil && plan.MaxMemory == 0 {
		return refusal // there is no plan
	}
	var err error
	if asJSON {
		err = showJSON(planJSON(plan))
	} else {
		err = show(planText(plan))
	}
	return cmp.Or(err, plan.Check(), refusal)
}

func planJSON(plan builder.Plan) any {
	tables := make([]map[string]int64, len(plan.Tables))
	for i, t := range plan.Tables {
		tables[i] = map[string]int64{
			"size": int64(t.Size), "pieces": int64(t.Pieces), "positions": t.Positions,
			"exit_row": int64(t.Exit.Row()), "exit_col": int64(t.Exit.Column()),
		}
	}
	return map[string]any{
		"tables": tables, "skipped": plan.Skipped, "positions": plan.Positions,
		"memory": plan.Memory, "max_memory": plan.MaxMemory, "bytes": plan.Bytes, "disk": plan.Disk, "streamed": plan.Streamed,
	}
}

func planText(plan builder.Plan) string {
	var text strings.Builder
	if len(plan.Tables) > 0 {
		rows := []string{"size\tpieces\texit\tpositions\t"}
		for _, t := range plan.Tables {
			rows = append(rows, fmt.Sprintf("%d\t%d\t%v\t%s\t", t.Size, t.Pieces, t.Exit, humanize.Comma(t.Positions)))
		}
		text.WriteString(columns(rows) + "\n")
	}
	fmt.Fprintf(&text, "tables:    %d to build, %d skipped\n", len(plan.Tables), plan.Skipped)
	fmt.Fprintf(&text, "positions: %s\n", humanize.Comma(plan.Positions))
	fmt.Fprintf(&text, "memory:    at most %s, of %s allowed\n", inBytes(plan.Memory), inBytes(plan.MaxMemory))
	fmt.Fprintf(&text, "disk:      about %s when done, and up to %s with the side files while building\n", inBytes(plan.Bytes), inBytes(plan.Disk))
	if plan.Streamed > 0 {
		fmt.Fprintf(&text, "streamed:  up to %s of that, for a table that does not fit in memory\n", inBytes(plan.Streamed))
	}
	return text.String()
}
