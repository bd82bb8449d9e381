package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"
	"syscall"

	"github.com/exitgrid/exitgrid/internal/system/disk"
)

// An input is the bytes of a database: a file's, or those of a caller's reader.
type input struct {
	reader io.ReaderAt
	size   int64
	closed atomic.Bool

	file *os.File // nil for a caller's reader
	info fs.FileInfo
}

func (in *input) ReadAt(buffer []byte, offset int64) (int, error) {
	if in.closed.Load() {
		return 0, fs.ErrClosed
	}
	return in.reader.ReadAt(buffer, offset)
}

// Open opens a database. It reads a few pages, whatever the file's size; damage
// elsewhere shows when that part is read, or in Check.
func Open(path string) (*File, error) {
	f, err := openFile(path, path)
	if err != nil {
		return nil, err
	}
	return f.opened()
}

// OpenReaderAt is Open for a database of size bytes in r, which must allow reads from
// many goroutines. Path and errors call it by the given name. Close leaves r open.
func OpenReaderAt(r io.ReaderAt, size int64, name string) (*File, error) {
	if r == nil {
		return nil, &Error{Path: name, Reason: ErrUnreadable, Cause: errors.New("the reader is nil")}
	}
	if size <= 0 {
		return nil, &Error{Path: name, Reason: ErrForeign, Cause: fmt.Errorf("its size is %d", size)}
	}
	return (&File{path: name, input: &input{reader: io.NewSectionReader(r, 0, size), size: size}}).opened()
}

// opened returns f ready to be read, or closes it.
func (f *File) opened() (*File, error) {
	err := f.loadTree()
	if err == nil {
		return f, nil
	}
	defer f.discard()
	if errors.Is(err, ErrDamaged) {
		if _, other := f.loadSalvage(context.Background(), firstRecords); other != nil {
			return nil, other
		}
	}
	return nil, err
}

// openFile opens target, which errors call by the path that the user gave.
func openFile(target, path string) (*File, error) {
	// Look first: opening a named pipe would wait for a writer.
	info, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return nil, &Error{Path: path, Reason: ErrMissing}
	case err == nil && info.IsDir():
		return nil, &Error{Path: path, Reason: ErrForeign, Cause: errors.New("it is a folder")}
	case err == nil && !info.Mode().IsRegular():
		return nil, &Error{Path: path, Reason: ErrForeign, Cause: errors.New("it is not a regular file")}
	case err == nil && info.Size() == 0:
		return nil, &Error{Path: path, Reason: ErrForeign, Cause: errors.New("the file is empty")}
	}
	file, err := disk.Open(target)
	if err != nil {
		return nil, &Error{Path: path, Reason: ErrUnreadable, Cause: err}
	}
	if info, err = file.Stat(); err != nil {
		return nil, &Error{Path: path, Reason: ErrUnreadable, Cause: errors.Join(err, file.Close())}
	}
	return &File{path: path, input: &input{reader: file, size: info.Size(), file: file, info: info}}, nil
}

// Close closes the file. Reads after it fail with ErrUnreadable.
func (f *File) Close() error {
	if f.input.closed.Store(true); f.input.file == nil {
		return nil
	}
	return f.input.file.Close()
}

// discard closes a file that was only read, where a failure to do so loses nothing.
func (f *File) discard() { _ = f.Close() }

// Path returns the path or name that the file was opened by.
func (f *File) Path() string { return f.path }

// Bytes returns the file's size.
func (f *File) Bytes() int64 { return f.input.size }

// Stale reports whether the path now holds another file, or this one has changed.
func (f *File) Stale() bool {
	if f.input.file == nil {
		return false
	}
	then := f.input.info
	now, err := os.Stat(f.path)
	return err == nil && (!os.SameFile(then, now) || now.Size() != then.Size() || !now.ModTime().Equal(then.ModTime()))
}
