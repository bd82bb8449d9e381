package kernel

import (
	"encoding/binary"

	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// sweepGo takes the words outward from the exit and in place, so a neighbour
// toward the exit is already in this layer and one away from it still in the last.
func sweepGo(b *Board, job *SweepJob) bool {
	var sheet, united Bits
	for _, at := range job.Sources[:job.Count] {
		source := job.Reached[at : at+b.BitsLen]
		for i := 0; i+4 <= len(source); i += 4 {
			from, to := source[i:i+4], united[i&60:] // The mask only spares bounds checks.
			to[0], to[1], to[2], to[3] = to[0]|from[0], to[1]|from[1], to[2]|from[2], to[3]|from[3]
		}
	}
	packed := job.Reached[job.Sheet:]
	for word := range job.Shape.Words.All() {
		sheet[word&63] = b.Word(packed, word)
	}
	var changed, partial index.Set
	for word := range b.InOrder(b.Places(job.Shape.Words)) {
		old, legal := sheet[word&63], b.Legal(job.Shape, word)
		if old == legal {
			continue
		}
		reached := old | old.Beside() | b.Word(united[:], word)
		for neighbour := range (index.Only(word).Beside() & job.Shape.Words).All() {
			reached |= sheet[neighbour&63]
		}
		if job.Seeds.Has(word) {
			reached |= b.exit
		}
		reached &= legal
		for before := old; reached != before && reached != legal; {
			before = reached
			reached |= legal & (reached>>8&b.above | reached<<8&b.below | reached>>1&b.left | reached<<1&b.right)
		}
		sheet[word&63] = reached
		if reached != old {
			changed |= index.Only(word)
			b.AddToWord(packed, word, reached)
		}
		if reached != legal {
			partial |= index.Only(word)
		}
	}
	job.Log[0], job.Log[1] = changed, changed&partial
	next := 2
	for word := range (changed & partial).All() {
		job.Log[next] = sheet[word&63]
		next++
	}
	return partial == 0
}

// The rest work on a row of eight bytes at a time.

func loadRow(word *[64]byte, row int) uint64 { return binary.LittleEndian.Uint64(word[row&7*8:]) }

func storeRow(word *[64]byte, row int, values uint64) {
	binary.LittleEndian.PutUint64(word[row&7*8:], values)
}

func scatterGo(entry *Entry, value byte, sheet *Bytes) {
	values, next := uint64(value)*coding.EveryByte, 2
	for word := range (entry[0] &^ entry[1]).All() {
		for row := range 8 {
			storeRow(&sheet[word&63], row, values)
		}
	}
	for word := range entry[1].All() {
		lanes := &sheet[word&63]
		for row, cells := 0, entry[next]; cells != 0; row, cells = row+1, cells>>8 {
			old := loadRow(lanes, row)
			storeRow(lanes, row, old^(old^values)&coding.Widen(uint8(cells)))
		}
		next++
	}
}

func residualsGo(b *Board, job *ResidualJob) (marked index.Set) {
	for word := range job.Shape.Words.All() {
		var marks index.Set
		alone := uint64(job.Base[word&63]) * coding.EveryByte
		for row := range b.size {
			predicted := coding.Larger(alone, loadRow(job.Base, row))
			for _, other := range job.Others[:job.Count] {
				predicted = coding.Larger(predicted, loadRow(&other[word&63], row))
			}
			residuals := (loadRow(&job.Sheet[word&63], row) | coding.TopBits - predicted) &^ coding.TopBits
			storeRow(&job.Residuals[word&63], row, residuals)
			nonzero := (residuals + ^uint64(coding.TopBits)) & coding.TopBits
			marks |= index.Set(nonzero*0x0002040810204081>>56) << (8 * row & 63)
		}
		marks &= b.Legal(job.Shape, word) &^ b.exit
		if job.Marks[word&63] = marks; marks != 0 {
			marked |= index.Only(word)
		}
	}
	return marked
}

func gatherGo(b *Board, job *GatherJob) {
	for word := range job.Shape.Words.All() {
		distances := (*[64]byte)(job.Distances[len(job.Distances):cap(job.Distances)])
		detours := (*[64]byte)(job.StartDetours[len(job.StartDetours):cap(job.StartDetours)])
		lanes, steps, n := &job.Sheet[word&63], job.Steps+int(b.Steps[word&63]), 0
		for c := range (b.Legal(job.Shape, word) &^ b.exit).All() {
			detours[n&63] = lanes[c&63]
			distances[n&63] = byte(min(steps+int(b.Steps[c&63])+2*int(lanes[c&63]), NoDistance))
			n++
		}
		job.Distances = job.Distances[:len(job.Distances)+n]
		if job.Starts.Has(word) {
			job.StartDetours = job.StartDetours[:len(job.StartDetours)+n]
			job.StartDistances = append(job.StartDistances, distances[:n]...)
		}
	}
}
