package solver

import "slices"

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
// Each page is probed by itself, and when one fills up, all are split in two.
type notes struct {
	pool  *pool
	pages []*page
	used  []uint16 // by page
	shift uint     // from a hash to a page and a word in it
	// fetched keeps the compiler from dropping the reads of fetch.
	fetched uint64
}

const fullPage = pageWords * 3 / 4

// reset starts an empty table; the pool has taken back the old one's pages.
func (t *notes) reset(from *pool) error {
	first, err := from.take()
	if err != nil {
		return err
	}
	clear(first[:])
	t.pool, t.pages, t.used, t.shift = from, append(t.pages[:0], first), append(t.used[:0], 0), 64-pageBits
	return nil
}

func (t *notes) home(k key) uint64 {
	const golden = 0x9e3779b97f4a7c15
	hash := uint64(k) * golden
	return (hash ^ hash>>32) * golden >> (t.shift & 63)
}

// find returns the word that holds a key or would, and the number of its page.
func (t *notes) find(k key) (word *uint64, number uint64) {
	at := t.home(k)
	number = at >> pageBits
	for p := t.pages[number]; ; at++ {
		if word = &p[at&(pageWords-1)]; *word == 0 || key(*word>>noteBits) == k {
			return word, number
		}
	}
}

// fetch reads where some children's notes would be. With no branch between the reads,
// the processor waits for all of them at once.
func (t *notes) fetch(children []child) {
	for i := range children {
		at := t.home(children[i].key)
		t.fetched ^= t.pages[at>>pageBits][at&(pageWords-1)]
	}
}

func (t *notes) get(k key) (n note, found bool) {
	word, _ := t.find(k)
	return note(*word & (1<<noteBits - 1)), *word != 0
}

// add notes a key unless it has a note, and reports whether it was new.
func (t *notes) add(k key, n note) (bool, error) {
	word, number := t.find(k)
	if *word != 0 {
		return false, nil
	}
	*word = uint64(k)<<noteBits | uint64(n)
	if t.used[number]++; t.used[number] < fullPage {
		return true, nil
	}
	return true, t.grow()
}

func (t *notes) set(k key, n note) error {
	if word, _ := t.find(k); *word != 0 {
		*word = uint64(k)<<noteBits | uint64(n)
		return nil
	}
	_, err := t.add(k, n)
	return err
}

// grow splits page i into 2i and 2i+1, from the last down, so that none is overwritten
// before its turn. After an error the table is of no more use.
func (t *notes) grow() error {
	n := len(t.pages)
	t.pages, t.used, t.shift = slices.Grow(t.pages, n)[:2*n], slices.Grow(t.used, n)[:2*n], t.shift-1
	for i := n - 1; i >= 0; i-- {
		old := t.pages[i]
		for _, half := range [...]int{2 * i, 2*i + 1} {
			fresh, err := t.pool.take()
			if err != nil {
				return err
			}
			clear(fresh[:])
			t.pages[half], t.used[half] = fresh, 0
		}
		for _, entry := range old {
			if entry != 0 {
				word, number := t.find(key(entry >> noteBits))
				*word = entry
				t.used[number]++
			}
		}
		t.pool.give(old)
	}
	return nil
}
