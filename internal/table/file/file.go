package file

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
)

// A File is a database open for reading. It is safe for many goroutines, takes no
// lock, and goes on reading the file that it opened after another is published.
type File struct {
	path    string
	input   *input
	tree    *tree // nil if its top pages are damaged
	records finder
	tables  []catalogue.Table
	version uint32 // as the format record has it
	codings map[catalogue.Table]coding.ID

	fallback Fallback // may be nil
}

// A finder returns a key's value, unchecked: from the tree, its salvage, or packs.
type finder interface {
	find(key []byte, buffer *[]byte) ([]byte, error)
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func (f *File) loadTree() error {
	t, err := openTree(f.input, f.input.size)
	if err != nil {
		return f.fault(catalogue.Table{}, err)
	}
	f.tree, f.records = t, t
	return f.loadCatalogue()
}

func (f *File) loadCatalogue() error {
	if err := f.loadFormat(); err != nil {
		return err
	}
	return f.loadTables()
}

func (f *File) loadFormat() error {
	return f.read(catalogue.Table{}, []byte(formatKey), func(payload []byte) error {
		rest, ok := bytes.CutPrefix(payload, []byte(magic))
		if !ok || len(rest) < 4 || binary.BigEndian.Uint32(rest) == 0 {
			return errMalformed
		}
		if f.version = binary.BigEndian.Uint32(rest); f.version > coding.NewestFormat() {
			return f.newer("it is format %d, and this exitgrid reads up to format %d", f.version, coding.NewestFormat())
		}
		return nil
	})
}

func (f *File) loadTables() error {
	return f.read(catalogue.Table{}, []byte(tablesKey), func(payload []byte) error {
		if len(payload)%(nameLen+1) != 0 {
			return errMalformed
		}
		tables := make([]catalogue.Table, 0, len(payload)/(nameLen+1))
		codings := make(map[catalogue.Table]coding.ID, cap(tables))
		for item := range slices.Chunk(payload, nameLen+1) {
			t, id := tableNamed(item), coding.ID(item[nameLen])
			if !catalogue.Valid(t) || id.Format() == 0 {
				return f.newer("this exitgrid does not know its table of size %d with %d pieces in coding %d", t.Size, t.Pieces, id)
			}
			if len(tables) > 0 && catalogue.CompareCanonical(tables[len(tables)-1], t) >= 0 {
				return errMalformed
			}
			tables, codings[t] = append(tables, t), id
		}
		f.tables, f.codings = tables, codings
		return nil
	})
}

func (f *File) newer(format string, args ...any) error {
	return &Error{Path: f.path, Reason: ErrNewerFormat, Cause: fmt.Errorf(format, args...)}
}

// read hands a checked payload to use, which must not keep it.
func (f *File) read(t catalogue.Table, key []byte, use func(payload []byte) error) error {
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

// fault wraps a cause in an *Error, unless it is one already or is nil.
func (f *File) fault(t catalogue.Table, cause error) error {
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

// Format returns the file's format version. In a damaged file, its tables may be all that shows it.
func (f *File) Format() int {
	version := f.version
	for _, id := range f.codings {
		version = max(version, id.Format())
	}
	return int(version)
}

// Tables returns the file's tables, in order.
func (f *File) Tables() []catalogue.Table { return slices.Clone(f.tables) }

// Has reports whether the file has a table.
func (f *File) Has(t catalogue.Table) bool {
	_, found := f.codings[catalogue.Canonical(t)]
	return found
}

// Require returns an error for the largest of the tables that the file lacks, or nil
// if it has them all.
func (f *File) Require(tables ...catalogue.Table) error {
	var missing catalogue.Table
	for _, t := range tables {
		if !f.Has(t) && cmp.Or(t.Pieces-missing.Pieces, t.Size-missing.Size) > 0 {
			missing = catalogue.Canonical(t)
		}
	}
	if missing == (catalogue.Table{}) {
		return nil
	}
	return &Error{Path: f.path, Table: missing, Reason: ErrNoTable}
}

// Coding returns the coding of a table's blocks.
func (f *File) Coding(t catalogue.Table) coding.ID { return f.codings[catalogue.Canonical(t)] }

// Entry returns a table's entry in the catalogue.
func (f *File) Entry(t catalogue.Table) (catalogue.Entry, error) {
	return withFallback(f, func(f *File) (catalogue.Entry, error) { return f.entry(t) })
}

func (f *File) entry(t catalogue.Table) (e catalogue.Entry, err error) {
	t = catalogue.Canonical(t)
	err = f.readRecord(t, recordKey(t, entryKind), func(payload []byte) (err error) {
		e, err = decodeEntry(t, payload)
		return err
	})
	return e, err
}

// Entries is Entry for some tables.
func (f *File) Entries(tables []catalogue.Table) ([]catalogue.Entry, error) {
	entries := make([]catalogue.Entry, len(tables))
	for i, t := range tables {
		var err error
		if entries[i], err = f.Entry(t); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// Ranges returns the range of each of a table's blocks, in order.
func (f *File) Ranges(t catalogue.Table) ([]catalogue.Range, error) {
	return withFallback(f, func(f *File) ([]catalogue.Range, error) { return f.ranges(t) })
}

func (f *File) ranges(t catalogue.Table) (ranges []catalogue.Range, err error) {
	t = catalogue.Canonical(t)
	err = f.readRecord(t, recordKey(t, rangesKind), func(payload []byte) (err error) {
		ranges, err = decodeRanges(payload, len(catalogue.Blocks(t)))
		return err
	})
	return ranges, err
}

// Block returns a block's residuals. Every reader of a table gets its blocks here, and so
// need not know their coding.
func (f *File) Block(t catalogue.Table, number int) (*coding.Block, error) {
	return withFallback(f, func(f *File) (block *coding.Block, err error) {
		err = f.readBlock(t, number, func(coded []byte) (err error) {
			block, err = f.Coding(t).Decode(coded, coding.Place{Table: catalogue.Canonical(t), Number: number})
			return err
		})
		return block, err
	})
}

// readBlock hands a block's checked bytes to use, which must not keep them. An error
// from use counts as damage, and so does a block that is not there.
func (f *File) readBlock(t catalogue.Table, number int, use func(coded []byte) error) error {
	t = catalogue.Canonical(t)
	return f.readRecord(t, blockKey(t, f.codings[t], number), use)
}

// ReadTable hands the checked bytes of a table's blocks, in order, to use, which must not
// keep them, and returns the table's figures. An error of use is returned as it is.
func (f *File) ReadTable(t catalogue.Table, use func(number int, coded []byte) error) (catalogue.Entry, []catalogue.Range, error) {
	e, err := f.entry(t)
	if err != nil {
		return e, nil, err
	}
	for _, number := range catalogue.Blocks(e.Table) {
		var failed error
		err := f.readBlock(t, number, func(coded []byte) error {
			failed = use(number, coded)
			return nil
		})
		if err != nil || failed != nil {
			return e, nil, cmp.Or(err, failed)
		}
	}
	ranges, err := f.ranges(t)
	return e, ranges, err
}

func (f *File) readRecord(t catalogue.Table, key []byte, use func(payload []byte) error) error {
	if !f.Has(t) {
		return &Error{Path: f.path, Table: t, Reason: ErrNoTable}
	}
	return f.read(t, key, use)
}
