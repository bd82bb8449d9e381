package file

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"slices"
)

// bbolt writes our files, but reads through a memory map and trusts what it finds
// there: one flipped bit can end the process in a way that nothing recovers. So
// its pages are read here, as copies, with every offset checked. docs/format.md has their layout.
const (
	pageHeaderLen = 16
	elementLen    = 16

	branchPage   = 0x01
	leafPage     = 0x02
	metaPage     = 0x04
	freeListPage = 0x10

	boltMagic   = 0xed0cdaed
	boltVersion = 2

	// A bucket is a leaf element with this flag. Its value is its root page(8) and a
	// sequence(8); a small one has no root page, and its one leaf follows in line.
	bucketFlag = 1
	bucketLen  = 16

	metaLen = pageHeaderLen + 64
	// noFreeList stands for the free list's page in a file committed with NoFreelistSync.
	noFreeList = math.MaxUint64

	// We write pages of pageSize, but bbolt's tools choose their own.
	minPageSize, maxPageSize = 128, 16 << 20
	// longestRecord is far above any of ours, and bounds what one damaged field can
	// make us read.
	longestRecord = 8 << 20
)

var little = binary.LittleEndian

// A page is a branch or leaf whose elements are known to lie within it.
type page []byte

func (p page) number() uint64 { return little.Uint64(p) }
func (p page) kind() uint16   { return little.Uint16(p[8:]) }
func (p page) len() int       { return int(little.Uint16(p[10:])) }

func (p page) element(i int) []byte { return p[pageHeaderLen+i*elementLen:] }

// bounds returns where an element's key begins and ends, and its value ends,
// counted from the element.
func (p page) bounds(i int) (start, middle, end uint64) {
	if p.kind() != branchPage {
		return p.leafBounds(i)
	}
	e := p.element(i)
	start = uint64(little.Uint32(e))
	middle = start + uint64(little.Uint32(e[4:]))
	return start, middle, middle
}

func (p page) leafBounds(i int) (start, middle, end uint64) {
	e := p.element(i)
	start = uint64(little.Uint32(e[4:]))
	middle = start + uint64(little.Uint32(e[8:]))
	return start, middle, middle + uint64(little.Uint32(e[12:]))
}

func (p page) key(i int) []byte {
	start, middle, _ := p.bounds(i)
	return p.element(i)[start:middle]
}

// An item is an element of a leaf: a record, or a bucket.
type item struct {
	key, value []byte
	flags      uint32
}

func (p page) item(i int) item {
	e := p.element(i)
	start, middle, end := p.leafBounds(i)
	return item{e[start:middle], e[middle:end], little.Uint32(e)}
}

func (p page) child(i int) uint64 { return little.Uint64(p.element(i)[8:]) }

// extent returns where the last element ends, going by the page's first part alone, or 0.
func (p page) extent() uint64 {
	last := pageHeaderLen + (p.len()-1)*elementLen
	if p.len() == 0 || last+elementLen > len(p) {
		return 0
	}
	_, _, end := p.bounds(p.len() - 1)
	return uint64(last) + end
}

func (p page) wellFormed() bool {
	if len(p) < pageHeaderLen || p.kind() != leafPage && (p.kind() != branchPage || p.len() == 0) {
		return false
	}
	if pageHeaderLen+p.len()*elementLen > len(p) {
		return false
	}
	for i := range p.len() {
		if _, _, end := p.bounds(i); end > uint64(len(p.element(i))) {
			return false
		}
	}
	return true
}

// An ioError is a failed read, as opposed to a read of something wrong.
type ioError struct{ error }

func (e ioError) Unwrap() error { return e.error }

func readAt(file io.ReaderAt, buffer []byte, offset int64) error {
	if len(buffer) == 0 {
		return nil
	}
	switch n, err := file.ReadAt(buffer, offset); {
	case n == len(buffer): // which may come with io.EOF
		return nil
	case err == nil || errors.Is(err, io.EOF):
		return errors.New("the file is cut short")
	default:
		return ioError{err}
	}
}

// A meta is the state of the file after a commit.
type meta struct{ pageSize, root, freeList, pages, transaction uint64 }

// readPage reads a page with its overflow into buffer, which grows if it must.
func (m meta) readPage(file io.ReaderAt, number uint64, buffer *[]byte) (page, error) {
	if number >= m.pages {
		return nil, fmt.Errorf("page %d is past the end", number)
	}
	p := page(slices.Grow((*buffer)[:0], int(m.pageSize))[:m.pageSize])
	if err := readAt(file, p, int64(number*m.pageSize)); err != nil {
		return nil, err
	}
	overflow := uint64(little.Uint32(p[12:]))
	// Another program's record may be of any length, which is believed if two fields agree.
	rest := overflow * m.pageSize
	if p.number() != number || overflow >= m.pages-number || rest > longestRecord && (p.extent()-1)/m.pageSize != overflow {
		return nil, fmt.Errorf("page %d is malformed", number)
	}
	p = slices.Grow(p, int(rest))[:m.pageSize+rest]
	*buffer = p
	if err := readAt(file, p[m.pageSize:], int64((number+1)*m.pageSize)); err != nil {
		return nil, err
	}
	if !p.wellFormed() {
		return nil, fmt.Errorf("page %d is malformed", number)
	}
	return p, nil
}

// parseMeta reads the meta page that lies at an offset of its file, if that is one.
func parseMeta(p page, offset uint64) (m meta, valid bool) {
	if len(p) < metaLen || little.Uint32(p[pageHeaderLen:]) != boltMagic {
		return meta{}, false
	}
	fields := p[pageHeaderLen:]
	m = meta{uint64(little.Uint32(fields[8:])), little.Uint64(fields[16:]), little.Uint64(fields[32:]), little.Uint64(fields[40:]), little.Uint64(fields[48:])}
	sum := fnv.New64a()
	_, _ = sum.Write(fields[:56]) // a hash cannot fail
	return m, p.kind() == metaPage && little.Uint64(fields[56:]) == sum.Sum64() &&
		little.Uint32(fields[4:]) == boltVersion &&
		m.pageSize >= minPageSize && m.pageSize <= maxPageSize && p.number() < 2 && p.number()*m.pageSize == offset
}

// readMeta returns the newer of the two meta pages. Both must be valid: bbolt
// would fall back on the other, which is an earlier state of the file.
func readMeta(file io.ReaderAt) (newer meta, err error) {
	p := make(page, metaLen)
	for number := range uint64(2) {
		offset := number * newer.pageSize
		if err := readAt(file, p, int64(offset)); err != nil {
			return meta{}, err
		}
		this, valid := parseMeta(p, offset)
		if !valid {
			return meta{}, fmt.Errorf("meta page %d is invalid", number)
		}
		if this.transaction >= newer.transaction {
			newer = this
		}
	}
	return newer, nil
}
