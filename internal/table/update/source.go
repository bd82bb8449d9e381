//go:build !wasm

package update

import (
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
)

// A source holds tables to be written: it is a *file.File, or a table in memory.
type source interface {
	Reopen() error
	Close() error
	Coding(t catalogue.Table) coding.ID
	EachBlock(t catalogue.Table, use func(number int, coded []byte) error) error
	Entry(t catalogue.Table) (catalogue.Entry, error)
	Ranges(t catalogue.Table) ([]catalogue.Range, error)
}

// inMemory is the source of one table that has not been saved yet.
type inMemory struct{ built *Built }

func (inMemory) Reopen() error                    { return nil }
func (inMemory) Close() error                     { return nil }
func (inMemory) Coding(catalogue.Table) coding.ID { return coding.Patterns }

func (m inMemory) Entry(catalogue.Table) (catalogue.Entry, error) { return m.built.Entry, nil }

func (m inMemory) EachBlock(_ catalogue.Table, use func(number int, coded []byte) error) error {
	for _, block := range m.built.Blocks {
		if err := use(block.Number, block.Coded); err != nil {
			return err
		}
	}
	return nil
}

func (m inMemory) Ranges(catalogue.Table) ([]catalogue.Range, error) {
	ranges := make([]catalogue.Range, len(m.built.Blocks))
	for i, block := range m.built.Blocks {
		ranges[i] = block.Range
	}
	return ranges, nil
}

// whileOpen opens a source for one piece of work. An update may draw on thousands of
// files, more than a process can hold open.
func whileOpen(s source, work func() error) error {
	if err := s.Reopen(); err != nil {
		return err
	}
	defer s.Close()
	return work()
}
