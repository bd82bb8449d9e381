package memory

import "testing"

func TestSomeMemoryIsFree(t *testing.T) {
	if free := Free(); free < 16<<20 || free > 1<<46 {
		t.Errorf("%d bytes are free", free)
	}
}
