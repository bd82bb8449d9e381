package file

import (
	"bytes"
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

// guestIn returns a key that may be another program's from a leaf of a damaged file, or
// nil. Refusing to rebuild such a file loses nothing, so it passes over only what is known
// to be damage: a leaf whose elements are no longer packed and sorted as bbolt writes them,
// whatever follows a record that fails its checksum, and a record of ours whose key was hit.
func guestIn(leaf page) (key []byte) {
	if !leaf.wellFormed() || leaf.kind() != leafPage {
		return nil
	}
	next, intact := uint64(leaf.len()*elementLen), true
	for i := range leaf.len() {
		start, _, end := leaf.bounds(i)
		it := leaf.item(i)
		if start != next || it.flags > bucketFlag || i > 0 && bytes.Compare(leaf.item(i-1).key, it.key) >= 0 {
			return nil
		}
		next = end - elementLen
		if isOurKey(it.key) {
			_, intact = unseal(it.key, it.value)
		} else if intact && key == nil && string(it.key) != bucketName && !wasOurs(it) {
			key = it.key
		}
	}
	return key
}

// wasOurs reports whether a record passes its checksum under a key of ours that differs
// from its own in one byte.
func wasOurs(it item) bool {
	for at := range it.key {
		key := bytes.Clone(it.key)
		for value := range 256 {
			if key[at] = byte(value); isOurKey(key) {
				if _, sound := unseal(key, it.value); sound {
					return true
				}
			}
		}
	}
	return false
}
