package solver

import (
	"slices"
	"sync/atomic"
)

// A note is what a search knows of a position: a number of detours and a mark, whose
// meanings are that search's own.
type note uint16

const (
	noteBits    = 9
	marked      = note(1)
	mostDetours = 1<<(noteBits-1) - 1

	// This does not compile if a word cannot hold a key and a note.
	_ = uint(64 - keyBits - noteBits)
)

func noteOf(detours int) note { return note(detours << 1) }
func (n note) detours() int   { return int(n >> 1) }

// notes is a hash table from keys to notes. It starts as one page for every search, so an
// easy case stays in the processor's cache and pays nothing for a hard one before it.
// Each page is probed by itself, and when they fill up, all are split in two.
//
// Several threads may get, fetch and raise at once. The other methods need the table to themselves.
type notes struct {
	pool   *pool
	pages  []*page
	used   int
	broken error // why it could not grow
	shift  uint  // from a hash to a page and a word in it
}

// isFull leaves room for chance: no page is ever eighteen standard deviations fuller than the mean.
func (t *notes) isFull(used int) bool { return used >= len(t.pages)*(pageWords*2/3) }

// reset starts an empty table; the pool has taken back the old one's pages.
func (t *notes) reset(from *pool) error {
	first, err := from.take()
	if err != nil {
		return err
	}
	clear(first[:])
	t.broken = nil
	t.pool, t.pages, t.used, t.shift = from, append(t.pages[:0], first), 0, 64-pageBits
	return nil
}

func (t *notes) home(k key) uint64 {
	const golden = 0x9e3779b97f4a7c15
	hash := uint64(k) * golden
	return (hash ^ hash>>32) * golden >> (t.shift & 63)
}

// find returns the word that holds a key or would, and what it held.
func (t *notes) find(k key) (word *uint64, entry uint64) {
	at := t.home(k)
	for p := t.pages[at>>pageBits]; ; at++ {
		word = &p[at&(pageWords-1)]
		if entry = atomic.LoadUint64(word); entry == 0 || key(entry>>noteBits) == k {
			return word, entry
		}
	}
}

func entryOf(k key, n note) uint64 { return uint64(k)<<noteBits | uint64(n) }

// fetch reads where some children's notes would be. With no branch between the reads,
// the processor waits for all of them at once.
func (t *notes) fetch(children []child) {
	for i := range children {
		at := t.home(children[i].key)
		atomic.LoadUint64(&t.pages[at>>pageBits][at&(pageWords-1)])
	}
}

func (t *notes) get(k key) (n note, found bool) {
	_, entry := t.find(k)
	return note(entry & (1<<noteBits - 1)), entry != 0
}

// raise gives a key a note unless it has a greater one, and reports whether the key is new. The
// caller must count that, and grow the table in time.
func (t *notes) raise(k key, n note) (isNew bool) {
	for {
		word, entry := t.find(k)
		if entry >= entryOf(k, n) || atomic.CompareAndSwapUint64(word, entry, entryOf(k, n)) {
			return entry == 0
		}
	}
}

// add notes a key unless it has a note, and reports whether it was new.
func (t *notes) add(k key, n note) (bool, error) {
	word, entry := t.find(k)
	if entry != 0 {
		return false, nil
	}
	*word = entryOf(k, n)
	if t.used++; t.isFull(t.used) {
		return true, t.grow()
	}
	return true, nil
}

func (t *notes) set(k key, n note) error {
	if word, entry := t.find(k); entry != 0 {
		*word = entryOf(k, n)
		return nil
	}
	_, err := t.add(k, n)
	return err
}

// grow splits page i into 2i and 2i+1, from the last down, so that none is overwritten
// before its turn. After an error the table is of no more use.
func (t *notes) grow() error {
	n := len(t.pages)
	t.pages, t.shift = slices.Grow(t.pages, n)[:2*n], t.shift-1
	for i := n - 1; i >= 0; i-- {
		old := t.pages[i]
		for _, half := range [...]int{2 * i, 2*i + 1} {
			fresh, err := t.pool.take()
			if err != nil {
				return err
			}
			clear(fresh[:])
			t.pages[half] = fresh
		}
		for _, entry := range old {
			if entry != 0 {
				word, _ := t.find(key(entry >> noteBits))
				*word = entry
			}
		}
		t.pool.give(old)
	}
	return nil
}
