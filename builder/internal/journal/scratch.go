package journal

import (
	"cmp"
	"errors"
	"hash/crc32"

	"github.com/exitgrid/exitgrid/builder/internal/region"
	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// This file moves chunks to and from the scratch file. Its methods are called with the
// pager's mutex held.

var errChecksum = errors.New("the disk gave back other bytes than it was given")

// takeMemory returns the memory for a chunk, by evicting another if need be.
func (p *Pager) takeMemory() []index.Set {
	for ; len(p.free) > 0; p.free = p.free[1:] {
		if stretch := p.free[0]; len(stretch) >= chunkWords {
			p.free[0] = stretch[chunkWords:]
			return stretch[:chunkWords]
		}
	}
	for e := p.lru.Front(); e != nil; e = e.Next() {
		if c := e.Value.(*chunk); c.pins == 0 && !c.busy {
			p.save(c)
			words := c.words
			c.words = nil
			p.lru.Remove(e)
			return words
		}
	}
	return make([]index.Set, chunkWords) // every chunk is pinned: better a little over the plan than stuck
}

// save appends a chunk to the file, unless it is there.
func (p *Pager) save(c *chunk) {
	if c.saved {
		return
	}
	if p.file == nil && p.err == nil {
		if p.file, p.err = p.createFile(); p.err == nil {
			disk.BypassCache(p.file)
		}
	}
	c.saved, c.offset, p.fileBytes = true, p.fileBytes, p.fileBytes+ChunkBytes
	p.transfer(c, func() error {
		c.checksum = crc32.ChecksumIEEE(region.BytesOf(c.words))
		_, err := p.file.WriteAt(region.BytesOf(c.words), c.offset)
		return err
	})
}

// load reads an evicted chunk back.
func (p *Pager) load(c *chunk) {
	c.busy = true // takeMemory may release the mutex
	words := p.takeMemory()
	p.transfer(c, func() error {
		_, err := p.file.ReadAt(region.BytesOf(words), c.offset)
		if err == nil && crc32.ChecksumIEEE(region.BytesOf(words)) != c.checksum {
			return errChecksum
		}
		return err
	})
	c.words, c.inLRU = words, p.lru.PushBack(c)
	p.ReadBack.Add(1)
}

// transfer reads or writes a chunk with the mutex released, so that other threads go on.
// After a failure it does neither.
func (p *Pager) transfer(c *chunk, readOrWrite func() error) {
	if p.err == nil {
		c.busy = true
		p.mutex.Unlock()
		err := readOrWrite()
		p.mutex.Lock()
		p.err = cmp.Or(p.err, err)
	}
	c.busy = false
	p.idle.Broadcast()
}
