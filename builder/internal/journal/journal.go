// Package journal records which layer of the search reached each placement, as a log of
// the changes to each sheet. A Writer appends to the log, a History reads one slab's part
// of it, and a Pager moves what does not fit in memory to a scratch file.
//
//	journal   chunks of 64 KiB, each filled by one Writer
//	chunk     runs
//	run       one slab's changes in one layer: a set of sheets, then an entry for each
//	entry     one change to one sheet; see kernel.Entry
package journal

import (
	"sync"

	"github.com/exitgrid/exitgrid/builder/internal/kernel"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A Journal is the log of one table. It must not be read while it is being written.
type Journal struct {
	pager    *Pager
	masks    *kernel.Board
	resident bool
	mutex    sync.Mutex // guards appending to chunks
	chunks   []*chunk
}

// New returns an empty journal. A resident one never leaves memory, and so is read
// without locks or failures.
func New(pager *Pager, masks *kernel.Board, resident bool) *Journal {
	return &Journal{pager: pager, masks: masks, resident: resident}
}

// Finish says that nothing more will be written to any of the pager's journals. If none of this
// one has left memory, it is resident from then on.
func (j *Journal) Finish() {
	j.pager.mutex.Lock()
	defer j.pager.mutex.Unlock()
	j.resident = j.resident || !j.pager.Streaming() && j.pager.file == nil && j.pager.err == nil
}

// A Run locates a run in its journal. The caller keeps a list of them for each slab.
type Run struct {
	chunk      uint32
	offset     uint16
	layer      uint8
	cacheLines uint8 // how many to prefetch, up to 64
}

const (
	// A run's header is its set of sheets, each as its place in the order of a sweep.
	runHeaderWords = 1
	noRun          = -1

	// This does not compile if a Run's offset is too narrow.
	_ = uint16(chunkWords - 1)
)

// A Writer appends to a journal for one thread, in a chunk of its own.
type Writer struct {
	journal     *Journal
	chunk       *chunk
	chunkNumber int
	runStart    int // where in the chunk the open run begins, or noRun
	end         int // how many of the chunk's words are in use
}

// Writer returns a new writer, which must be closed.
func (j *Journal) Writer() Writer { return Writer{journal: j} }

// EndRun makes the next entry begin a new run.
func (w *Writer) EndRun() { w.runStart = noRun }

// Reserve returns room for the next entry, so that a kernel can write it in place.
func (w *Writer) Reserve() *kernel.Entry {
	if w.chunk == nil || chunkWords-w.end < runHeaderWords+len(kernel.Entry{}) {
		w.nextChunk()
	}
	if w.runStart == noRun {
		return (*kernel.Entry)(w.chunk.words[w.end+runHeaderWords:])
	}
	return (*kernel.Entry)(w.chunk.words[w.end:])
}

// Commit keeps the reserved entry as a sheet's change. If it begins a run, that is added
// to the slab's runs. A run's sheets must come in the order of a sweep.
func (w *Writer) Commit(entry *kernel.Entry, runs *[]Run, sheet game.Cell, layer uint8) {
	if w.runStart == noRun {
		*runs = append(*runs, Run{chunk: uint32(w.chunkNumber), offset: uint16(w.end), layer: layer})
		w.chunk.words[w.end] = 0
		w.runStart, w.end = w.end, w.end+runHeaderWords
	}
	w.chunk.words[w.runStart] |= index.Only(w.journal.masks.Place[sheet%index.SetCells])
	w.end += kernel.EntryLen(entry[:])
	(*runs)[len(*runs)-1].cacheLines = uint8(min(w.end/8-w.runStart/8+1, index.SetCells))
}

func (w *Writer) nextChunk() {
	w.Close()
	j := w.journal
	w.chunk = j.pager.allocate(j.resident)
	j.mutex.Lock()
	defer j.mutex.Unlock()
	w.chunkNumber, w.runStart, w.end = len(j.chunks), noRun, 0
	j.chunks = append(j.chunks, w.chunk)
}

// Close gives up the writer's chunk, which may then be evicted.
func (w *Writer) Close() {
	if w.chunk != nil && !w.journal.resident {
		w.journal.pager.seal(w.chunk)
	}
	w.chunk = nil
}
