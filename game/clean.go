package game

import (
	"encoding/binary"
	"math/bits"
)

// cleanWindow is more than the longest clean case, which is under 128 bytes, and the
// words loaded past it. Masking an offset with 127 spares its bounds check.
const cleanWindow = 160

func (t *tokenizer) atLineStart() bool { return t.taken == len(t.queue) && !t.midLine && !t.afterCR }

// cleanCase is the fast path: a valid case exactly as a judge file has it, with
// LF or CRLF line ends. For anything else it takes nothing and reports false,
// and the tokens then give the position or the cause.
func (s *source) cleanCase() (Position, bool) {
	if len(s.unread) < cleanWindow {
		return Position{}, false
	}
	text := (*[cleanWindow]byte)(s.unread)
	at, lines := 0, 1
	if text[0] == '\n' {
		at, lines = 1, 2
	} else if text[0] == '\r' && text[1] == '\n' {
		at, lines = 2, 2
	}
	size, pieces := int(text[at]-'0'), int(text[at+2]-'0')
	if text[at+1] != ' ' || size < MinSize || size > MaxSize || pieces > MaxOnBoard {
		return Position{}, false
	}
	// Every row must end as the header does.
	end, endMask, stride := binary.LittleEndian.Uint16(text[at+3:]), uint16(0xffff), size+2
	if end != '\r'|'\n'<<8 {
		end, endMask, stride = '\n', 0xff, size+1
	}
	wrong := binary.LittleEndian.Uint16(text[at+3:]) ^ end
	at += 3 + stride - size
	rows := at

	// Find the cells that are not 'o', a row at a time and without a branch:
	//
	//	x  2  o  \n ..     the row's eight bytes
	//	80 80 00 80 ..     the top bit of each that differs from 'o'
	//	1  1  0            those bits gathered by a multiplication, cut to size
	const ones, low7, gather = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	var marked uint64
	for range size {
		row := text[at&127:]
		differs := binary.LittleEndian.Uint64(row) ^ 'o'*ones
		differs = (differs&low7 + low7 | differs) &^ low7
		marked = marked>>8 | differs*gather&(0xff<<56)
		wrong |= binary.LittleEndian.Uint16(row[size&15:]) ^ end
		at += stride
	}
	marked >>= (64 - 8*size) & 63
	marked &= (1<<size - 1) * ones
	if wrong&endMask != 0 || bits.OnesCount64(marked) != pieces+1 {
		return Position{}, false
	}

	var cells, seen uint64 // a cell and a bit for each slot
	for rest := marked; rest != 0; rest &= rest - 1 {
		c := bits.TrailingZeros64(rest) & 63
		slot := slotOf[text[(rows+c>>3*stride+c&7)&127]]
		cells |= uint64(c) << (cellBits * (slot - 1) & 63)
		seen |= 1 << (slot & 63)
	}
	exit := Cell(cells & cellMask)
	standing := marked &^ exit.bit()
	touching := standing&(standing>>8) | standing&(standing>>1)&low7
	if seen != 1<<exitSlot|uint64(firstLabels(pieces))<<1 || touching != 0 {
		return Position{}, false
	}
	s.unread, s.line = s.unread[at:], s.line+lines+size
	return Position{cells: cells >> cellBits, labels: firstLabels(pieces), size: uint8(size), exit: exit}, true
}

const exitSlot = 1

// slotOf is a clean cell's slot; anything else gets slot 0.
var slotOf = [256]uint8{'x': exitSlot, '1': 2, '2': 3, '3': 4, '4': 5, '5': 6, '6': 7, '7': 8, '8': 9, '9': 10}
