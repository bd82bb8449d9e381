package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/internal/app/report"
)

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

// planJSON returns what a build would take, as a value to marshal.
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

// planText returns what a build would take, as a report.
func planText(plan builder.Plan) string {
	var text strings.Builder
	if len(plan.Tables) > 0 {
		rows := []string{"size\tpieces\texit\tpositions\t"}
		for _, t := range plan.Tables {
			rows = append(rows, fmt.Sprintf("%d\t%d\t%v\t%s\t", t.Size, t.Pieces, t.Exit, humanize.Comma(t.Positions)))
		}
		text.WriteString(report.Align(rows) + "\n")
	}
	fmt.Fprintf(&text, "tables:    %d to build, %d skipped\n", len(plan.Tables), plan.Skipped)
	fmt.Fprintf(&text, "positions: %s\n", humanize.Comma(plan.Positions))
	fmt.Fprintf(&text, "memory:    at most %s, of %s allowed\n", report.Bytes(plan.Memory), report.Bytes(plan.MaxMemory))
	fmt.Fprintf(&text, "disk:      about %s when done, and up to %s with the side files while building\n", report.Bytes(plan.Bytes), report.Bytes(plan.Disk))
	if plan.Streamed > 0 {
		fmt.Fprintf(&text, "streamed:  up to %s of that, for a table that does not fit in memory\n", report.Bytes(plan.Streamed))
	}
	return text.String()
}
