package query

import (
	"cmp"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/internal/table/coding"
)

const (
	// leastMemory is the default bound on the smallest machine. The contest's tables
	// never come near it, so they are answered without asking what is free.
	leastMemory = 48 << 20
	// unknownMemory stands in for what is free on a system that does not say.
	unknownMemory = 4 << 30

	// Blocks get a third of the bound and a reader's slabs a sixth. The other half is
	// for the garbage that lies between two collections.
	blockShare, slabShare = 3, 6
)

// SetMaxMemory bounds the memory that the DB fills as it is asked, in bytes. The
// default, which 0 restores, is a quarter of what the machine has free. A lower bound
// makes large tables slower and changes no answer.
func (db *DB) SetMaxMemory(bytes int64) { db.cache.given.Store(max(bytes, 0)) }

// A slot holds a block while it is cached. Finding a block there takes no lock
// and writes nothing, so threads do not slow each other down.
type slot = atomic.Pointer[coding.Block]

// A cache bounds the decoded blocks. When it is full, it empties slots at random:
// with no record of use to keep up, that is what lets a hit write nothing.
type cache struct {
	given atomic.Int64

	mutex  sync.Mutex
	filled []*slot
	bytes  int64
}

var defaultBound = sync.OnceValue(func() int64 { return max(cmp.Or(memory.Free(), unknownMemory)/4, leastMemory) })

func (c *cache) bound() int64 {
	if given := c.given.Load(); given > 0 {
		return given
	}
	return defaultBound()
}

func (c *cache) put(s *slot, block *coding.Block) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if s.Load() != nil {
		return
	}
	if c.bytes += block.Bytes(); c.bytes > leastMemory/blockShare || c.given.Load() > 0 {
		c.shrink(c.bound() / blockShare)
	}
	s.Store(block)
	c.filled = append(c.filled, s)
}

func (c *cache) shrink(bytes int64) {
	for c.bytes > bytes && len(c.filled) > 0 {
		i, last := rand.IntN(len(c.filled)), len(c.filled)-1
		c.bytes -= c.filled[i].Swap(nil).Bytes()
		c.filled[i], c.filled = c.filled[last], c.filled[:last]
	}
}

// trim drops most of a full cache, after work that will not come back to it.
func (c *cache) trim() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.shrink(leastMemory / blockShare)
}
