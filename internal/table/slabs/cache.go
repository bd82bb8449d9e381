package slabs

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A decodedSlab has all its sheets read, so that the next table's slabs can be predicted from it.
type decodedSlab struct {
	slot   *slot
	users  atomic.Int32 // or evicted
	recent atomic.Bool  // it has been used since the cache last looked

	once   sync.Once
	err    error
	bytes  []byte
	starts [index.SetCells]uint16 // each legal sheet's first word
}

// evicted stays below 0 however many come too late to use a slab.
const evicted = math.MinInt32

// A slot holds a slab while it is cached. Finding one there takes no lock.
type slot = atomic.Pointer[decodedSlab]

func (s *decodedSlab) sheet(c game.Cell) *Sheet {
	return (*Sheet)(s.bytes[int(s.starts[c%index.SetCells])*WordBytes:])
}

// A cache holds the slabs that are in use, and up to its limit those used recently.
type cache struct {
	slots [index.MaxPieces]func() []slot // by pieces, and then by the slab's number

	mutex        sync.Mutex
	filled       []*decodedSlab // a queue, the oldest first
	bytes, limit int64
}

func newCache(size int, limit int64) *cache {
	c := &cache{limit: limit}
	for pieces := range c.slots {
		c.slots[pieces] = sync.OnceValue(func() []slot { return make([]slot, index.SlabNumbers(size, pieces)) })
	}
	return c
}

// hold returns a slab, which stays as it is until it is released.
func (r *Reader) hold(pieces int, outer []game.Cell) (*decodedSlab, error) {
	s := acquire(&r.cache.slots[pieces]()[index.SlabNumber(r.Size, outer)])
	s.once.Do(func() { s.err = r.fill(s, pieces, outer) })
	if s.err != nil {
		s.release()
	}
	return s, s.err
}

func acquire(at *slot) *decodedSlab {
	for {
		s := at.Load()
		if s != nil && s.users.Add(1) > 0 {
			if !s.recent.Load() {
				s.recent.Store(true)
			}
			return s
		}
		at.CompareAndSwap(s, &decodedSlab{slot: at})
	}
}

func (s *decodedSlab) release() { s.users.Add(-1) }

func (r *Reader) fill(s *decodedSlab, pieces int, outer []game.Cell) error {
	if pieces == 0 {
		// The won board has no detour, wherever on the board a first piece is put.
		s.bytes = make([]byte, len(Sheet{}))
		for c := range (^r.Cells).All() {
			WordOf(s.sheet(r.Exit), r.Exit)[c] = Illegal
		}
		return nil
	}
	v := new(View)
	defer v.Close()
	if err := r.Open(v, pieces, outer); err != nil {
		return err
	}
	var nest index.Nest
	for sheet := range v.Sheets().All() {
		s.starts[sheet] = uint16(nest.Place(v.Words(sheet)))
	}
	s.bytes = r.cache.allocate(s, nest.Place(0)*WordBytes+len(Sheet{}))
	for sheet := range v.Sheets().All() {
		v.Read(sheet, v.Words(sheet), s.sheet(sheet))
	}
	return nil
}

// allocate returns memory for a slab: past the limit, that of one which is not in use, and has
// not been since its last turn.
func (c *cache) allocate(s *decodedSlab, bytes int) []byte {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.filled = append(c.filled, s)
	for turns := 2 * len(c.filled); turns > 0 && c.bytes+int64(bytes) > c.limit; turns-- {
		old := c.filled[0]
		if c.filled = c.filled[1:]; old.recent.Swap(false) || !old.users.CompareAndSwap(0, evicted) {
			c.filled = append(c.filled, old)
			continue
		}
		old.slot.CompareAndSwap(old, nil)
		if cap(old.bytes) >= bytes {
			return old.bytes[:bytes]
		}
		c.bytes -= int64(cap(old.bytes))
	}
	fresh := make([]byte, bytes, bytes+bytes/8) // so that it can serve a slab of a few more sheets
	c.bytes += int64(cap(fresh))
	return fresh
}
