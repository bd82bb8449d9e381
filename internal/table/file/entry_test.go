package file

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
)

func FuzzEntry(f *testing.F) {
	f.Add(append(entryPayload(catalogue.Entry{Unsolvable: 3, ByDistance: []int64{0, 2, 1 << 40}, ByDetours: []int64{3}}), 0x33, 0x12), uint8(2))
	f.Add([]byte{1, 2, 3, 4, 0, 5, 6, 7, 8, 9}, uint8(2))
	f.Fuzz(func(t *testing.T, payload []byte, pieces uint8) {
		table := catalogue.Table{Size: 3, Pieces: 1 + int(pieces)%game.MaxPieces}
		if ranges, err := decodeRanges(payload, int(pieces)); (err == nil) != (len(payload) == rangeLen*int(pieces)) {
			t.Fatalf("%d bytes for %d blocks give %v", len(payload), pieces, err)
		} else if err == nil {
			want := slices.Clone(payload)
			for i := range ranges {
				want[rangeLen*i+4] = min(want[rangeLen*i+4], 1) // any other flag means 1
			}
			if got := rangesPayload(ranges); !bytes.Equal(got, want) {
				t.Fatalf("the ranges %x come back as %x", want, got)
			}
		}
		e, err := decodeEntry(table, payload)
		if err != nil {
			return
		}
		if again, err := decodeEntry(table, entryPayload(e)); err != nil || !reflect.DeepEqual(again, e) || e.Starts() < 0 {
			t.Fatalf("%+v comes back as %+v, %v", e, again, err)
		}
	})
}
