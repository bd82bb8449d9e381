package file

import (
	"encoding/json"
	"sync"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
)

// A pack is some of a database's records without bbolt's pages, as a JSON list. The static
// site is made of packs, so that a browser fetches only the tables that it needs. A pack is
// read by the program that was built beside it, and so is no released format.
type pack []struct{ Key, Value []byte }

// PackCatalogue returns the pack that opens a database: its list of tables, and their entries.
func (f *File) PackCatalogue() ([]byte, error) {
	keys := [][]byte{[]byte(formatKey), []byte(tablesKey)}
	for _, t := range f.tables {
		keys = append(keys, recordKey(t, entryKind))
	}
	return f.pack(keys)
}

// PackTables returns the pack of some tables' blocks and ranges.
func (f *File) PackTables(tables []catalogue.Table) ([]byte, error) {
	var keys [][]byte
	for _, t := range tables {
		keys = append(keys, recordKey(t, rangesKind))
		for _, number := range catalogue.Blocks(t) {
			keys = append(keys, blockKey(t, f.codings[t], number))
		}
	}
	return f.pack(keys)
}

func (f *File) pack(keys [][]byte) ([]byte, error) {
	records := make(pack, len(keys))
	for i, key := range keys {
		t, _, _ := parseKey(key)
		err := f.read(t, key, func(payload []byte) error {
			records[i].Key, records[i].Value = key, seal(key, payload)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return json.Marshal(records)
}

// Packs is a database that arrives pack by pack. Reading a table whose pack has not been added
// is an error of ErrNoTable, and may be tried again.
type Packs struct{ values sync.Map }

// Add takes in a pack. Each record is checked when it is read.
func (p *Packs) Add(packed []byte) error {
	var records pack
	if err := json.Unmarshal(packed, &records); err != nil {
		return &Error{Path: packsName, Reason: ErrDamaged, Cause: err}
	}
	for _, r := range records {
		p.values.Store(string(r.Key), r.Value)
	}
	return nil
}

const packsName = "the site's tables"

// Open opens the database, once the pack of its catalogue has been added.
func (p *Packs) Open() (*File, error) {
	f := &File{path: packsName, input: new(input), records: p}
	return f, f.loadCatalogue()
}

func (p *Packs) find(key []byte, _ *[]byte) ([]byte, error) {
	if value, ok := p.values.Load(string(key)); ok {
		return value.([]byte), nil
	}
	t, _, _ := parseKey(key)
	return nil, &Error{Path: packsName, Table: t, Reason: ErrNoTable}
}
