package journal

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/builder/internal/kernel"
	"github.com/exitgrid/exitgrid/builder/internal/region"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

const (
	slabs, layers = 12, 3
	memoryChunks  = 4 // the journals below take more than twice that
)

// A written is a journal of random entries, and what was put into it.
type written struct {
	journal *Journal
	runs    [slabs][]Run
	entries [slabs][index.SetCells][layers][]index.Set
}

func write(t *testing.T, streaming bool, createFile func() (*os.File, error)) *written {
	bytes, release, err := region.Reserve(memoryChunks * ChunkBytes)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	pager := NewPager(region.Take[index.Set](&bytes, memoryChunks*chunkWords), streaming, createFile)
	t.Cleanup(pager.Close)

	masks, random := kernel.NewBoard(8, game.At(2, 3), 4), rand.New(rand.NewPCG(1, 2))
	w := &written{journal: New(pager, masks, false)}
	log := w.journal.Writer()
	defer log.Close()
	for layer := range uint8(layers) {
		for slab := range slabs {
			log.EndRun()
			for sheet := range masks.InOrder(index.Cells(8)) {
				entry := log.Reserve()
				for i := range entry {
					entry[i] = index.Set(random.Uint64())
				}
				w.entries[slab][sheet][layer] = slices.Clone(entry[:kernel.EntryLen(entry[:])])
				log.Commit(entry, &w.runs[slab], sheet, layer)
			}
		}
	}
	return w
}

// check compares an open history with what was written.
func (w *written) check(t *testing.T, h *History, slab int) {
	t.Helper()
	for sheet := range index.Cells(8).All() {
		layer := layers
		for change := range h.Changes(sheet) {
			layer--
			if got := change.Entry[:kernel.EntryLen(change.Entry[:])]; int(change.Layer) != layer || !slices.Equal(got, w.entries[slab][sheet][layer]) {
				t.Fatalf("slab %d, sheet %v, layer %d comes back as layer %d with %v", slab, sheet, layer, change.Layer, got)
			}
		}
		if layer != 0 {
			t.Fatalf("slab %d, sheet %v lacks %d layers", slab, sheet, layer)
		}
	}
}

func creating(path string) func() (*os.File, error) {
	return func() (*os.File, error) { return os.Create(path) }
}

func TestEvictedChunksComeBack(t *testing.T) {
	for _, streaming := range []bool{false, true} {
		w := write(t, streaming, creating(filepath.Join(t.TempDir(), "scratch")))
		// The first slab stays open, so its chunks must outlast every eviction.
		var first, h History
		first.Open(w.journal, w.runs[0])
		for slab := range slabs {
			w.journal.ReadAhead(w.runs[(slab+1)%slabs])
			if !h.Open(w.journal, w.runs[slab]) {
				t.Fatal(w.journal.pager.Err())
			}
			w.check(t, &h, slab)
			h.Close()
		}
		w.check(t, &first, 0)
		if got, chunks := w.journal.pager.ReadBack.Load(), len(w.journal.chunks); got < memoryChunks || chunks <= 2*memoryChunks {
			t.Errorf("streaming %v: %d of %d chunks were read back", streaming, got, chunks)
		}
	}
}

func TestAClosedHistoryFreesItsMemory(t *testing.T) {
	w := write(t, false, creating(filepath.Join(t.TempDir(), "scratch")))
	var h History
	for slab := range slabs {
		for run := range slices.Chunk(w.runs[slab], 1) {
			h.Open(w.journal, run)
			h.Close()
		}
	}
	if held := w.journal.pager.lru.Len(); held != memoryChunks {
		t.Errorf("%d chunks are held, in memory for %d", held, memoryChunks)
	}
}

func TestAFlippedBitInTheScratchFileIsFound(t *testing.T) {
	for _, at := range []int{0, ChunkBytes / 2, ChunkBytes - 1} {
		path := filepath.Join(t.TempDir(), "scratch")
		w := write(t, false, creating(path))
		bytes, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		bytes[at] ^= 0x10 // the first slab's first chunk was the first to be evicted
		if err := os.WriteFile(path, bytes, 0o666); err != nil {
			t.Fatal(err)
		}
		var h History
		if opened, err := h.Open(w.journal, w.runs[0]), w.journal.pager.Err(); opened || !errors.Is(err, errChecksum) {
			t.Errorf("with byte %d changed: opened %v, error %v", at, opened, err)
		}
	}
}

func TestAFailedPagerStaysWithinItsMemoryAndGivesNothingBack(t *testing.T) {
	w := write(t, false, creating(filepath.Join(t.TempDir(), "absent", "scratch")))
	if err, held := w.journal.pager.Err(), w.journal.pager.lru.Len(); !errors.Is(err, os.ErrNotExist) || held != memoryChunks {
		t.Errorf("error %v, with %d chunks held", err, held)
	}
	var h History
	for slab := range slabs {
		if h.Open(w.journal, w.runs[slab]) {
			t.Errorf("slab %d opens", slab)
		}
	}
}
