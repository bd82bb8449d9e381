package builder

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"sync"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/store"
)

// A scratchFile holds chunks in the database's side folder. It is made when it is
// first written to, and is gone when it is closed or the process is killed.
type scratchFile struct {
	database string

	once sync.Once
	file *os.File
	err  error
	size atomic.Int64
}

// An extent is a chunk's place in the file. The checksum keeps a bad disk from
// turning into a wrong distance.
type extent struct {
	offset   int64
	checksum uint32
}

func (f *scratchFile) write(words []index.Set) (extent, error) {
	f.once.Do(func() {
		if f.file, f.err = disk.Scratch(f.database); f.err == nil {
			bypassCache(f.file)
		}
	})
	if f.err != nil {
		return extent{}, f.fault(f.err)
	}
	bytes := memory.BytesOf(words)
	at := extent{f.size.Add(chunkBytes) - chunkBytes, crc32.ChecksumIEEE(bytes)}
	_, err := f.file.WriteAt(bytes, at.offset)
	return at, f.fault(err)
}

func (f *scratchFile) read(words []index.Set, at *extent) error {
	bytes := memory.BytesOf(words)
	_, err := f.file.ReadAt(bytes, at.offset)
	if err == nil && crc32.ChecksumIEEE(bytes) != at.checksum {
		err = errors.New("the disk gave back other bytes than it was given")
	}
	return f.fault(err)
}

func (f *scratchFile) fault(cause error) error {
	if cause == nil {
		return nil
	}
	return &store.Error{Path: f.database, Reason: store.ErrUnwritable, Cause: fmt.Errorf("streaming through the side folder: %w", cause)}
}

func (f *scratchFile) close() {
	if f.file != nil {
		_ = f.file.Close() // nothing in it is wanted
	}
}
