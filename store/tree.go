package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"
	"sync"
)

const (
	// maxDepth is more than any sound tree has, and ends a cycle of pages.
	maxDepth = 12
	// maxBranches bounds the branch pages kept in memory.
	maxBranches = 1024
)

var errNoRecord = errors.New("a record is missing")

// A tree is our bucket's B+tree.
type tree struct {
	file io.ReaderAt
	meta
	top page // the bucket's root

	mutex    sync.Mutex
	branches map[uint64]page
}

func openTree(file io.ReaderAt, size int64) (*tree, error) {
	m, err := readMeta(file)
	if err != nil {
		return nil, err
	}
	if m.pages > uint64(size/pageSize) {
		return nil, fmt.Errorf("the file is cut short, at %d of %d bytes", size, m.pages*pageSize)
	}
	t := &tree{file: file, meta: m, branches: map[uint64]page{}}
	buckets, err := readPage(file, m.root, m.pages, new([]byte))
	if err != nil {
		return nil, err
	}
	// A bucket's value is its root page and a sequence; a small one follows in line.
	const bucketLen, bucketFlag = 16, 1
	if buckets.kind() != leafPage || buckets.len() != 1 || string(buckets.key(0)) != bucketName ||
		little.Uint32(buckets.element(0)) != bucketFlag || len(buckets.value(0)) < bucketLen {
		return nil, errors.New("the bucket is missing")
	}
	bucket := buckets.value(0)
	if root := little.Uint64(bucket); root != 0 {
		t.top, err = readPage(file, root, m.pages, new([]byte))
	} else if t.top = bucket[bucketLen:]; !t.top.wellFormed() {
		err = errors.New("the bucket is malformed")
	}
	return t, err
}

// find returns a key's value, which may lie in buffer.
func (t *tree) find(key []byte, buffer *[]byte) ([]byte, error) {
	p := t.top
	for range maxDepth {
		i := sort.Search(p.len(), func(i int) bool { return bytes.Compare(p.key(i), key) > 0 }) - 1
		if p.kind() == leafPage {
			if i < 0 || !bytes.Equal(p.key(i), key) {
				break
			}
			return p.value(i), nil
		}
		var err error
		if p, err = t.page(p.child(max(i, 0)), buffer); err != nil {
			return nil, err
		}
	}
	return nil, errNoRecord
}

func (t *tree) page(number uint64, buffer *[]byte) (page, error) {
	t.mutex.Lock()
	p, known := t.branches[number]
	t.mutex.Unlock()
	if known {
		return p, nil
	}
	p, err := readPage(t.file, number, t.pages, buffer)
	if err == nil && p.kind() == branchPage && len(p) == pageSize {
		t.mutex.Lock()
		if len(t.branches) < maxBranches {
			t.branches[number] = slices.Clone(p)
		}
		t.mutex.Unlock()
	}
	return p, err
}

// check walks the whole tree, and returns the number of records in it.
func (t *tree) check() (records int, err error) {
	header := make(page, pageHeaderLen)
	if t.freeList >= t.pages || readAt(t.file, header, int64(t.freeList)*pageSize) != nil ||
		little.Uint64(header) != t.freeList || header.kind() != freeListPage {
		return 0, errors.New("the list of free pages is malformed")
	}
	var last []byte
	var buffers [maxDepth][]byte
	var walk func(p page, depth int) error
	walk = func(p page, depth int) error {
		for i := range p.len() {
			if p.kind() == leafPage {
				if bytes.Compare(last, p.key(i)) >= 0 || little.Uint32(p.element(i)) != 0 {
					return errors.New("the keys are out of order")
				}
				last, records = append(last[:0], p.key(i)...), records+1
				continue
			}
			if depth == maxDepth {
				return errors.New("the pages form a cycle")
			}
			child, err := readPage(t.file, p.child(i), t.pages, &buffers[depth])
			if err != nil {
				return err
			}
			if child.len() == 0 || !bytes.Equal(child.key(0), p.key(i)) {
				return fmt.Errorf("page %d is under the wrong key", p.child(i))
			}
			if err := walk(child, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	err = walk(t.top, 0)
	return records, err
}
