package coding

// EveryByte and TopBits are the lowest and the highest bit of each of eight bytes in a uint64.
const (
	EveryByte = 0x0101010101010101
	TopBits   = 0x80 * EveryByte
)

// Widen turns each of eight bits into a byte of 0x00 or 0xff.
func Widen(bits uint8) uint64 {
	return (uint64(bits)*EveryByte&0x8040201008040201 + ^uint64(TopBits)) & TopBits >> 7 * 0xff
}

// Larger returns the greater of each pair of eight detours, which is how they are
// predicted. The top bit of each byte takes the borrow: it is 0 in a and ignored in b.
func Larger(a, b uint64) uint64 {
	b &^= TopBits
	gap := a | TopBits - b
	atLeast := gap & TopBits
	return b + gap&(atLeast-atLeast>>7)
}
