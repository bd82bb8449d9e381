package coding

// These work on a row of eight bytes in a uint64.
const (
	everyByte = 0x0101010101010101
	topBits   = 0x80 * everyByte
)

// Widen turns each of eight bits into a byte of 0x00 or 0xff.
func Widen(bits uint8) uint64 {
	return (uint64(bits)*everyByte&0x8040201008040201 + ^uint64(topBits)) & topBits >> 7 * 0xff
}

// Larger returns the greater of each pair of eight detours, which is how they are
// predicted. The top bit of each byte takes the borrow: it is 0 in a and ignored in b.
func Larger(a, b uint64) uint64 {
	b &^= topBits
	gap := a | topBits - b
	atLeast := gap & topBits
	return b + gap&(atLeast-atLeast>>7)
}
