package store

import (
	"bytes"
	"errors"
	"slices"
)

// A guest is a bucket or record that another program has put in a database. It has no
// checksum of ours, so it can be found only through a tree that is whole.
type guest struct {
	buckets    [][]byte // the way to it, from the top
	key, value []byte   // nil for the last of those buckets itself
	sequence   uint64   // of a bucket
}

// maxNesting ends a cycle of buckets.
const maxNesting = 256

// eachGuest hands the guests to use, which must not keep them: each bucket before its
// contents, and ours among the buckets, for the sake of its sequence.
func (t *tree) eachGuest(use func(guest) error) error {
	opened := map[uint64]bool{}
	var within func(top page, way [][]byte) error
	within = func(top page, way [][]byte) error {
		inOurs := len(way) == 1 && string(way[0]) == bucketName
		return t.walk(top, func(it item) error {
			if inOurs && isOurKey(it.key) {
				return nil
			}
			if it.flags != bucketFlag && len(way) > 0 {
				return use(guest{buckets: way, key: it.key, value: it.value})
			}
			b, err := t.openBucket(it)
			if err != nil {
				return err
			}
			root := little.Uint64(it.value)
			if len(way) == maxNesting || root != 0 && opened[root] {
				return errors.New("the buckets form a cycle")
			}
			opened[root] = true
			way := append(slices.Clip(way), it.key)
			if err := use(guest{buckets: way, sequence: b.sequence}); err != nil {
				return err
			}
			return within(b.top, way)
		})
	}
	return within(t.buckets, nil)
}

// guestIn returns the key of a guest in a leaf of a damaged file, or nil. It must not
// take a damaged record of ours for one, so it believes only a leaf whose elements
// are still packed as bbolt wrote them, and a key that damage would hardly make.
func guestIn(leaf page, pageSize uint64) []byte {
	if !leaf.wellFormed() || leaf.kind() != leafPage {
		return nil
	}
	var stranger []byte
	next := uint64(leaf.len() * elementLen)
	for i := range leaf.len() {
		start, _, end := leaf.bounds(i)
		if start != next || leaf.flags(i) > bucketFlag {
			return nil
		}
		next = end - elementLen
		if isGuest(leaf, i, pageSize) {
			stranger = leaf.key(i)
		}
	}
	return stranger
}

func isGuest(leaf page, i int, pageSize uint64) bool {
	key, isBucket := leaf.key(i), leaf.flags(i) == bucketFlag
	if isBucket && leaf.len() > 1 {
		return string(key) != bucketName && !isOurKey(key)
	}
	ourLength := slices.Contains([]int{nameLen + 1, len(formatKey), nameLen + 5}, len(key))
	if !ourLength && i < leaf.len()-1 { // the next element's offset bears the length out
		return true
	}
	if !isText(key) || resembles(key, bucketName) || resembles(key, formatKey) || resembles(key, tablesKey) {
		return false
	}
	// Past the leaf's first page, the text may be what was written over a key of ours,
	// unless the record just before it is sound.
	if _, keyEnd, _ := leaf.bounds(i); !ourLength || i == 0 || uint64(pageHeaderLen+i*elementLen)+keyEnd <= pageSize {
		return true
	}
	_, sound := unseal(leaf.key(i-1), leaf.value(i-1))
	return sound
}

// resembles reports whether one damaged byte or length could have made a key of a name.
func resembles(key []byte, name string) bool {
	differences := 0
	for i := range min(len(key), len(name)) {
		if key[i] != name[i] {
			differences++
		}
	}
	return differences == 0 || differences == 1 && len(key) == len(name)
}

// isText reports whether a key is all printable ASCII, as none of ours is.
func isText(key []byte) bool {
	return len(key) > 0 && !bytes.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' })
}
