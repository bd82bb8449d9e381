package journal

import (
	"container/list"
	"os"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/internal/table/index"
)

const (
	// ChunkBytes is the unit in which a journal grows, and moves to and from the disk.
	ChunkBytes = 64 << 10
	chunkWords = ChunkBytes / 8
	// DiskThreads is how many reads and writes are under way at once.
	DiskThreads = 8
	// maxWriteAhead is the most chunks that are written before their memory is needed.
	maxWriteAhead = 512
)

// A chunk is a piece of a journal: in memory, in the scratch file, or in both.
type chunk struct {
	words []index.Set   // nil while it is only in the file
	inLRU *list.Element // nil if it is resident
	pins  int
	busy  bool // it is being read or written

	saved    bool // it is in the file, or being written there
	offset   int64
	checksum uint32 // keeps a bad disk from turning into a wrong distance
}

// A Pager keeps journals within a fixed amount of memory. When that is full, it evicts the
// least recently used chunk to a scratch file, and reads it back when it is pinned.
// Once the file has failed, evicted chunks are dropped and nothing can be pinned.
type Pager struct {
	// ReadBack counts the evicted chunks that have been read from the file.
	ReadBack atomic.Int64

	createFile func() (*os.File, error)
	// background takes reads and writes ahead of need, so that the disk works while the
	// search does. They are only hints. It is nil unless the pager is streaming.
	background chan func()
	threads    sync.WaitGroup

	mutex     sync.Mutex
	idle      sync.Cond     // signals that a chunk is no longer busy
	free      [][]index.Set // memory that no chunk has had yet
	lru       list.List     // the chunks in memory that may be evicted, the least recently used first
	unsaved   []*chunk      // the sealed chunks that await writing ahead, the oldest first
	file      *os.File      // nil until the first write
	fileBytes int64
	err       error
}

// NewPager returns a pager over some page-aligned memory. It creates its scratch file at
// the first write. A streaming pager is one that expects to need the file.
func NewPager(memory []index.Set, streaming bool, createFile func() (*os.File, error)) *Pager {
	p := &Pager{createFile: createFile, free: [][]index.Set{memory}}
	p.idle.L = &p.mutex
	if streaming {
		p.background = make(chan func(), min(len(memory)/chunkWords/8+1, maxWriteAhead))
		for range DiskThreads {
			p.threads.Go(func() {
				for transfer := range p.background {
					transfer()
				}
			})
		}
	}
	return p
}

// Streaming reports whether the pager reads and writes ahead.
func (p *Pager) Streaming() bool { return p.background != nil }

// Close ends the background work, and drops the scratch file.
func (p *Pager) Close() {
	if p.Streaming() {
		close(p.background)
	}
	p.threads.Wait()
	_ = p.file.Close() // it may never have been created, and nothing in it is wanted
}

// Grow gives the pager more page-aligned memory.
func (p *Pager) Grow(memory []index.Set) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.free = append(p.free, memory)
}

// Err returns the scratch file's first failure.
func (p *Pager) Err() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.err
}

// allocate returns a new chunk, pinned. A resident one stays pinned.
func (p *Pager) allocate(resident bool) *chunk {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	c := &chunk{words: p.takeMemory(), pins: 1}
	if !resident {
		c.inLRU = p.lru.PushBack(c)
	}
	return c
}

// seal unpins a new chunk, which will not change again. If memory is running out, it has
// the oldest unsaved chunk written ahead, so that evicting that one need not wait.
func (p *Pager) seal(c *chunk) {
	var oldest *chunk
	p.mutex.Lock()
	c.pins--
	if p.Streaming() {
		if p.unsaved = append(p.unsaved, c); len(p.free) == 0 || len(p.free[0]) < cap(p.background)*chunkWords {
			oldest, p.unsaved = p.unsaved[0], p.unsaved[1:]
		}
	}
	p.mutex.Unlock()
	if oldest != nil {
		p.inBackground(func() {
			p.mutex.Lock()
			defer p.mutex.Unlock()
			p.save(oldest)
		})
	}
}

func (p *Pager) readAhead(c *chunk) {
	p.mutex.Lock()
	absent := c.words == nil && !c.busy
	p.mutex.Unlock()
	if absent {
		p.inBackground(func() {
			if p.pin(c) {
				p.unpin(c)
			}
		})
	}
}

// inBackground queues a transfer, or drops it if the queue is full.
func (p *Pager) inBackground(transfer func()) {
	select {
	case p.background <- transfer:
		runtime.Gosched() // with every core searching, the transfer would wait 10 ms for one
	default:
	}
}

// pin keeps a chunk in memory until unpin, and reports whether it could.
func (p *Pager) pin(c *chunk) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for c.busy {
		p.idle.Wait()
	}
	if c.words == nil && p.err == nil {
		p.load(c)
	}
	if p.err != nil {
		return false
	}
	c.pins++
	p.lru.MoveToBack(c.inLRU)
	return true
}

func (p *Pager) unpin(chunks ...*chunk) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, c := range chunks {
		c.pins--
	}
}
