package file

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
)

// These are the payloads of the two records that hold a table's figures.

const rangeLen = 5

var errMalformed = errors.New("a record is malformed")

// entryPayload is the digest, then as uvarints the unsolvable starts and each histogram
// after its length, then a byte for each piece of each of the longest starts.
func entryPayload(e catalogue.Entry) []byte {
	payload := binary.AppendUvarint(e.SHA256[:len(e.SHA256):len(e.SHA256)], uint64(e.Unsolvable))
	for _, histogram := range [][]int64{e.ByDistance, e.ByDetours} {
		payload = binary.AppendUvarint(payload, uint64(len(histogram)))
		for _, n := range histogram {
			payload = binary.AppendUvarint(payload, uint64(n))
		}
	}
	for _, p := range e.Longest {
		for i := range p.Pieces() {
			payload = append(payload, byte(p.Cell(i).Row()<<4|p.Cell(i).Column()))
		}
	}
	return payload
}

func decodeEntry(t catalogue.Table, payload []byte) (catalogue.Entry, error) {
	e := catalogue.Entry{Table: t}
	sound := len(payload) >= len(e.SHA256)
	payload = payload[copy(e.SHA256[:], payload):]
	next := func(most uint64) int64 {
		n, width := binary.Uvarint(payload)
		if width <= 0 || n > most {
			sound = false
			return 0
		}
		payload = payload[width:]
		return int64(n)
	}
	const mostStarts = 1 << 50 // far above any table, and far below an overflow
	e.Unsolvable = next(mostStarts)
	for _, histogram := range []*[]int64{&e.ByDistance, &e.ByDetours} {
		*histogram = make([]int64, next(math.MaxUint8))
		for i := range *histogram {
			(*histogram)[i] = next(mostStarts)
		}
	}
	if !sound || len(payload)%t.Pieces != 0 {
		return catalogue.Entry{}, errMalformed
	}
	cells := make([]game.Cell, t.Pieces)
	for ; len(payload) > 0; payload = payload[t.Pieces:] {
		for i := range cells {
			cells[i] = game.At(int(payload[i]>>4), int(payload[i]&15))
		}
		p, err := game.NewPosition(t.Size, t.Exit, cells...)
		if err != nil || !p.IsStart() {
			return catalogue.Entry{}, errMalformed
		}
		e.Longest = append(e.Longest, p)
	}
	return e, nil
}

func rangesPayload(ranges []catalogue.Range) []byte {
	payload := make([]byte, 0, rangeLen*len(ranges))
	for _, r := range ranges {
		unsolvable := byte(0)
		if r.Unsolvable {
			unsolvable = 1
		}
		payload = append(payload, r.MinDistance, r.MaxDistance, r.MinDetours, r.MaxDetours, unsolvable)
	}
	return payload
}

func decodeRanges(payload []byte, blocks int) ([]catalogue.Range, error) {
	if len(payload) != rangeLen*blocks {
		return nil, errMalformed
	}
	ranges := make([]catalogue.Range, blocks)
	for i := range ranges {
		r := payload[rangeLen*i:]
		ranges[i] = catalogue.Range{MinDistance: r[0], MaxDistance: r[1], MinDetours: r[2], MaxDetours: r[3], Unsolvable: r[4] != 0}
	}
	return ranges, nil
}
