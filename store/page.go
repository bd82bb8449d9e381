package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
)

// bbolt writes our files, but reads through a memory map and trusts what it finds
// there: one flipped bit can end the process in a way that nothing recovers. So
// its pages are read here, as copies, with every offset checked.
//
//	page            number(8) kind(2) elements(2) overflow pages(4), the elements, their keys and values
//	branch element  offset(4) key length(4) child page(8)
//	leaf element    flags(4) offset(4) key length(4) value length(4)
//	meta            magic(4) version(4) page size(4) flags(4) root page(8) sequence(8)
//	                free list page(8) pages(8) transaction(8) FNV-1a of all that(8)
//
// An offset counts from its element. Numbers are little-endian, as they are on
// every platform that exitgrid is built for.
const (
	pageHeaderLen = 16
	elementLen    = 16

	branchPage   = 0x01
	leafPage     = 0x02
	metaPage     = 0x04
	freeListPage = 0x10

	boltMagic   = 0xed0cdaed
	boltVersion = 2

	// maxOverflow bounds what a damaged header can make us read: 8 MiB.
	maxOverflow = 8 << 10
)

var little = binary.LittleEndian

// A page is a branch or leaf whose elements are known to lie within it.
type page []byte

func (p page) kind() uint16 { return little.Uint16(p[8:]) }
func (p page) len() int     { return int(little.Uint16(p[10:])) }

func (p page) element(i int) []byte { return p[pageHeaderLen+i*elementLen:] }

// bounds returns where an element's key begins and ends, and its value ends,
// counted from the element.
func (p page) bounds(i int) (start, middle, end uint64) {
	e := p.element(i)
	if p.kind() == branchPage {
		start = uint64(little.Uint32(e))
		middle = start + uint64(little.Uint32(e[4:]))
		return start, middle, middle
	}
	start = uint64(little.Uint32(e[4:]))
	middle = start + uint64(little.Uint32(e[8:]))
	return start, middle, middle + uint64(little.Uint32(e[12:]))
}

func (p page) key(i int) []byte {
	start, middle, _ := p.bounds(i)
	return p.element(i)[start:middle]
}

func (p page) value(i int) []byte {
	_, middle, end := p.bounds(i)
	return p.element(i)[middle:end]
}

func (p page) child(i int) uint64 { return little.Uint64(p.element(i)[8:]) }

// holds reports whether element i lies within the page.
func (p page) holds(i int) bool {
	if pageHeaderLen+(i+1)*elementLen > len(p) {
		return false
	}
	_, _, end := p.bounds(i)
	return end <= uint64(len(p.element(i)))
}

func (p page) wellFormed() bool {
	if len(p) < pageHeaderLen || p.kind() != leafPage && (p.kind() != branchPage || p.len() == 0) {
		return false
	}
	for i := range p.len() {
		if !p.holds(i) {
			return false
		}
	}
	return true
}

// An ioError is a failed read, as opposed to a read of something wrong.
type ioError struct{ error }

func (e ioError) Unwrap() error { return e.error }

func readAt(file io.ReaderAt, buffer []byte, offset int64) error {
	switch n, err := file.ReadAt(buffer, offset); {
	case n == len(buffer): // which may come with io.EOF
		return nil
	case err == nil || errors.Is(err, io.EOF):
		return errors.New("the file is cut short")
	default:
		return ioError{err}
	}
}

// readPage reads a page with its overflow into buffer, which grows if it must.
func readPage(file io.ReaderAt, number, pages uint64, buffer *[]byte) (page, error) {
	if number >= pages {
		return nil, fmt.Errorf("page %d is past the end", number)
	}
	p := page(slices.Grow((*buffer)[:0], pageSize)[:pageSize])
	if err := readAt(file, p, int64(number)*pageSize); err != nil {
		return nil, err
	}
	overflow := uint64(little.Uint32(p[12:]))
	if little.Uint64(p) != number || overflow > maxOverflow || overflow >= pages-number {
		return nil, fmt.Errorf("page %d is malformed", number)
	}
	p = slices.Grow(p, int(overflow)*pageSize)[:(1+overflow)*pageSize]
	*buffer = p
	if err := readAt(file, p[pageSize:], int64(number+1)*pageSize); err != nil {
		return nil, err
	}
	if !p.wellFormed() {
		return nil, fmt.Errorf("page %d is malformed", number)
	}
	return p, nil
}

type meta struct{ root, freeList, pages, transaction uint64 }

// readMeta returns the newer of the two meta pages. Both must be valid: bbolt
// would fall back on the other, which is an earlier state of the file.
func readMeta(file io.ReaderAt) (newer meta, err error) {
	var both [2 * pageSize]byte
	if err := readAt(file, both[:], 0); err != nil {
		return meta{}, err
	}
	for number := range uint64(2) {
		p := page(both[number*pageSize:])
		m := p[pageHeaderLen:]
		sum := fnv.New64a()
		_, _ = sum.Write(m[:56]) // a hash cannot fail
		if little.Uint64(p) != number || p.kind() != metaPage || little.Uint64(m[56:]) != sum.Sum64() ||
			little.Uint32(m) != boltMagic || little.Uint32(m[4:]) != boltVersion || little.Uint32(m[8:]) != pageSize {
			return meta{}, fmt.Errorf("meta page %d is invalid", number)
		}
		this := meta{little.Uint64(m[16:]), little.Uint64(m[32:]), little.Uint64(m[40:]), little.Uint64(m[48:])}
		if this.transaction >= newer.transaction {
			newer = this
		}
	}
	return newer, nil
}
