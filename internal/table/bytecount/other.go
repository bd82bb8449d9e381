//go:build !amd64

package bytecount

// eightAVX2 is never called on this processor.
func eightAVX2([]byte, byte, *[8]uint16) {}
