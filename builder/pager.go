package builder

import (
	"container/list"
	"runtime"
	"sync"

	"github.com/exitgrid/exitgrid/internal/table/index"
)

const (
	chunkWords = 8 << 10
	chunkBytes = 8 * chunkWords
	// diskThreads is how many reads and writes are under way at once.
	diskThreads = 8
	// mostAhead is how many chunks are written before their memory is wanted.
	mostAhead = 512
)

// A chunk is a piece of a journal: in memory, in the scratch file, or in both.
type chunk struct {
	words []index.Set // nil while it is only in the file
	use   *list.Element
	pins  int
	busy  bool // being read or written
	saved *extent
}

// A pager keeps a lane's journals within their memory. When that is full, the chunk
// that was used least lately goes to a scratch file, and comes back when it is pinned.
// After a failure of that file it hands out nothing.
type pager struct {
	file scratchFile
	// chores run in the background, so that the disk works while the search does.
	// They are only hints. It is nil unless the plan expects to need the file.
	chores chan func()
	ahead  int

	mutex   sync.Mutex
	idle    sync.Cond     // a chunk is no longer busy
	unused  [][]index.Set // stretches of memory
	used    list.List     // of the chunks that may leave memory, the least lately used first
	unsaved []*chunk      // the oldest first
	err     error
}

// newPager returns a pager, and the function that ends its work and drops its file.
func newPager(database string, memory []index.Set, streams bool) (p *pager, stop func()) {
	p = &pager{file: scratchFile{database: database}, unused: [][]index.Set{memory}}
	p.idle.L = &p.mutex
	var threads sync.WaitGroup
	if streams {
		p.ahead = min(len(memory)/chunkWords/8+1, mostAhead)
		p.chores = make(chan func(), p.ahead)
		for range diskThreads {
			threads.Go(func() {
				for chore := range p.chores {
					chore()
				}
			})
		}
	}
	return p, func() {
		if streams {
			close(p.chores)
		}
		threads.Wait()
		p.file.close()
	}
}

// adopt adds to the pager's memory.
func (p *pager) adopt(memory []index.Set) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.unused = append(p.unused, memory)
}

func (p *pager) failure() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.err
}

// fresh returns a new chunk, pinned, or nil. A resident one is pinned for good.
func (p *pager) fresh(resident bool) *chunk {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	c := &chunk{words: p.room(), pins: 1}
	if p.err != nil {
		return nil
	}
	if !resident {
		c.use = p.used.PushBack(c)
	}
	return c
}

// filled unpins a fresh chunk, which will not change again.
func (p *pager) filled(c *chunk) {
	var oldest *chunk
	p.mutex.Lock()
	c.pins--
	if p.chores != nil {
		if p.unsaved = append(p.unsaved, c); len(p.unused) == 0 || len(p.unused[0]) < p.ahead*chunkWords {
			oldest, p.unsaved = p.unsaved[0], p.unsaved[1:]
		}
	}
	p.mutex.Unlock()
	if oldest != nil {
		p.soon(func() {
			p.mutex.Lock()
			defer p.mutex.Unlock()
			if !oldest.busy {
				p.save(oldest)
			}
		})
	}
}

// expect has a chunk read before it is pinned.
func (p *pager) expect(c *chunk) {
	p.mutex.Lock()
	absent := c.words == nil && !c.busy
	p.mutex.Unlock()
	if absent {
		p.soon(func() {
			if p.pin(c) {
				p.unpin(c)
			}
		})
	}
}

func (p *pager) soon(chore func()) {
	select {
	case p.chores <- chore:
		runtime.Gosched() // with every core searching, a chore would wait 10 ms for one
	default:
	}
}

// pin keeps a chunk in memory until unpin, and reports whether it could.
func (p *pager) pin(c *chunk) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for c.busy {
		p.idle.Wait()
	}
	if c.words == nil && p.err == nil {
		c.busy = true
		words := p.room()
		p.unlocked(c, func() error { return p.file.read(words, c.saved) })
		c.words, c.use = words, p.used.PushBack(c)
	}
	if p.err != nil {
		return false
	}
	c.pins++
	p.used.MoveToBack(c.use)
	return true
}

func (p *pager) unpin(chunks ...*chunk) {
	if len(chunks) == 0 {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, c := range chunks {
		c.pins--
	}
}

// The rest are called with the mutex held.

// room returns the memory for a chunk.
func (p *pager) room() []index.Set {
	for ; len(p.unused) > 0; p.unused = p.unused[1:] {
		if memory := p.unused[0]; len(memory) >= chunkWords {
			p.unused[0] = memory[chunkWords:]
			return memory[:chunkWords]
		}
	}
	for e := p.used.Front(); e != nil; e = e.Next() {
		if c := e.Value.(*chunk); c.pins == 0 && !c.busy {
			p.save(c)
			words := c.words
			c.words = nil
			p.used.Remove(e)
			return words
		}
	}
	return make([]index.Set, chunkWords) // all is pinned: better a little over the plan than stuck
}

func (p *pager) save(c *chunk) {
	if c.saved != nil || p.err != nil {
		return
	}
	var saved extent
	p.unlocked(c, func() (err error) {
		saved, err = p.file.write(c.words)
		return err
	})
	c.saved = &saved
}

// unlocked lets the other threads go on while a chunk is read or written.
func (p *pager) unlocked(c *chunk, transfer func() error) {
	c.busy = true
	err := p.err
	if err == nil {
		p.mutex.Unlock()
		err = transfer()
		p.mutex.Lock()
	}
	if c.busy = false; p.err == nil {
		p.err = err
	}
	p.idle.Broadcast()
}
