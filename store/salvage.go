package store

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
)

// How far to look through a salvage: its first pages say whose it is, short of
// damage that only a repair need see past.
const (
	firstRecords = 16 << 20
	allRecords   = math.MaxInt64
)

// A salvage is a file whose tree cannot be trusted. Its records are found by
// looking at every page, and known by their checksums.
type salvage struct {
	file   io.ReaderAt
	places map[string]place
	// ours is set by a record in a page that has its own number. Without one, the file
	// at most holds a database somewhere inside it, as an archive does.
	ours bool
}

type place struct {
	offset int64
	length int
}

func (w *salvage) find(key []byte, buffer *[]byte) ([]byte, error) {
	at, found := w.places[string(key)]
	if !found {
		return nil, errNoRecord
	}
	*buffer = slices.Grow((*buffer)[:0], at.length)[:at.length]
	return *buffer, readAt(w.file, *buffer, at.offset)
}

func scanPages(file io.ReaderAt, size, limit int64) (*salvage, error) {
	w := &salvage{file: file, places: map[string]place{}}
	in := bufio.NewReaderSize(io.NewSectionReader(file, 0, min(size, limit)), 256<<10)
	p := make(page, pageSize)
	var record []byte
	for offset := int64(0); ; offset += pageSize {
		n, err := io.ReadFull(in, p)
		if n == 0 && errors.Is(err, io.EOF) {
			return w, nil
		}
		if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, ioError{err}
		}
		// A leaf shows by its number or by its kind: either may be what was hit.
		inPlace := little.Uint64(p) == uint64(offset/pageSize)
		if n < pageHeaderLen || !inPlace && p.kind() != leafPage {
			continue
		}
		little.PutUint16(p[8:], leafPage)
		for i := 0; pageHeaderLen+(i+1)*elementLen <= n; i++ {
			start, middle, end := p.bounds(i)
			at := offset + int64(pageHeaderLen+i*elementLen) + int64(start)
			keyLen, length := int(middle-start), int64(end-start)
			if keyLen <= nameLen || keyLen > 16 || length > maxOverflow*pageSize || at+length > size {
				continue
			}
			record = slices.Grow(record[:0], int(length))[:length]
			if readAt(file, record, at) != nil {
				continue
			}
			if payload, ok := unseal(record[:keyLen], record[keyLen:]); ok {
				w.keep(string(record[:keyLen]), payload, at+int64(keyLen))
				w.ours = w.ours || inPlace
			}
		}
	}
}

func (w *salvage) keep(key string, payload []byte, offset int64) {
	// A free page may hold an earlier format record, which must not hide a newer one.
	if _, known := w.places[key]; !known || key == formatKey && bytes.Compare(payload, formatPayload(FormatVersion)) > 0 {
		w.places[key] = place{offset, len(payload) + checksumLen}
	}
}

// loadSalvage turns f to whatever records can be found, and lists every table that
// is named or has left a trace. A file with no record of ours is foreign.
func (f *File) loadSalvage(limit int64) error {
	w, err := scanPages(f.input, f.input.size, limit)
	if err != nil {
		return f.fault(Table{}, err)
	}
	if !w.ours {
		return &Error{Path: f.path, Reason: ErrForeign}
	}
	f.records, f.tables = w, nil
	for _, load := range []func() error{f.loadFormat, f.loadTables} {
		if err := load(); err != nil && !errors.Is(err, ErrDamaged) {
			return err
		}
	}
	for key := range w.places {
		if t := tableNamed([]byte(key)); t.valid() && slices.Contains([]byte{blockKind, entryKind, rangesKind}, key[nameLen]) {
			f.tables = append(f.tables, t)
		}
	}
	slices.SortFunc(f.tables, Table.Compare)
	f.tables = slices.Compact(f.tables)
	if _, marked := w.places[formatKey]; !marked && len(f.tables) == 0 {
		return &Error{Path: f.path, Reason: ErrForeign}
	}
	return nil
}
