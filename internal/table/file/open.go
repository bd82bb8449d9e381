package file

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

	file   *os.File // nil for a caller's reader
	target string   // the path that file was opened by
	info   fs.FileInfo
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

// opened returns f ready to be read. If it is not, opened closes it and says why.
func (f *File) opened() (*File, error) {
	err := f.loadTree()
	if err == nil {
		return f, nil
	}
	defer f.Close()
	if errors.Is(err, ErrDamaged) {
		if other := f.loadSalvage(context.Background(), samples(f.input.size)); other != nil {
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
	return &File{path: path, input: &input{reader: file, size: info.Size(), file: file, target: target, info: info}}, nil
}

// Close closes the file. Reads after it fail with ErrUnreadable.
func (f *File) Close() error {
	if f.input.closed.Store(true); f.input.file == nil {
		return nil
	}
	return f.input.file.Close()
}

// ErrChanged is a cause of ErrBusy.
var ErrChanged = errors.New("it has changed since this build read it")

// WhileReopened opens a closed file again for one piece of work, unless it has changed.
// An update may draw on thousands of files, more than a process can hold open.
func (f *File) WhileReopened(work func() error) error {
	again, err := openFile(f.input.target, f.path)
	if err != nil {
		return err
	}
	defer again.Close()
	if changed(f.input.info, again.input.info) {
		return &Error{Path: f.path, Reason: ErrBusy, Cause: ErrChanged}
	}
	f.input.reader = again.input
	f.input.closed.Store(false)
	return work()
}

// Path returns the path or name that the file was opened by.
func (f *File) Path() string { return f.path }

// Bytes returns the file's size.
func (f *File) Bytes() int64 { return f.input.size }

// Stale reports whether the path now holds another file, or this one has changed.
func (f *File) Stale() bool {
	if f.input.file == nil {
		return false
	}
	now, err := os.Stat(f.path)
	return err == nil && changed(f.input.info, now)
}

func changed(then, now fs.FileInfo) bool {
	return !os.SameFile(then, now) || now.Size() != then.Size() || !now.ModTime().Equal(then.ModTime())
}
