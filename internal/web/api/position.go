package api

import (
	"context"
	"errors"
	"iter"
	"strconv"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/query"
)

// position reads the parameter p.
func (r Request) position() (game.Position, error) {
	text := r.values.Get("p")
	if text == "" {
		return game.Position{}, Refuse(statusInvalid, "the parameter p is missing; give it as in ?p=x2o/ooo/oo1")
	}
	return game.ParsePosition(text)
}

// lookUp calls use with the database, if a table could hold the position.
func (r Request) lookUp(ctx context.Context, p game.Position, use func(*query.DB) error) error {
	if err := withinTables(p.Size(), p.Pieces()); err != nil {
		return err
	}
	return r.Tables.Use(ctx, use)
}

func position(ctx context.Context, r Request) (Reply, error) {
	p, err := r.position()
	if err != nil {
		return Reply{}, err
	}
	var body []byte
	err = r.lookUp(ctx, p, func(db *query.DB) (err error) {
		body, err = appendAnalysis(r.Buffer[:0], db, p)
		return err
	})
	return Reply{Status: statusOK, Type: jsonType, Body: append(body, '\n')}, err
}

// appendAnalysis appends a position's object: its distance, a best line and every move.
func appendAnalysis(body []byte, db *query.DB, p game.Position) ([]byte, error) {
	distance, line, err := db.Line(p)
	if err != nil {
		return nil, err
	}
	options, err := db.Options(p)
	if err != nil {
		return nil, err
	}
	body = report.AppendFields(append(body, '{'), p, distance, line)
	body = appendOptions(append(body, `,"options":[`...), options)
	body = appendBlocked(append(body, `],"blocked":[`...), p)
	return append(body, "]}"...), nil
}

// appendItem begins an object in a list, with its move.
func appendItem(body []byte, move game.Move) []byte {
	if body[len(body)-1] != '[' {
		body = append(body, ',')
	}
	return append(report.AppendMove(append(body, `{"move":`...), move), ',')
}

func appendOptions(body []byte, options []query.Option) []byte {
	for _, o := range options {
		body = append(report.AppendFields(appendItem(body, o.Move), o.Position, o.Distance, nil), '}')
	}
	return body
}

func appendBlocked(body []byte, p game.Position) []byte {
	for move, by := range blockedMoves(p) {
		body = append(strconv.AppendInt(append(appendItem(body, move), `"by":`...), int64(by), 10), '}')
	}
	return body
}

// blockedMoves yields each move that another piece forbids, with that piece.
func blockedMoves(p game.Position) iter.Seq2[game.Move, int] {
	return func(yield func(game.Move, int) bool) {
		for i := range p.Pieces() {
			for direction := game.Up; direction <= game.Right; direction++ {
				move := game.Move{Piece: p.Label(i), Direction: direction}
				_, err := p.Play(move)
				if illegal, ok := errors.AsType[*game.MoveError](err); ok && illegal.Blocker != 0 && !yield(move, illegal.Blocker) {
					return
				}
			}
		}
	}
}
