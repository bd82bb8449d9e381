package text

import (
	"encoding/binary"
	"math/bits"
)

const (
	// longestClean is an empty line, a header and the rows, each ending in CRLF.
	longestClean = len("\r\n8 9\r\n") + MaxSize*(MaxSize+len("\r\n"))
	// offsetMask changes no offset into a clean case, and spares its bounds check.
	offsetMask = 127
	// cleanWindow has room for the words that are loaded from any masked offset.
	cleanWindow = 160

	// CellBits is the width of a cell's number, 8×(row-1) + (column-1).
	CellBits = 6

	// Each of these overflows, and so does not compile, if the limits outgrow the fast path.
	_ = uint(offsetMask - longestClean)
	_ = uint(8 - MaxSize)
	_ = uint(64 - CellBits*(1+MaxPieces))
)

// A CleanCase is a grid with an exit and the digits from 1 to its number of pieces,
// packed so that it stays in registers.
type CleanCase struct {
	Size, Pieces int
	Cells        uint64 // CellBits each: the exit lowest, then the pieces in order
	Marked       uint64 // a bit for each of those cells
}

// A span is a length of input.
type span struct{ bytes, lines int }

// TakeClean moves past the case that PeekClean has just returned.
func (r *Reader) TakeClean() {
	r.unread, r.line = r.unread[r.clean.bytes:], r.line+r.clean.lines
	r.cases++
}

// PeekClean is the fast path: the next case, if it is already in the buffer exactly as
// a judge file has it, with LF or CRLF line ends. For anything else it reports false,
// and Read then gives the grid or the fault.
func (r *Reader) PeekClean() (CleanCase, bool) {
	if len(r.unread) < cleanWindow && r.raw.Buffered() > 0 {
		r.fill()
	}
	if len(r.unread) == 0 || r.cases == r.count || len(r.queue) > 0 || r.midLine || r.afterCR || r.failed != nil {
		return CleanCase{}, false
	}
	text := (*[cleanWindow]byte)(r.unread[:cleanWindow]) // Its end may be stale, so the length is checked below.
	at, lines := 0, 1
	if text[0] == '\n' {
		at, lines = 1, 2
	} else if text[0] == '\r' && text[1] == '\n' {
		at, lines = 2, 2
	}
	size, pieces := int(text[at]-'0'), int(text[at+2]-'0')
	if text[at+1] != ' ' || size < MinSize || size > MaxSize || pieces > MaxPieces {
		return CleanCase{}, false
	}
	// Every row must end as the header does.
	end, endMask, stride := binary.LittleEndian.Uint16(text[at+3:]), uint16(0xffff), size+2
	if end != '\r'|'\n'<<8 {
		end, endMask, stride = '\n', 0xff, size+1
	}
	wrong := binary.LittleEndian.Uint16(text[at+3:]) ^ end
	at += 3 + stride - size
	rows := at
	r.clean = span{rows + size*stride, lines + size}

	// Find the cells that are not 'o', a row at a time and without a branch:
	//
	//	x  2  o  \n ..     the row's eight bytes
	//	80 80 00 80 ..     the top bit of each that differs from 'o'
	//	1  1  0            those bits gathered by a multiplication, cut to size
	const ones, low7, gather = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	var marked uint64
	for range size {
		row := text[at&offsetMask:]
		differs := binary.LittleEndian.Uint64(row) ^ 'o'*ones
		differs = (differs&low7 + low7 | differs) &^ low7
		marked = marked>>8 | differs*gather&(0xff<<56)
		wrong |= binary.LittleEndian.Uint16(row[size&15:]) ^ end
		at += stride
	}
	marked >>= (64 - 8*size) & 63
	marked &= (1<<size - 1) * ones
	if wrong&endMask != 0 || r.clean.bytes > len(r.unread) || bits.OnesCount64(marked) != pieces+1 {
		return CleanCase{}, false
	}

	var cells, seen uint64 // a cell and a bit for each slot
	for rest := marked; rest != 0; rest &= rest - 1 {
		// Not TrailingZeros64: its BSF also waits for its register's last value, which is the last slot.
		c := bits.OnesCount64((rest-1)&^rest) & 63
		slot := slotOf[text[(rows+c>>3*stride+c&7)&offsetMask]]
		cells |= uint64(c) << (CellBits * (slot - 1) & 63)
		seen |= 1 << (slot & 63)
	}
	// There are as many marks as slots to fill, so a repeat or a stray leaves one empty.
	if seen != 4<<(pieces&63)-2 {
		return CleanCase{}, false
	}
	return CleanCase{size, pieces, cells, marked}, true
}

// slotOf gives the exit slot 1 and the pieces the next ones. Anything else gets slot 0, which no case has.
var slotOf = [256]uint8{'x': 1, '1': 2, '2': 3, '3': 4, '4': 5, '5': 6, '6': 7, '7': 8, '8': 9, '9': 10}
