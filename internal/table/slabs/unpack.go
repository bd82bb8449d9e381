package slabs

import (
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// Unpack writes a whole table as a byte of detours a placement, into index.Numbers bytes.
// A placement's number has the pieces' ordinals as its digits, the largest piece first.
// With piece 1 on the exit, it has the detours of the other pieces. The byte of an illegal
// placement is Illegal, or is left as it was.
func (r *Reader) Unpack(pieces int, into []byte) error {
	var v View
	defer v.Close()
	read, cells := new(Sheet), r.Size*r.Size
	for slab := range r.EachSlab(pieces) {
		if err := r.Open(&v, pieces, slab.Outer[:index.Outer(pieces)]); err != nil {
			return err
		}
		for sheet := range v.Sheets().All() {
			v.Read(sheet, v.Words(sheet), read)
			for word := range v.Words(sheet).All() {
				// The ghosts of a small table would be the leading digits, so they drop out.
				number := index.WithDigit(r.Size, index.WithDigit(r.Size, int(slab.Number), sheet), word)
				to := into[number*cells%len(into):]
				for row := range r.Size {
					copy(to[row*r.Size:], WordOf(read, word)[row*game.MaxSize:][:r.Size])
				}
			}
		}
	}
	return nil
}
