package file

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
	maxDepth = 48
	// branchBytes bounds the branch pages kept in memory.
	branchBytes = 1 << 20
)

var errNoRecord = errors.New("a record is missing")

// A tree is a file's B+trees: one of its buckets, and one for each bucket's records.
type tree struct {
	file io.ReaderAt
	meta
	buckets page // the top of the first
	ours    bucket

	mutex    sync.Mutex
	branches map[uint64]page
}

type bucket struct {
	top      page
	sequence uint64
}

func openTree(file io.ReaderAt, size int64) (*tree, error) {
	m, err := readMeta(file)
	if err != nil {
		return nil, err
	}
	if m.pages > uint64(size)/m.pageSize {
		return nil, fmt.Errorf("the file is cut short, at %d of %d bytes", size, m.pages*m.pageSize)
	}
	t := &tree{file: file, meta: m, branches: map[uint64]page{}}
	if t.buckets, err = m.readPage(file, m.root, new([]byte)); err != nil {
		return nil, err
	}
	ours, err := t.descend(t.buckets, []byte(bucketName), new([]byte))
	if errors.Is(err, errNoRecord) {
		return nil, errors.New("the bucket is missing")
	}
	if err != nil {
		return nil, err
	}
	t.ours, err = t.openBucket(ours)
	return t, err
}

func (t *tree) openBucket(it item) (b bucket, err error) {
	if it.flags == bucketFlag && len(it.value) >= bucketLen {
		b = bucket{it.value[bucketLen:], little.Uint64(it.value[8:])}
		if root := little.Uint64(it.value); root != 0 {
			b.top, err = t.readPage(t.file, root, new([]byte))
			return b, err
		}
	}
	if !b.top.wellFormed() {
		return b, errors.New("a bucket is malformed")
	}
	return b, nil
}

// find returns the value of a key in our bucket, which may lie in buffer.
func (t *tree) find(key []byte, buffer *[]byte) ([]byte, error) {
	it, err := t.descend(t.ours.top, key, buffer)
	return it.value, err
}

func (t *tree) descend(p page, key []byte, buffer *[]byte) (item, error) {
	for range maxDepth {
		i := sort.Search(p.len(), func(i int) bool { return bytes.Compare(p.key(i), key) > 0 }) - 1
		if p.kind() == leafPage {
			if i < 0 || !bytes.Equal(p.key(i), key) {
				break
			}
			return p.item(i), nil
		}
		var err error
		if p, err = t.page(p.child(max(i, 0)), buffer); err != nil {
			return item{}, err
		}
	}
	return item{}, errNoRecord
}

func (t *tree) page(number uint64, buffer *[]byte) (page, error) {
	t.mutex.Lock()
	p, known := t.branches[number]
	t.mutex.Unlock()
	if known {
		return p, nil
	}
	p, err := t.readPage(t.file, number, buffer)
	if err == nil && p.kind() == branchPage && uint64(len(p)) == t.pageSize {
		t.mutex.Lock()
		if len(t.branches)*len(p) < branchBytes {
			t.branches[number] = slices.Clone(p)
		}
		t.mutex.Unlock()
	}
	return p, err
}

// walk checks the pages under a top one, and hands their items in order to visit,
// which must not keep them.
func (t *tree) walk(top page, visit func(item) error) error {
	var last []byte
	var buffers [maxDepth][]byte
	var under func(p page, depth int) error
	under = func(p page, depth int) error {
		for i := range p.len() {
			if p.kind() == leafPage {
				it := p.item(i)
				if bytes.Compare(last, it.key) >= 0 || it.flags > bucketFlag {
					return errors.New("the keys are out of order")
				}
				last = append(last[:0], it.key...)
				if err := visit(it); err != nil {
					return err
				}
				continue
			}
			if depth == maxDepth {
				return errors.New("the pages form a cycle")
			}
			child, err := t.readPage(t.file, p.child(i), &buffers[depth])
			if err != nil {
				return err
			}
			if child.len() == 0 || !bytes.Equal(child.key(0), p.key(i)) {
				return fmt.Errorf("page %d is under the wrong key", p.child(i))
			}
			if err := under(child, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	return under(top, 0)
}

func (t *tree) checkFreeList() error {
	if t.freeList == noFreeList {
		return nil
	}
	header := make(page, pageHeaderLen)
	if t.freeList < t.pages {
		if err := readAt(t.file, header, int64(t.freeList*t.pageSize)); err != nil {
			return err
		}
	}
	if header.number() != t.freeList || header.kind() != freeListPage {
		return errors.New("the list of free pages is malformed")
	}
	return nil
}
