package process

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
)

// A stackField is SizeOfStackReserve, in the optional header of an executable. That has
// four bytes in a 32-bit program, and eight in a 64-bit one, of which we use the low four.
type stackField struct {
	offset  int64
	bytes   uint32
	is32Bit bool
}

var errNoExecutable = errors.New("it is not a Windows executable")

func findStackField(file *os.File) (stackField, error) {
	const (
		signatureOffsetAt = 0x3c
		optionalHeaderAt  = 24 // from the signature
		stackAt           = optionalHeaderAt + 72
		magic32           = 0x10b
	)
	// A read that falls short leaves zeros, which are no signature.
	var start [signatureOffsetAt + 4]byte
	var headers [stackAt + 4]byte
	_, _ = file.ReadAt(start[:], 0)
	signature := int64(binary.LittleEndian.Uint32(start[signatureOffsetAt:]))
	if _, err := file.ReadAt(headers[:], signature); err != nil || string(headers[:4]) != "PE\x00\x00" {
		return stackField{}, &fs.PathError{Op: "read", Path: file.Name(), Err: errNoExecutable}
	}
	return stackField{
		offset: signature + stackAt, bytes: binary.LittleEndian.Uint32(headers[stackAt:]),
		is32Bit: binary.LittleEndian.Uint16(headers[optionalHeaderAt:]) == magic32,
	}, nil
}

// linkedStack returns the size of a program's stack, or 0 if that is unknown.
func linkedStack(path string) int64 {
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	field, _ := findStackField(file)
	return int64(field.bytes)
}

// SetStack gives a program that has just been linked its stack, by writing the size in its
// file. Each linker has another flag for that, and a compiler does not say which it uses.
func SetStack(path string, bytes int64) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	field, err := findStackField(file)
	if err == nil {
		most := int64(2 << 30)
		if field.is32Bit {
			most = DefaultStack // each thread reserves as much, and there are 2 GiB for all
		}
		_, err = file.WriteAt(binary.LittleEndian.AppendUint32(nil, uint32(min(bytes, most))), field.offset)
	}
	return errors.Join(err, file.Close())
}
