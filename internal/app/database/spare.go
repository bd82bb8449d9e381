package database

import (
	"context"

	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A Spare is a temporary database that gains tables as they are asked for. It serves a
// program that must leave the user's database as it is. It is safe for many goroutines.
type Spare struct {
	limits budget.Limits
	lock   chan struct{} // is held to make the database, or to add to it
	tables *Handle       // nil until it is first used
	remove func()
}

// NewSpare returns a Spare that builds and reads within some limits.
func NewSpare(limits budget.Limits) *Spare {
	return &Spare{limits: limits, lock: make(chan struct{}, 1)}
}

// Use is Handle.Use, once some tables have been built.
func (s *Spare) Use(ctx context.Context, tables []store.Table, use func(*query.DB) error) error {
	if err := s.supply(ctx, tables); err != nil {
		return err
	}
	return s.tables.Use(ctx, use)
}

func (s *Spare) supply(ctx context.Context, tables []store.Table) error {
	select {
	case s.lock <- struct{}{}:
		defer func() { <-s.lock }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if s.tables == nil {
		path, remove, err := temporaryPath()
		if err != nil {
			return err
		}
		s.tables = &Handle{Path: path, IsDefault: true, limits: s.limits, note: func(string) {}}
		s.remove = remove
	}
	return s.tables.Supply(ctx, tables...)
}

// Close removes the database.
func (s *Spare) Close() {
	s.lock <- struct{}{}
	defer func() { <-s.lock }()
	if s.tables != nil {
		s.tables.Close()
		s.remove()
	}
}
