package bytecount

//go:noescape
func eightAVX2(vectors []byte, first byte, counts *[8]uint16)
