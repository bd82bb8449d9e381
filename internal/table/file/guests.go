package file

import (
	"errors"
	"slices"
)

// A guest is a bucket or record that another program has put in a database. It has no
// checksum of ours, so it can be found only through a tree that is whole.
type guest struct {
	buckets    [][]byte // the path to it, from the top
	key, value []byte   // nil for the last of those buckets itself
	sequence   uint64   // of a bucket
}

// maxNesting ends a cycle of buckets.
const maxNesting = 256

// eachGuest hands the guests to use, which must not keep them: each bucket before its
// contents, and ours among the buckets, for the sake of its sequence.
func (t *tree) eachGuest(use func(guest) error) error {
	opened := map[uint64]bool{}
	var within func(top page, path [][]byte) error
	within = func(top page, path [][]byte) error {
		inOurs := len(path) == 1 && string(path[0]) == bucketName
		return t.walk(top, func(it item) error {
			if inOurs && isOurKey(it.key) {
				return nil
			}
			if it.flags != bucketFlag && len(path) > 0 {
				return use(guest{buckets: path, key: it.key, value: it.value})
			}
			b, err := t.openBucket(it)
			if err != nil {
				return err
			}
			root := little.Uint64(it.value)
			if len(path) == maxNesting || root != 0 && opened[root] {
				return errors.New("the buckets form a cycle")
			}
			opened[root] = true
			path := append(slices.Clip(path), it.key)
			if err := use(guest{buckets: path, sequence: b.sequence}); err != nil {
				return err
			}
			return within(b.top, path)
		})
	}
	return within(t.buckets, nil)
}
