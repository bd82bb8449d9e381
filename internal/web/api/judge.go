package api

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
)

// How many of a body's positions the route "read" returns.
const (
	defaultRead = 1000
	maxRead     = 2_000_000 // more than the largest body holds
)

// batchSize is how many cases are looked up together, which is faster in large tables.
const batchSize = 1024

// eachCase reads a body as a judge file, and returns the reader's notes.
func eachCase(body io.Reader, use func(game.Position) error) (notes []string, err error) {
	reader := game.NewReader(body)
	notes = []string{}
	reader.Note = func(line int, message string) { notes = append(notes, fmt.Sprintf("line %d: %s", line, message)) }
	for err == nil {
		var p game.Position
		if p, err = reader.Read(); err == nil {
			err = use(p)
		}
	}
	// A body that is too long or cut short is so whatever else is wrong with it.
	if _, rest := io.Copy(io.Discard, body); rest != nil || errors.Is(err, io.EOF) {
		return notes, rest
	}
	return notes, err
}

// checkLength refuses a reply that has outgrown its memory.
func (r Request) checkLength(reply []byte) error {
	if r.MaxReply != 0 && len(reply) > r.MaxReply {
		return Refuse(statusTooLarge, "the reply passes %s, which is all that the server's --max-memory leaves for one; send fewer cases at a time",
			report.Bytes(int64(r.MaxReply)))
	}
	return nil
}

func answers(ctx context.Context, r Request) (reply Reply, err error) {
	reply = Reply{Status: statusOK, Type: textType}
	var batch []game.Position
	flush := func() error {
		positions, distances := batch, make([]int, len(batch))
		if batch = batch[:0]; len(positions) == 0 {
			return nil
		}
		db, err := r.Tables.Open(ctx)
		if err == nil {
			_, err = db.Distances(positions, distances)
		}
		for _, distance := range distances {
			reply.Body = report.AppendText(reply.Body, distance, nil)
		}
		return cmp.Or(err, ctx.Err(), r.checkLength(reply.Body))
	}
	reply.Notes, err = eachCase(r.Body, func(p game.Position) error {
		if err := withinTables(p.Size(), p.Pieces()); err != nil {
			return err
		}
		if batch = append(batch, p); len(batch) == batchSize {
			return flush()
		}
		return nil
	})
	// The last batch comes before whatever stopped the reading.
	err = cmp.Or(flush(), err)
	return reply, err
}

// read validates, so a fault in the text is its result and not its failure.
func read(_ context.Context, r Request) (Reply, error) {
	limit, err := r.number("limit", upTo(maxRead), defaultRead)
	if err != nil {
		return Reply{}, err
	}
	var cases int
	var list []byte // as text, which is the least memory that the positions can take
	notes, err := eachCase(r.Body, func(p game.Position) error {
		if cases++; cases <= limit {
			list, _ = p.AppendText(append(list, `,"`...)) // nothing in it needs escaping
			list = append(list, '"')
		}
		return r.checkLength(list)
	})
	rest := struct {
		Notes []string `json:"notes"`
		fault
	}{Notes: notes}
	if errors.Is(err, game.ErrInvalid) {
		rest.fault = faultOf(err)
	} else if err != nil {
		return Reply{}, err
	}
	reply, err := marshal(rest)
	reply.Body = slices.Concat(fmt.Appendf(nil, `{"cases":%d,"positions":[`, cases), bytes.TrimPrefix(list, []byte(",")), []byte("],"), reply.Body[len("{"):])
	return reply, err
}
