//go:build !wasm

package file

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"

	"go.etcd.io/bbolt"

	"github.com/exitgrid/exitgrid/internal/system/cleanup"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
)

// CommitBytes bounds a transaction, which bbolt holds in memory several times over.
const CommitBytes = 4 << 20

// Two compact blocks leave much of a usual page empty, so a file of many has larger pages.
const manyBlocks, largePageSize = 2048, 16 << 10

// A Writer fills a new file. It is given the records in key order and commits by their
// size alone, which is what makes the file's bytes reproducible:
//
//	PutHeader
//	for each table in order: PutBlock for each of its blocks, then PutFigures
//	PutGuests, if there are any
//	Finish
type Writer struct {
	path    string
	db      *bbolt.DB
	tx      *bbolt.Tx
	pending int // the bytes in tx
}

// Create makes an empty database, in place of any file that a killed process left
// half-written.
func Create(path string) (*Writer, error) {
	w := &Writer{path: path}
	if err := w.create(pageSize); err != nil {
		return nil, err
	}
	return w, nil
}

func (w *Writer) create(pageSize int) error {
	if err := os.Remove(w.path); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	db, err := bbolt.Open(w.path, 0o666, &bbolt.Options{
		PageSize: pageSize, NoSync: true, NoGrowSync: true, NoStatistics: true,
		InitialMmapSize: 2 * CommitBytes, // growing the map copies the transaction
	})
	if err == nil {
		w.db = db
	}
	return err
}

// PutHeader lists the tables to come, in order, each with its coding. The file gets the
// oldest format version that has all those codings.
func (w *Writer) PutHeader(tables []catalogue.Table, codingOf func(catalogue.Table) coding.ID) error {
	var list []byte
	version, compactBlocks := coding.Patterns.Format(), 0
	for _, t := range tables {
		id := codingOf(t)
		list, version = append(appendName(list, t), byte(id)), max(version, id.Format())
		if id == coding.Compact {
			compactBlocks += len(catalogue.Blocks(t))
		}
	}
	if compactBlocks >= manyBlocks {
		if err := cleanup.Step(func() error { return cmp.Or(w.db.Close(), w.create(largePageSize)) }); err != nil {
			return err
		}
	}
	if err := w.put([]byte(formatKey), formatPayload(version)); err != nil {
		return err
	}
	return w.put([]byte(tablesKey), list)
}

// PutBlock adds one of a table's blocks.
func (w *Writer) PutBlock(t catalogue.Table, id coding.ID, number int, coded []byte) error {
	return w.put(blockKey(t, id, number), coded)
}

// PutFigures adds a table's entry, and the range of each of its blocks.
func (w *Writer) PutFigures(e catalogue.Entry, ranges []catalogue.Range) error {
	if err := w.put(recordKey(e.Table, entryKind), entryPayload(e)); err != nil {
		return err
	}
	return w.put(recordKey(e.Table, rangesKind), rangesPayload(ranges))
}

// PutGuests copies all that another program has put in a file.
func (w *Writer) PutGuests(ctx context.Context, from *File) error {
	return from.tree.eachGuest(func(g guest) error { return cmp.Or(ctx.Err(), w.putGuest(g)) })
}

// Finish closes the file and returns its size. It does not sync it.
func (w *Writer) Finish() (size int64, err error) {
	if err := w.commit(); err != nil {
		return 0, err
	}
	err = w.db.View(func(tx *bbolt.Tx) error {
		size = tx.Size()
		return nil
	})
	if err := cmp.Or(err, w.db.Close()); err != nil {
		return 0, err
	}
	return size, os.Truncate(w.path, size) // On Windows, mapping the file pads it.
}

// Discard closes and removes the file, which gives a full disk its room back at once.
func (w *Writer) Discard() {
	if w.tx != nil {
		_ = w.tx.Rollback()
	}
	_ = w.db.Close()
	_ = os.Remove(w.path)
}

var ourBucket = [][]byte{[]byte(bucketName)}

func (w *Writer) put(key, payload []byte) error {
	b, err := w.bucket(ourBucket, len(key)+len(payload))
	if err != nil {
		return err
	}
	return b.Put(key, seal(key, payload))
}

func (w *Writer) putGuest(g guest) error {
	const overhead = 64 // what bbolt holds for each, which counts where records are tiny
	b, err := w.bucket(g.buckets, overhead+len(g.key)+len(g.value))
	switch {
	case err != nil:
		return err
	case g.key == nil:
		return b.SetSequence(g.sequence)
	}
	return b.Put(g.key, bytes.Clone(g.value))
}

// bucket returns a bucket to add so many bytes to, in a transaction that is not yet full.
func (w *Writer) bucket(path [][]byte, adding int) (b *bbolt.Bucket, err error) {
	if w.pending >= CommitBytes {
		if err := w.commit(); err != nil {
			return nil, err
		}
	}
	if w.tx == nil {
		if w.tx, err = w.db.Begin(true); err != nil {
			return nil, err
		}
	}
	w.pending += adding
	b = w.tx.Cursor().Bucket()
	for _, name := range path {
		if b, err = b.CreateBucketIfNotExists(name); err != nil {
			return nil, err
		}
	}
	b.FillPercent = 1
	return b, nil
}

func (w *Writer) commit() error {
	tx := w.tx
	w.tx, w.pending = nil, 0
	return tx.Commit()
}
