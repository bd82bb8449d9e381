package slabs

import (
	"container/list"
	"sync"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A whole is a slab with all its sheets read, for the next table's slabs to rest on.
type whole struct {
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

func (w *whole) sheet(c game.Cell) *Sheet { return (*Sheet)(w.bytes[w.sheets.Rank(c)*w.stride:]) }

// A cache holds the wholes that are in use, and up to its limit those used lately.
type cache struct {
	mutex        sync.Mutex
	wholes       map[key]*whole
	used         list.List // the least lately used first
	bytes, limit int64
	views        sync.Pool
}

// hold returns a slab, which stays as it is until it is released.
func (r *Reader) hold(pieces int, outer []game.Cell) (*whole, error) {
	w := r.cache.acquire(key{pieces, index.SlabNumber(r.Size, outer)})
	w.once.Do(func() { w.err = r.fill(w, pieces, outer) })
	if w.err != nil {
		r.cache.release([]*whole{w})
	}
	return w, w.err
}

func (r *Reader) fill(w *whole, pieces int, outer []game.Cell) error {
	w.stride = game.MaxSize * r.Size * WordBytes
	if pieces == 0 {
		// The won board has no detour, wherever on the board a first piece is put.
		w.sheets, w.bytes = index.Only(r.Exit), make([]byte, len(Sheet{}))
		for c := range (^r.Cells).All() {
			WordOf(w.sheet(r.Exit), r.Exit)[c] = Illegal
		}
		return nil
	}
	v, _ := r.cache.views.Get().(*View)
	if v == nil {
		v = new(View)
	}
	defer r.cache.views.Put(v)
	defer v.Close()
	if err := r.Open(v, pieces, outer); err != nil {
		return err
	}
	w.sheets = v.Sheets()
	w.bytes = r.cache.room(max(w.sheets.Len()-1, 0)*w.stride + len(Sheet{}))
	for sheet := range w.sheets.All() {
		v.Read(sheet, v.Words(sheet), w.sheet(sheet))
	}
	return nil
}

func (c *cache) acquire(k key) *whole {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	w := c.wholes[k]
	if w == nil {
		if c.wholes == nil {
			c.wholes = map[key]*whole{}
		}
		w = &whole{key: k}
		c.wholes[k], w.use = w, c.used.PushBack(w)
	}
	w.users++
	c.used.MoveToBack(w.use)
	return w
}

func (c *cache) release(wholes []*whole) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, w := range wholes {
		w.users--
	}
}

// room returns memory for a slab: past the limit, that of slabs no longer in use.
func (c *cache) room(bytes int) []byte {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for e := c.used.Front(); e != nil && c.bytes+int64(bytes) > c.limit; {
		w := e.Value.(*whole)
		if e = e.Next(); w.users > 0 || w.key.pieces == 0 {
			continue
		}
		c.used.Remove(w.use)
		delete(c.wholes, w.key)
		if cap(w.bytes) >= bytes {
			return w.bytes[:bytes]
		}
		c.bytes -= int64(cap(w.bytes))
	}
	room := make([]byte, bytes, bytes+bytes/8) // so that it can serve a slab of a few more sheets
	c.bytes += int64(cap(room))
	return room
}
