package main

import (
	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
)

// filterFlags are --distance, --detours and --unsolvable, of which one may be given.
type filterFlags struct {
	distances, detours scope.Span
	unsolvable         bool
}

func (f *filterFlags) add(cmd *cobra.Command) {
	addSpan(cmd, &f.distances, "distance", "only starts of this distance", scope.Distances)
	addSpan(cmd, &f.detours, "detours", "only starts with so many detours, which is what makes one hard", scope.Distances)
	cmd.Flags().BoolVar(&f.unsolvable, "unsolvable", false, "only starts that cannot be won")
	keepApart(cmd, "distance", "unsolvable", "detours")
	keepApart(cmd, "detours", "unsolvable")
}

func (f *filterFlags) filter(cmd *cobra.Command) query.Filter {
	switch {
	case f.unsolvable:
		return query.Only(query.ByDistance, game.Unsolvable)
	case cmd.Flags().Changed("distance"):
		return f.distances.Filter(query.ByDistance)
	case cmd.Flags().Changed("detours"):
		return f.detours.Filter(query.ByDetours)
	}
	return query.Filter{}
}
