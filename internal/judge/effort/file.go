package effort

import (
	"context"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// perSecond is the effort that a file may have for each second of its time limit. An ordinary
// A* in C++ then needs about half of the limit, and the contest's range just fills a file.
const perSecond = 7_000_000

// File returns a judge file of the starts with the most effort that a time limit has room for.
// They are turned at random, so that no side is favoured.
func File(ctx context.Context, db *query.DB, tables []store.Table, seed uint64, limit time.Duration) (cases []query.Case, _ error) {
	random := suite.Seeded(seed)
	kinds, err := Survey(ctx, db, random, tables, game.ContestCases)
	room := int64(perSecond * limit.Seconds())
	for _, s := range Greatest(kinds, game.ContestCases) {
		if s.Effort <= room {
			cases, room = append(cases, suite.RandomImage(random, s.Case)), room-s.Effort
		}
	}
	return cases, err
}
