// Package store keeps tables in a bbolt file, and never returns bytes that it has
// not checked.
//
// Most callers need only [Table], [Entry], [Error] and [Merge]: package builder writes
// databases, and package query answers from them.
//
// A database is written with pages of 1,024 bytes, and read with pages of any size.
// Its tables are in the bucket "exitgrid", where every value ends in a CRC-32 of its
// key and the rest of it. In key order:
//
//	00 "format"               "exitgrid", then the format version (uint32)
//	00 "tables"               a table's name and its coding, for each table
//	name 'b' number(uint32)   a block of the table, in that coding
//	name 'e'                  the table's Entry
//	name 'r'                  a Range for each of its blocks
//
// A table's name is four bytes: its size, its exit's row and column, and its pieces.
// Numbers are big-endian. So the first block of the 6×6 table of four pieces with
// the exit on 1,2 is under 06 01 02 04 62 00 00 00 00.
//
// A published file is never written to again. A build or merge works in a side folder,
// writes the whole database afresh and renames it into place, so a reader needs
// no lock, and the same tables always make the same bytes. Buckets and keys that
// another program has added are carried over.
//
// For WebAssembly, which bbolt does not run on, the package only reads.
package store

import (
	"encoding/binary"
	"hash/crc32"
)

// FormatVersion is the version of the files that this package writes, and the
// newest that it reads.
const FormatVersion = 1

const (
	pageSize   = 1024
	bucketName = "exitgrid"
	formatKey  = "\x00format"
	tablesKey  = "\x00tables"
	magic      = "exitgrid"

	// residualCoding is that of package coding, and the only one in this format so far.
	residualCoding = 1

	blockKind  = 'b'
	entryKind  = 'e'
	rangesKind = 'r'

	nameLen     = 4
	checksumLen = 4
)

func (t Table) appendName(key []byte) []byte {
	return append(key, byte(t.Size), byte(t.Exit.Row()), byte(t.Exit.Column()), byte(t.Pieces))
}

func (t Table) key(kind byte) []byte { return append(t.appendName(make([]byte, 0, 9)), kind) }

func (t Table) blockKey(number int) []byte {
	return binary.BigEndian.AppendUint32(t.key(blockKind), uint32(number))
}

// tableOfKey returns the table that a key is of, if it has the form of a table's keys.
func tableOfKey(key []byte) (t Table, ok bool) {
	switch len(key) {
	case nameLen + 1:
		ok = key[nameLen] == entryKind || key[nameLen] == rangesKind
	case nameLen + 1 + 4:
		ok = key[nameLen] == blockKind
	}
	if !ok {
		return Table{}, false
	}
	t = tableNamed(key)
	return t, t.valid()
}

func isOurKey(key []byte) bool {
	_, ofTable := tableOfKey(key)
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

func tablesPayload(tables []Table) []byte {
	var payload []byte
	for _, t := range tables {
		payload = append(t.appendName(payload), residualCoding)
	}
	return payload
}
