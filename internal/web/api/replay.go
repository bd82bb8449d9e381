package api

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
)

// replay replies with a game: its start, each move played from it, and where they lead.
func replay(ctx context.Context, r Request) (Reply, error) {
	start, err := r.position()
	if err != nil {
		return Reply{}, err
	}
	played, now, err := play(start, r.values.Get("moves"))
	if err != nil {
		return Reply{}, err
	}
	reply := struct {
		Start  rated           `json:"start"`
		Played []query.Option  `json:"played"`
		Now    json.RawMessage `json:"now"`
	}{Played: played}
	err = r.lookUp(ctx, start, func(db *query.DB) error {
		distance, err := db.Distance(start)
		for i := 0; i < len(played) && err == nil; i++ {
			played[i].Distance, err = db.Distance(played[i].Position)
		}
		if err != nil {
			return err
		}
		reply.Start = rate(query.Case{Position: start, Distance: distance})
		reply.Now, err = appendAnalysis(nil, db, now)
		return err
	})
	if err != nil {
		return Reply{}, err
	}
	return marshal(reply)
}

// play makes moves that are written with nothing between them, as in "1L2R".
func play(p game.Position, moves string) (played []query.Option, end game.Position, err error) {
	played = []query.Option{}
	for text := range slices.Chunk([]rune(moves), len("1L")) {
		move, err := game.ParseMove(string(text))
		if err == nil {
			p, err = p.Play(move)
		}
		if err != nil {
			return nil, p, Refuse(statusInvalid, "move %d: %v", len(played)+1, err)
		}
		played = append(played, query.Option{Move: move, Position: p})
	}
	return played, p, nil
}
