package web

import (
	"errors"
	"net/http"
	"strconv"
	"sync"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/query"
)

var bodies = sync.Pool{New: func() any { return new([]byte) }}

func (s server) position(w http.ResponseWriter, r *http.Request) error {
	text := r.URL.Query().Get("p")
	if text == "" {
		return refuse(http.StatusBadRequest, "the parameter p is missing or malformed; give it as in ?p=x2o/ooo/oo1")
	}
	p, err := game.ParsePosition(text)
	if err != nil {
		return err
	}
	return s.tables.Use(r.Context(), func(db *query.DB) error {
		distance, line, err := db.Line(p)
		if err != nil {
			return err
		}
		options, err := db.Options(p)
		if err != nil {
			return err
		}
		pooled := bodies.Get().(*[]byte)
		defer bodies.Put(pooled)
		body := report.AppendFields(append((*pooled)[:0], '{'), p, distance, line)
		body = appendBlocked(append(appendOptions(append(body, `,"options":[`...), options), `],"blocked":[`...), p)
		*pooled = append(body, "]}\n"...)
		send(w, jsonType, *pooled)
		return nil
	})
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

// appendBlocked lists the moves that another piece forbids, so that the page needs no rules.
func appendBlocked(body []byte, p game.Position) []byte {
	for i := range p.Pieces() {
		for direction := game.Up; direction <= game.Right; direction++ {
			move := game.Move{Piece: p.Label(i), Direction: direction}
			_, err := p.Play(move)
			if illegal, ok := errors.AsType[*game.MoveError](err); ok && illegal.Blocker != 0 {
				body = append(strconv.AppendInt(append(appendItem(body, move), `"by":`...), int64(illegal.Blocker), 10), '}')
			}
		}
	}
	return body
}
