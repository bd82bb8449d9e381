package bytecount

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBothWaysCountAsALoopDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	defer func(chosen bool) { useAVX2 = chosen }(useAVX2)
	for _, useAVX2 = range []bool{false, useAVX2} {
		for _, length := range []int{0, 1, 63, 64, 65, 254 * 64, 255*64 + 7, 100_000} {
			for _, values := range []int{1, 12, 200} {
				stream := make([]byte, length)
				var want [256]int
				for i := range stream {
					stream[i] = byte(30 + r.IntN(values))
					want[stream[i]]++
				}
				if got := Append(nil, stream, 30); len(got) == 0 || !slices.Equal(got, want[30:30+len(got)]) {
					t.Errorf("with AVX2 %v, it counts %v in %d bytes, want %v", useAVX2, got, length, want[30:38])
				}
			}
		}
	}
}
