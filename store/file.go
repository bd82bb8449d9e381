package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"
)

// A File is a database open for reading. It is safe for many goroutines, takes no
// lock, and goes on reading the file that it opened after another is published.
type File struct {
	path    string
	input   *input
	records finder
	tables  []Table
}

// A finder returns a key's value, unchecked: from the tree or from its salvage.
type finder interface {
	find(key []byte, buffer *[]byte) ([]byte, error)
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func (f *File) loadTree() error {
	t, err := openTree(f.input, f.input.size)
	if err != nil {
		return f.fault(Table{}, err)
	}
	f.records = t
	if err := f.loadFormat(); err != nil {
		return err
	}
	return f.loadTables()
}

func (f *File) loadFormat() error {
	return f.read(Table{}, []byte(formatKey), func(payload []byte) error {
		rest, ok := bytes.CutPrefix(payload, []byte(magic))
		if !ok || len(rest) < 4 || binary.BigEndian.Uint32(rest) == 0 {
			return errMalformed
		}
		if version := binary.BigEndian.Uint32(rest); version > FormatVersion {
			return f.newer("it is format %d, and this exitgrid reads up to format %d", version, FormatVersion)
		}
		return nil
	})
}

func (f *File) loadTables() error {
	return f.read(Table{}, []byte(tablesKey), func(payload []byte) error {
		if len(payload)%(nameLen+1) != 0 {
			return errMalformed
		}
		tables := make([]Table, 0, len(payload)/(nameLen+1))
		for item := range slices.Chunk(payload, nameLen+1) {
			t := tableNamed(item)
			if !t.valid() || item[nameLen] != residualCoding {
				return f.newer("this exitgrid does not know its table of size %d with %d pieces in coding %d", t.Size, t.Pieces, item[nameLen])
			}
			if len(tables) > 0 && tables[len(tables)-1].compareStored(t) >= 0 {
				return errMalformed
			}
			tables = append(tables, t)
		}
		f.tables = tables
		return nil
	})
}

func (f *File) newer(format string, args ...any) error {
	return &Error{Path: f.path, Reason: ErrNewerFormat, Cause: fmt.Errorf(format, args...)}
}

// read hands a checked payload to use, which must not keep it.
func (f *File) read(t Table, key []byte, use func(payload []byte) error) error {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	value, err := f.records.find(key, buffer)
	if err != nil {
		return f.fault(t, err)
	}
	payload, ok := unseal(key, value)
	if !ok {
		return f.fault(t, errors.New("a record fails its checksum"))
	}
	return f.fault(t, use(payload))
}

// fault gives a cause its place and reason, unless it has them.
func (f *File) fault(t Table, cause error) error {
	if cause == nil {
		return nil
	}
	if _, placed := errors.AsType[*Error](cause); placed {
		return cause
	}
	if _, failed := errors.AsType[ioError](cause); failed {
		return &Error{f.path, t, ErrUnreadable, cause}
	}
	return &Error{f.path, t, ErrDamaged, cause}
}

// Tables returns the file's tables, in order.
func (f *File) Tables() []Table { return slices.Clone(f.tables) }

// Has reports whether the file has a table.
func (f *File) Has(t Table) bool {
	_, found := slices.BinarySearchFunc(f.tables, t.stored(), Table.compareStored)
	return found
}

// Entry returns a table's entry in the catalogue.
func (f *File) Entry(t Table) (e Entry, err error) {
	t = t.stored()
	err = f.readTable(t, t.key(entryKind), func(payload []byte) (err error) {
		e, err = decodeEntry(t, payload)
		return err
	})
	return e, err
}

// Ranges returns the range of each of a table's blocks, in order.
func (f *File) Ranges(t Table) (ranges []Range, err error) {
	t = t.stored()
	err = f.readTable(t, t.key(rangesKind), func(payload []byte) (err error) {
		ranges, err = decodeRanges(payload, len(t.blocks()))
		return err
	})
	return ranges, err
}

// ReadBlock hands a block's checked bytes to decode, which must not keep them. An
// error from decode counts as damage, and so does a block that is not there.
//
// Deprecated: The coding of a block is internal. Read distances with query.DB's
// Distance and Positions.
func (f *File) ReadBlock(t Table, number int, decode func(coded []byte) error) error {
	t = t.stored()
	return f.readTable(t, t.blockKey(number), decode)
}

func (f *File) readTable(t Table, key []byte, use func(payload []byte) error) error {
	if !f.Has(t) {
		return &Error{Path: f.path, Table: t, Reason: ErrNoTable}
	}
	return f.read(t, key, use)
}
