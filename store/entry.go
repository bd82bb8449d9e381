package store

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math"

	"github.com/exitgrid/exitgrid/game"
)

// An Entry is what the catalogue knows of a table. Its figures are of the starts
// with the exit on the table's own cell.
type Entry struct {
	Table
	Unsolvable int64
	ByDistance []int64 // the solvable starts at each distance, up to the longest
	ByDetours  []int64 // and at each number of detours, up to the most
	// Longest holds a few of the longest starts, the longest first.
	Longest []game.Position
	// SHA256 is of the distances of the kept positions, a byte each, in table
	// order, with 255 for unsolvable. It does not depend on the coding.
	SHA256 [sha256.Size]byte
}

// Starts returns the number of starts, solvable or not.
func (e Entry) Starts() int64 {
	starts := e.Unsolvable
	for _, n := range e.ByDistance {
		starts += n
	}
	return starts
}

// LongestDistance returns the distance of the longest start, or 0 if none is solvable.
func (e Entry) LongestDistance() int { return max(len(e.ByDistance)-1, 0) }

// A Range bounds the starts of one block, so that a search for starts of some
// difficulty can pass over most blocks. With no solvable start, its bounds are 0.
type Range struct {
	MinDistance, MaxDistance uint8
	MinDetours, MaxDetours   uint8
	Unsolvable               bool // whether any start is
}

const rangeLen = 5

var errMalformed = errors.New("a record is malformed")

// payload is the digest, then as uvarints the unsolvable starts and each histogram
// after its length, then a byte for each piece of each of the longest starts.
func (e Entry) payload() []byte {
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

func decodeEntry(t Table, payload []byte) (Entry, error) {
	e := Entry{Table: t}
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
		return Entry{}, errMalformed
	}
	cells := make([]game.Cell, t.Pieces)
	for ; len(payload) > 0; payload = payload[t.Pieces:] {
		for i := range cells {
			cells[i] = game.At(int(payload[i]>>4), int(payload[i]&15))
		}
		p, err := game.NewPosition(t.Size, t.Exit, cells...)
		if err != nil || !p.IsStart() {
			return Entry{}, errMalformed
		}
		e.Longest = append(e.Longest, p)
	}
	return e, nil
}

func rangesPayload(blocks []Block) []byte {
	payload := make([]byte, 0, rangeLen*len(blocks))
	for _, b := range blocks {
		unsolvable := byte(0)
		if b.Unsolvable {
			unsolvable = 1
		}
		payload = append(payload, b.MinDistance, b.MaxDistance, b.MinDetours, b.MaxDetours, unsolvable)
	}
	return payload
}

func decodeRanges(payload []byte, blocks int) ([]Range, error) {
	if len(payload) != rangeLen*blocks {
		return nil, errMalformed
	}
	ranges := make([]Range, blocks)
	for i := range ranges {
		r := payload[rangeLen*i:]
		ranges[i] = Range{r[0], r[1], r[2], r[3], r[4] != 0}
	}
	return ranges, nil
}
