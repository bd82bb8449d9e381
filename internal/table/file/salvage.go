package file

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
)

const (
	// sector is where pages may begin when their size is unknown.
	sector = 512
	// mostElements is how much of a leaf to look at when its size is unknown.
	mostElements = 64 << 10
)

// A salvage is a file whose tree cannot be trusted. Its records are found by
// looking at every page, and known by their checksums.
type salvage struct {
	file     io.ReaderAt
	size     int64
	pageSize int64 // 0 if both meta pages are lost
	places   map[string]place
	// A leaf's number and offset imply a size of page. These count the leaves that
	// hold records of ours, and how many imply each size.
	leaves   int
	implying map[int64]int
	format   []byte // the payload of the newest format record
	buffer   []byte
	unread   error // a failed read, which must not be taken for damage
}

type place struct {
	offset int64
	length int
}

func (s *salvage) find(key []byte, buffer *[]byte) ([]byte, error) {
	at, found := s.places[string(key)]
	if !found {
		return nil, errNoRecord
	}
	*buffer = slices.Grow((*buffer)[:0], at.length)[:at.length]
	return *buffer, readAt(s.file, *buffer, at.offset)
}

// isOurs reports whether the records lie in pages that have their own numbers. If not,
// the file at most holds a database somewhere inside it, as an archive does. There
// one leaf may imply some size by chance, but no two imply the same.
func (s *salvage) isOurs() bool {
	for size, leaves := range s.implying {
		if size == cmp.Or(s.pageSize, pageSize) || s.pageSize == 0 && leaves > 1 && 2*leaves > s.leaves {
			return true
		}
	}
	return false
}

// A stretch is the bytes of a file from one offset up to another.
type stretch struct{ from, to int64 }

// samples returns the start of a file and some stretches spread over the rest. They are
// enough to tell a damaged database from another kind of file, at once at any size.
func samples(size int64) []stretch {
	const first, others, length = 1 << 20, 16, 256 << 10
	if size <= first+others*length {
		return []stretch{{0, size}}
	}
	all := []stretch{{0, first}}
	for i := range int64(others) {
		to := size - (size-first)/others*i
		all = append(all, stretch{to - length, to})
	}
	return all
}

// scanPages looks for records in the pages that begin in some stretches of a file.
func scanPages(ctx context.Context, file io.ReaderAt, size int64, stretches []stretch) (*salvage, error) {
	s := &salvage{file: file, size: size, places: map[string]place{}, implying: map[int64]int{}}
	s.pageSize = pageSizeIn(s.read(0, uint64(min(size, 4*mostElements))))
	step, window := cmp.Or(s.pageSize, sector), int(cmp.Or(s.pageSize, mostElements))
	in := bufio.NewReaderSize(nil, 2*max(window, mostElements))
	for _, part := range stretches {
		offset := part.from / step * step
		in.Reset(io.NewSectionReader(file, offset, size-offset))
		for ; offset < part.to; offset += step {
			p, err := in.Peek(window)
			if err != nil && !errors.Is(err, io.EOF) {
				return nil, ioError{err}
			}
			if len(p) >= pageHeaderLen {
				s.scanPage(p, offset)
			}
			if err := cmp.Or(ctx.Err(), s.unread); err != nil {
				return nil, err
			}
			_, _ = in.Discard(int(step)) // It falls short only at the end of the file.
		}
	}
	return s, nil
}

// pageSizeIn returns the size of page that either meta page gives, or 0.
func pageSizeIn(start []byte) int64 {
	for offset := range start {
		if m, valid := parseMeta(start[offset:], uint64(offset)); valid {
			return int64(m.pageSize)
		}
	}
	return 0
}

// scanPage looks for records under what may be the start of a page.
func (s *salvage) scanPage(p page, offset int64) {
	var implied int64
	if n := int64(p.number()); n > 0 && offset%n == 0 && offset/n >= minPageSize && offset/n == cmp.Or(s.pageSize, offset/n) {
		implied = offset / n
	}
	// A leaf shows by its number or by its kind: either may be what was hit.
	if implied == 0 && p.kind() != leafPage {
		return
	}
	if s.scanLeaf(p, offset, true) {
		s.leaves++
		if implied != 0 {
			s.implying[implied]++
		}
	}
}

// scanLeaf keeps a leaf's sound records, and reports whether it has any.
func (s *salvage) scanLeaf(p page, offset int64, mayHoldBucket bool) (found bool) {
	for i := 0; pageHeaderLen+(i+1)*elementLen <= len(p); i++ {
		start, middle, end := p.leafBounds(i)
		at, keyLen := offset+int64(pageHeaderLen+i*elementLen)+int64(start), int(middle-start)
		if keyLen <= nameLen || keyLen > 16 {
			// The count may be what was hit, so it is only a reason to go on.
			if i >= max(p.len(), pageSize/elementLen) {
				break
			}
			continue
		}
		record := s.read(at, end-start)
		if len(record) < keyLen {
			continue
		}
		key, value := record[:keyLen], record[keyLen:]
		if payload, ok := unseal(key, value); ok {
			s.keep(string(key), payload, at+int64(keyLen))
			found = true
		} else if mayHoldBucket && string(key) == bucketName && len(value) > bucketLen {
			found = s.scanLeaf(bytes.Clone(value[bucketLen:]), at+int64(keyLen+bucketLen), false) || found
		}
	}
	return found
}

// read returns bytes that last until the next read, or none if they cannot be had.
func (s *salvage) read(offset int64, length uint64) []byte {
	if length > longestRecord || offset+int64(length) > s.size {
		return nil
	}
	s.buffer = slices.Grow(s.buffer[:0], int(length))[:length]
	if err := readAt(s.file, s.buffer, offset); err != nil {
		s.unread = err
		return nil
	}
	return s.buffer
}

func (s *salvage) keep(key string, payload []byte, offset int64) {
	// A free page may hold an earlier format record, which must not hide a newer one.
	if _, known := s.places[key]; known && (key != formatKey || bytes.Compare(payload, s.format) <= 0) {
		return
	}
	s.places[key] = place{offset, len(payload) + checksumLen}
	if key == formatKey {
		s.format = bytes.Clone(payload)
	}
}

// loadSalvage makes f read whatever records can be found, and lists every table that
// is named or has left a trace. A file with no record of ours is foreign.
func (f *File) loadSalvage(ctx context.Context, stretches []stretch) error {
	s, err := scanPages(ctx, f.input, f.input.size, stretches)
	if err != nil {
		return cmp.Or(ctx.Err(), f.fault(catalogue.Table{}, err))
	}
	if !s.isOurs() {
		return &Error{Path: f.path, Reason: ErrForeign}
	}
	f.records, f.tables, f.codings = s, nil, map[catalogue.Table]coding.ID{}
	for _, load := range []func() error{f.loadFormat, f.loadTables} {
		if err := load(); err != nil && !errors.Is(err, ErrDamaged) {
			return err
		}
	}
	listed := maps.Clone(f.codings)
	for key := range s.places {
		if t, id, ok := parseKey([]byte(key)); ok && listed[t] == 0 {
			f.codings[t] = max(f.codings[t], id, coding.Patterns)
		}
	}
	f.tables = slices.SortedFunc(maps.Keys(f.codings), catalogue.CompareCanonical)
	if _, marked := s.places[formatKey]; !marked && len(f.tables) == 0 {
		return &Error{Path: f.path, Reason: ErrForeign}
	}
	return nil
}
