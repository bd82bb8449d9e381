// Package file reads and writes one database, a bbolt file, and never returns bytes
// that it has not checked. Changing a database safely is package update's job.
//
// docs/format.md tells its records and its pages. Pages of any size are read.
//
// For WebAssembly, which bbolt does not run on, the package only reads.
package file

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
)

const (
	pageSize   = 1024
	bucketName = "exitgrid"
	formatKey  = "\x00format"
	tablesKey  = "\x00tables"
	magic      = "exitgrid"

	// A block's kind is this plus its coding. So a repair can tell a table's coding without
	// the list of tables, and an older version never takes the block for one that it knows.
	blockKinds = 'a'
	entryKind  = 'e'
	rangesKind = 'r'

	nameLen     = 4
	checksumLen = 4
)

func appendName(key []byte, t catalogue.Table) []byte {
	return append(key, byte(t.Size), byte(t.Exit.Row()), byte(t.Exit.Column()), byte(t.Pieces))
}

func tableNamed(name []byte) catalogue.Table {
	return catalogue.Table{Size: int(name[0]), Exit: game.At(int(name[1]), int(name[2])), Pieces: int(name[3])}
}

func recordKey(t catalogue.Table, kind byte) []byte {
	return append(appendName(make([]byte, 0, 9), t), kind)
}

func blockKey(t catalogue.Table, id coding.ID, number int) []byte {
	return binary.BigEndian.AppendUint32(recordKey(t, blockKinds+byte(id)), uint32(number))
}

// parseKey returns the table that a key is of, if it has the form of a table's keys. For a
// block it gives the coding too, and otherwise 0.
func parseKey(key []byte) (t catalogue.Table, id coding.ID, ok bool) {
	switch len(key) {
	case nameLen + 1:
		ok = key[nameLen] == entryKind || key[nameLen] == rangesKind
	case nameLen + 1 + 4:
		id = coding.ID(key[nameLen] - blockKinds)
		ok = id.Format() != 0
	}
	if !ok {
		return t, 0, false
	}
	t = tableNamed(key)
	return t, id, catalogue.Valid(t)
}

func isOurKey(key []byte) bool {
	_, _, ofTable := parseKey(key)
	return ofTable || string(key) == formatKey || string(key) == tablesKey
}

// checksum is the IEEE CRC-32: the tables of CRC-32C take longer to set up than a
// contest's 200 lookups do.
func checksum(key, payload []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key), crc32.IEEETable, payload)
}

// seal returns the value that stores a payload under a key.
func seal(key, payload []byte) []byte {
	value := append(make([]byte, 0, len(payload)+checksumLen), payload...)
	return binary.BigEndian.AppendUint32(value, checksum(key, payload))
}

// unseal returns a value's payload, and whether its checksum holds.
func unseal(key, value []byte) ([]byte, bool) {
	end := len(value) - checksumLen
	if end < 0 {
		return nil, false
	}
	return value[:end], binary.BigEndian.Uint32(value[end:]) == checksum(key, value[:end])
}

func formatPayload(version uint32) []byte {
	return binary.BigEndian.AppendUint32([]byte(magic), version)
}
