//go:build !wasm

package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"

	"go.etcd.io/bbolt"
)

// commitBytes bounds a transaction, which bbolt holds in memory several times over.
const commitBytes = 4 << 20

// A writer fills a new file. It is given the records in key order and commits by
// their size alone, which is what makes the file's bytes reproducible.
type writer struct {
	path    string
	db      *bbolt.DB
	tx      *bbolt.Tx
	pending int
	size    int64
}

// newWriter creates an empty database, in place of any file that a killed
// process left half-written.
func newWriter(path string) (*writer, error) {
	if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	db, err := bbolt.Open(path, 0o666, &bbolt.Options{
		PageSize: pageSize, NoSync: true, NoGrowSync: true, NoStatistics: true,
		InitialMmapSize: 2 * commitBytes, // growing the map copies the transaction
	})
	if err != nil {
		return nil, err
	}
	return &writer{path: path, db: db}, nil
}

// write stores the tables, and any guests of the file that this one replaces, and
// closes the file. It does not sync it.
func (w *writer) write(ctx context.Context, sources map[Table]source, guests *tree) (err error) {
	defer func() {
		if closed := w.close(); err == nil {
			err = closed
		}
		if err == nil {
			err = os.Truncate(w.path, w.size) // on Windows, mapping the file pads it
		}
	}()
	tables := slices.SortedFunc(maps.Keys(sources), Table.compareStored)
	if err := w.put([]byte(formatKey), formatPayload(FormatVersion)); err != nil {
		return err
	}
	if err := w.put([]byte(tablesKey), tablesPayload(tables)); err != nil {
		return err
	}
	for _, t := range tables {
		err := sources[t].eachRecord(t, func(key, payload []byte) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return w.put(key, payload)
		})
		if err != nil {
			return err
		}
	}
	if guests != nil {
		if err := guests.eachGuest(func(g guest) error { return cmp.Or(ctx.Err(), w.putGuest(g)) }); err != nil {
			return err
		}
	}
	if err := w.commit(); err != nil {
		return err
	}
	return w.db.View(func(tx *bbolt.Tx) error {
		w.size = tx.Size()
		return nil
	})
}

var ourBucket = [][]byte{[]byte(bucketName)}

func (w *writer) put(key, payload []byte) error {
	b, err := w.bucket(ourBucket, len(key)+len(payload))
	if err != nil {
		return err
	}
	return b.Put(key, seal(key, payload))
}

func (w *writer) putGuest(g guest) error {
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
func (w *writer) bucket(way [][]byte, adding int) (b *bbolt.Bucket, err error) {
	if w.pending >= commitBytes {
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
	for _, name := range way {
		if b, err = b.CreateBucketIfNotExists(name); err != nil {
			return nil, err
		}
	}
	b.FillPercent = 1
	return b, nil
}

func (w *writer) commit() error {
	tx := w.tx
	w.tx, w.pending = nil, 0
	return tx.Commit()
}

func (w *writer) close() error {
	if w.tx != nil {
		_ = w.tx.Rollback() // the file is being given up
	}
	return w.db.Close()
}
