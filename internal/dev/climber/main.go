// Climber looks for the nine-piece boards that the guided search finds hardest. It changes
// a start a little, and keeps the change unless the search then expands fewer positions.
// It prints the end of each climb, as data/answers/hard.tsv has them, with their figures.
package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
)

func main() {
	path := flag.String("db", "five.db", "a database with the tables of five pieces for sizes 6 to 8")
	seed := flag.Uint64("seed", 1, "fixes the boards")
	climbs := flag.Int("climbs", 6, "how many, on sizes 6, 7 and 8 in turn")
	work := flag.Int64("work", 20_000_000, "the positions that each climb expands before it ends")
	flag.Parse()
	if err := run(*path, rand.New(rand.NewPCG(*seed, 0)), *climbs, *work); err != nil {
		fmt.Fprintln(os.Stderr, "climber:", err)
		os.Exit(1)
	}
}

func run(path string, r *rand.Rand, climbs int, work int64) error {
	db, err := query.Open(path)
	if err != nil {
		return err
	}
	defer db.Close()
	s := &solver.Solver{Bound: guided.Bound(db, guided.Pieces, 0)}
	fmt.Println("position\tdistance\texpanded\tseconds")
	for i := range climbs {
		shape := starts.Shape{Size: 6 + i%3, Pieces: game.MaxOnBoard}
		hill := starts.NewClimb(r, func() game.Position { return shape.Knotted(r) }, -1)
		var most solver.Stats
		for left := work; left > 0; left -= 1 + s.Stats().Expanded {
			p := hill.Next()
			if _, err := s.Distance(context.Background(), p); err != nil {
				return err
			}
			if hill.Offer(p, int(s.Stats().Expanded)) {
				most = s.Stats()
			}
		}
		fmt.Printf("%v\t%d\t%d\t%.2f\n", hill.At, most.LowerBound, most.Expanded, most.Elapsed.Seconds())
	}
	return nil
}
