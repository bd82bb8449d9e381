package slabs

import (
	"container/list"
	"sync"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A decodedSlab has all its sheets read, so that the next table's slabs can be predicted from it.
type decodedSlab struct {
	key   key
	users int
	use   *list.Element

	once   sync.Once
	err    error
	sheets index.Set
	stride int // the bytes from one legal sheet to the next
	bytes  []byte
}

type key struct{ pieces, number int }

func (s *decodedSlab) sheet(c game.Cell) *Sheet { return (*Sheet)(s.bytes[s.sheets.Rank(c)*s.stride:]) }

// A cache holds the slabs that are in use, and up to its limit those used recently.
type cache struct {
	mutex        sync.Mutex
	slabs        map[key]*decodedSlab
	byUse        list.List // the least recently used first
	bytes, limit int64
}

// hold returns a slab, which stays as it is until it is released.
func (r *Reader) hold(pieces int, outer []game.Cell) (*decodedSlab, error) {
	s := r.cache.acquire(key{pieces, index.SlabNumber(r.Size, outer)})
	s.once.Do(func() { s.err = r.fill(s, pieces, outer) })
	if s.err != nil {
		r.cache.release([]*decodedSlab{s})
	}
	return s, s.err
}

func (r *Reader) fill(s *decodedSlab, pieces int, outer []game.Cell) error {
	s.stride = game.MaxSize * r.Size * WordBytes
	if pieces == 0 {
		// The won board has no detour, wherever on the board a first piece is put.
		s.sheets, s.bytes = index.Only(r.Exit), make([]byte, len(Sheet{}))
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
	s.sheets = v.Sheets()
	s.bytes = r.cache.allocate(max(s.sheets.Len()-1, 0)*s.stride + len(Sheet{}))
	for sheet := range s.sheets.All() {
		v.Read(sheet, v.Words(sheet), s.sheet(sheet))
	}
	return nil
}

func (c *cache) acquire(k key) *decodedSlab {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	s := c.slabs[k]
	if s == nil {
		s = &decodedSlab{key: k}
		c.slabs[k], s.use = s, c.byUse.PushBack(s)
	}
	s.users++
	c.byUse.MoveToBack(s.use)
	return s
}

func (c *cache) release(slabs []*decodedSlab) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, s := range slabs {
		s.users--
	}
}

// allocate returns memory for a slab: past the limit, that of slabs no longer in use.
func (c *cache) allocate(bytes int) []byte {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for e := c.byUse.Front(); e != nil && c.bytes+int64(bytes) > c.limit; {
		s := e.Value.(*decodedSlab)
		if e = e.Next(); s.users > 0 || s.key.pieces == 0 {
			continue
		}
		c.byUse.Remove(s.use)
		delete(c.slabs, s.key)
		if cap(s.bytes) >= bytes {
			return s.bytes[:bytes]
		}
		c.bytes -= int64(cap(s.bytes))
	}
	fresh := make([]byte, bytes, bytes+bytes/8) // so that it can serve a slab of a few more sheets
	c.bytes += int64(cap(fresh))
	return fresh
}
