package query

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/internal/table/coding"
)

// SetMaxMemory bounds the memory that the DB fills as it is asked, in bytes. The
// default, which 0 restores, is a quarter of what the machine has free. A lower bound
// makes large tables slower and changes no answer.
func (db *DB) SetMaxMemory(bytes int64) { db.cache.limit.Store(max(bytes, 0)) }

// leastBlocks is the smallest default cache. The contest's tables never fill it, so they
// are answered without asking the system what is free.
var leastBlocks = budget.ForLookups(budget.LeastLookups).Blocks

// A slot holds a block while it is cached. Finding a block there takes no lock
// and writes nothing, so threads do not slow each other down.
type slot = atomic.Pointer[coding.Block]

// A cache bounds the decoded blocks. When it is full, it empties slots at random:
// with no record of use to keep up, that is what lets a hit write nothing.
type cache struct {
	limit atomic.Int64 // 0 for the default

	mutex    sync.Mutex
	filled   []*slot
	bytes    int64 // of the blocks, and of what is reserved
	reserved int64
}

func (c *cache) budget() budget.Lookups { return budget.ForLookups(c.limit.Load()) }

func (c *cache) put(s *slot, block *coding.Block) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if s.Load() != nil {
		return
	}
	if c.bytes += block.Bytes(); c.bytes > leastBlocks || c.limit.Load() > 0 {
		c.shrink(c.budget().Blocks)
	}
	s.Store(block)
	c.filled = append(c.filled, s)
}

// reserve takes some bytes from the blocks for good, if that leaves them three quarters of their share.
func (c *cache) reserve(bytes int64) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.reserved+bytes > c.budget().Blocks/4 {
		return false
	}
	c.reserved, c.bytes = c.reserved+bytes, c.bytes+bytes
	return true
}

// trim drops most of a full cache, after work that will not come back to it.
func (c *cache) trim() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.shrink(c.reserved + leastBlocks)
}

func (c *cache) shrink(bytes int64) {
	for c.bytes > bytes && len(c.filled) > 0 {
		i, last := rand.IntN(len(c.filled)), len(c.filled)-1
		c.bytes -= c.filled[i].Swap(nil).Bytes()
		c.filled[i], c.filled = c.filled[last], c.filled[:last]
	}
}
