package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

type lookups struct {
	answers
	tables    *database.Handle
	maxMemory int64
	distances []int
}

func (a *app) queryCommand() *cobra.Command {
	var l lookups
	cmd := &cobra.Command{
		Use:   "query [FILE|-|POSITION]...",
		Short: "Answer cases by lookup",
		Long:  "Answer cases by looking them up in the tables. It never searches.\n\n" + answersHelp,
		Example: `  exitgrid query < cases.in
  exitgrid query --moves x2o/ooo/oo1
  exitgrid query --strict cases.in
  exitgrid query --strict --size 2-8 --pieces 1-6 --cases 1000 harder.in`,
		RunE: func(cmd *cobra.Command, args []string) error {
			l.tables = a.database()
			for b := range readAhead(args, l.input) {
				failed := l.answer(cmd.Context(), b.positions)
				if err := cmp.Or(l.flush(), failed, b.err); err != nil {
					return err
				}
				if b.note != "" {
					showNote(b.note)
				}
			}
			_, err := l.tables.Open(cmd.Context()) // with no case, a missing database is still an error
			return err
		},
	}
	a.addDB(cmd)
	l.addFlags(cmd)
	addMaxMemory(cmd, &l.maxMemory, cacheUsage)
	return cmd
}

// answer adds the answers of some positions, up to the first that has none.
func (l *lookups) answer(ctx context.Context, positions []game.Position) error {
	// Use mends only so often, so it is begun again after any progress.
	for len(positions) > 0 {
		err := l.tables.Use(ctx, func(db *query.DB) error {
			db.SetMaxMemory(l.maxMemory)
			n, err := l.answerFrom(db, positions)
			if positions = positions[n:]; n > 0 {
				return nil
			}
			return err
		})
		if err != nil {
			return orSearch(l.tables, err, positions[0], "run exitgrid solve --guided")
		}
	}
	return nil
}

func (l *lookups) answerFrom(db *query.DB, positions []game.Position) (answered int, err error) {
	if l.moves {
		for i, p := range positions {
			distance, line, err := db.Line(p)
			if err != nil {
				return i, err
			}
			l.add(p, distance, line)
		}
		return len(positions), nil
	}
	l.distances = slices.Grow(l.distances[:0], len(positions))[:len(positions)]
	answered, err = db.Distances(positions, l.distances)
	for i, distance := range l.distances[:answered] {
		l.add(positions[i], distance, nil)
	}
	return answered, err
}

// orSearch says which table a lookup needed, which a missing database cannot. Where a
// search would do without that table, it also says how to ask for one.
func orSearch(tables *database.Handle, err error, p game.Position, how string) error {
	if err == nil || p.Won() {
		return err
	}
	err = scope.Wanting(err, store.TableFor(p.Size(), p.Pieces(), p.Exit()))
	switch {
	case !errors.Is(err, store.ErrNoTable) && !errors.Is(err, store.ErrMissing), p.Pieces() <= guided.Pieces:
		return err
	case p.Pieces() > store.MostPieces(p.Size()):
		return advised{err, "No table holds so many pieces. For the exact answer by search, " + how + "."}
	}
	return advised{err, tables.Advice(err) + "\nOr, for the exact answer by search, " + how + "."}
}
