package database

import (
	"sync"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/internal/table/reader"
	"github.com/exitgrid/exitgrid/query"
)

// An opened is a database with its reference count.
type opened struct {
	*query.DB
	references int
	remove     func() // nil unless the database is temporary
}

// shared counts the references to databases, so that one that has been replaced is closed,
// and its cache freed, as soon as its last user is done. Being current is one reference.
type shared struct {
	counting sync.Mutex // guards the counts, pinned, and changes of current
	current  atomic.Pointer[opened]
	pinned   []*opened // a reference each, until Close
}

// acquire returns a reference to the current database, or nil if there is none.
func (s *shared) acquire() *opened {
	s.counting.Lock()
	defer s.counting.Unlock()
	o := s.current.Load()
	if o != nil {
		o.references++
	}
	return o
}

func (s *shared) release(o *opened) {
	s.counting.Lock()
	defer s.counting.Unlock()
	if o.references--; o.references > 0 {
		return
	}
	_ = o.Close()                  // it was only read
	(*reader.DB)(o.DB).TrimCache() // an idle solver's bound may still point to it
	if o.remove != nil {
		o.remove()
	}
}

// useAndRelease releases even if use panics, which a server outlives.
func (s *shared) useAndRelease(o *opened, use func(*opened) error) error {
	defer s.release(o)
	return use(o)
}

// pin keeps a database that is in use open until Close.
func (s *shared) pin(o *opened) *query.DB {
	s.counting.Lock()
	defer s.counting.Unlock()
	o.references++
	s.pinned = append(s.pinned, o)
	return o.DB
}

// replace makes a database the current one, or with nil, none.
func (s *shared) replace(next *opened) {
	if next != nil {
		next.references = 1
	}
	s.counting.Lock()
	old := s.current.Swap(next)
	s.counting.Unlock()
	if old != nil {
		s.release(old)
	}
}

// Close closes every database, each once its last user is done.
func (s *shared) Close() {
	s.replace(nil)
	for _, o := range s.pinned {
		s.release(o)
	}
	s.pinned = nil
}
