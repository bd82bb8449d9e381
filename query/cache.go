package query

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/internal/table/coding"
)

// cacheBytes holds every block of the sizes up to 6 with five pieces.
const cacheBytes = 16 << 20

// A slot holds a block while it is cached. Finding a block there takes no lock
// and writes nothing, so threads do not slow each other down.
type slot = atomic.Pointer[coding.Block]

// A cache bounds the decoded blocks. When it is full, it empties slots at random:
// with no record of use to keep up, that is what lets a hit write nothing.
type cache struct {
	mutex  sync.Mutex
	filled []*slot
	bytes  int
	limit  int
}

func (c *cache) put(s *slot, block *coding.Block) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if s.Load() != nil {
		return
	}
	for c.bytes+block.Bytes() > c.limit && len(c.filled) > 0 {
		i, last := rand.IntN(len(c.filled)), len(c.filled)-1
		c.bytes -= c.filled[i].Swap(nil).Bytes()
		c.filled[i], c.filled = c.filled[last], c.filled[:last]
	}
	s.Store(block)
	c.filled, c.bytes = append(c.filled, s), c.bytes+block.Bytes()
}
