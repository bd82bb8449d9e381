package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/query"
)

// maxRead is how many of a body's positions the route "read" returns.
const maxRead = 1000

// eachCase reads a request's body as a judge file, and returns the reader's notes.
func eachCase(w http.ResponseWriter, r *http.Request, use func(game.Position) error) (notes []string, err error) {
	if r.ContentLength > maxBody {
		return nil, errTooLarge
	}
	body := http.MaxBytesReader(w, r.Body, maxBody)
	reader := game.NewReader(body)
	notes = []string{}
	reader.Note = func(line int, message string) { notes = append(notes, fmt.Sprintf("line %d: %s", line, message)) }
	for err == nil {
		var p game.Position
		if p, err = reader.Read(); err == nil {
			err = use(p)
		}
	}
	// A body of unstated length is too large whatever else is wrong with it.
	if _, rest := io.Copy(io.Discard, body); rest != nil || errors.Is(err, io.EOF) {
		return notes, rest
	}
	return notes, err
}

func (s server) query(w http.ResponseWriter, r *http.Request) error {
	ctx, cancel := context.WithTimeout(r.Context(), requestTime)
	defer cancel()
	var answers []byte
	notes, err := eachCase(w, r, func(p game.Position) error {
		return s.tables.Use(ctx, func(db *query.DB) error {
			distance, err := db.Distance(p)
			if err != nil {
				return err
			}
			answers = report.AppendText(answers, distance, nil)
			return ctx.Err()
		})
	})
	if err == nil {
		for _, note := range notes {
			w.Header().Add("Exitgrid-Note", strings.ReplaceAll(url.PathEscape(note), "%20", " "))
		}
		send(w, textType, answers)
	}
	return err
}

// read validates, so a fault in the text is its result and not its failure.
func (server) read(w http.ResponseWriter, r *http.Request) (err error) {
	reply := struct {
		Cases     int             `json:"cases"`
		Positions []game.Position `json:"positions"`
		Notes     []string        `json:"notes"`
		Error     string          `json:"error,omitempty"`
	}{Positions: []game.Position{}}
	reply.Notes, err = eachCase(w, r, func(p game.Position) error {
		if reply.Cases++; reply.Cases <= maxRead {
			reply.Positions = append(reply.Positions, p)
		}
		return nil
	})
	if errors.Is(err, game.ErrInvalid) {
		reply.Error = err.Error()
	} else if err != nil {
		return err
	}
	return sendJSON(w, reply)
}
