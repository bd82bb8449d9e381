package file

import "github.com/exitgrid/exitgrid/internal/table/catalogue"

// A Fallback is told of a failed read, and returns another file to read from, or the error
// to give. A table has the same distances in every file, so the reader need not know.
type Fallback func(failure error) (*File, error)

// SetFallback gives a file that is not yet in use a fallback for Entry, Ranges, Block and
// Expect. The checks use none, since they are to see damage.
func SetFallback(f *File, fallback Fallback) { f.fallback = fallback }

// Expect is File.Require for a table that is about to be read.
func Expect(f *File, t catalogue.Table) error {
	_, err := withFallback(f, func(f *File) (any, error) { return nil, f.Require(t) })
	return err
}

func withFallback[T any](f *File, read func(*File) (T, error)) (T, error) {
	value, err := read(f)
	// A read may have to go on to the file in use, to a newer one, and to that one mended.
	for retries := 3; err != nil && f.fallback != nil && retries > 0; retries-- {
		if f, err = f.fallback(err); err != nil {
			break
		}
		value, err = read(f)
	}
	return value, err
}
