package bfs

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/exitgrid/exitgrid/builder/internal/journal"
	"github.com/exitgrid/exitgrid/builder/internal/region"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
)

// A trial builds one table.
type trial struct {
	table   catalogue.Table
	threads int
	layout  func(c *Chain, threads int) Layout
	scratch func(path string) (*os.File, error)
}

func inMemory(c *Chain, threads int) Layout {
	_, region := c.RegionBytes(threads)
	return c.Layout(region, threads)
}

// leastPlanned is the layout of a build with the least memory that it accepts.
func leastPlanned(c *Chain, threads int) Layout {
	region, _ := c.RegionBytes(threads)
	return c.Layout(region, threads)
}

// cramped leaves the top table's journal only a few chunks, and a pass so many layers.
func cramped(layers int) func(*Chain, int) Layout {
	return func(c *Chain, _ int) Layout {
		return Layout{Arena: c.ArenaBytes(layers, 0), Journal: 16 * journal.ChunkBytes, Streamed: 1}
	}
}

// An outcome counts the evicted chunks that were read back. A search reads its journal only
// to begin a second or later pass.
type outcome struct {
	built                        *catalogue.Built
	err                          error
	readBySearch, readByEncoding int64
	reported                     float64
}

func (tr trial) run(t *testing.T) (o outcome) {
	c := Chains([]catalogue.Table{tr.table})[0]
	_, size := c.RegionBytes(tr.threads)
	reserved, release, err := region.Reserve(size)
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	path := filepath.Join(t.TempDir(), "scratch")
	finished := make(chan *catalogue.Built, 1)
	b := &Builder{
		Threads: tr.threads, Region: reserved,
		Scratch: func() (*os.File, error) { return tr.scratch(path) }, Finished: finished,
	}
	b.Track = func(catalogue.Table, int64) func(float64) {
		return func(fraction float64) {
			if o.reported = fraction; fraction < searchFraction {
				o.readBySearch = b.pager.ReadBack.Load()
			}
		}
	}
	o.err = b.BuildChain(t.Context(), c, tr.layout(c, tr.threads))
	close(finished)
	o.built, o.readByEncoding = <-finished, b.pager.ReadBack.Load()-o.readBySearch
	return o
}

var (
	mirrored   = catalogue.Table{Size: 6, Pieces: 5, Exit: game.At(2, 2)}
	unmirrored = catalogue.Table{Size: 8, Pieces: 4, Exit: game.At(2, 3)}
	// large is large enough for its least plan to take a second pass.
	large = catalogue.Table{Size: 7, Pieces: 5, Exit: game.At(1, 2)}
)

func TestStreamingGivesTheSameTable(t *testing.T) {
	for i, tr := range []trial{
		{mirrored, 3, cramped(1), disk.CreateScratch},
		{mirrored, 2, cramped(3), disk.CreateScratch},
		{unmirrored, 1, cramped(1), disk.CreateScratch},
		{large, 1, leastPlanned, disk.CreateScratch},
	} {
		got, want := tr.run(t), trial{tr.table, 2, inMemory, nil}.run(t)
		if got.err != nil || want.err != nil || !reflect.DeepEqual(got.built, want.built) {
			t.Errorf("trial %d gives another table, or the errors %v and %v", i, got.err, want.err)
		}
		if got.readBySearch == 0 || got.readByEncoding == 0 {
			t.Errorf("in trial %d, later passes read back %d chunks, and the encoding %d", i, got.readBySearch, got.readByEncoding)
		}
	}
}

func TestAFailedScratchFileGivesAnErrorAndNoTable(t *testing.T) {
	for _, c := range []struct {
		failure      string
		flags        int
		layers       int
		whileEncoded bool
	}{
		{"no file", os.O_RDWR, 1, false},
		{"writing", os.O_RDONLY, 1, false},
		{"reading for a later pass", os.O_WRONLY, 1, false},
		{"reading for the encoding", os.O_WRONLY, maxLayers, true},
	} {
		got := trial{mirrored, 2, cramped(c.layers), func(path string) (*os.File, error) {
			// On Windows, a file that is opened with O_CREATE can always be written.
			if c.failure != "no file" {
				if err := os.WriteFile(path, nil, 0o666); err != nil {
					t.Error(err)
				}
			}
			return os.OpenFile(path, c.flags, 0)
		}}.run(t)
		if !errors.Is(got.err, ErrScratch) || got.built != nil || (got.reported >= searchFraction) != c.whileEncoded {
			t.Errorf("%s: error %v at %.2f of the work; built %v", c.failure, got.err, got.reported, got.built != nil)
		}
	}
}
