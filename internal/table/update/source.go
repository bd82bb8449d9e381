package update

import (
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/file"
)

// A source is where a table to be written lies: in a closed file, or else in memory.
type source struct {
	file  *file.File
	built *catalogue.Built
}

func (s source) coding(t catalogue.Table) coding.ID {
	if s.file == nil {
		return coding.Patterns
	}
	return s.file.Coding(t)
}

// recode turns one of the source's blocks into some coding.
func (s source) recode(to coding.ID, coded []byte, place coding.Place) ([]byte, error) {
	recoded, err := s.coding(place.Table).Recode(to, coded, place)
	if err != nil && s.file != nil {
		return nil, &file.Error{Path: s.file.Path(), Table: place.Table, Reason: file.ErrDamaged, Cause: err}
	}
	return recoded, err
}

// read hands the table's blocks to use, in order, and returns its figures.
func (s source) read(t catalogue.Table, use func(number int, coded []byte) error) (e catalogue.Entry, ranges []catalogue.Range, err error) {
	if s.file == nil {
		for _, block := range s.built.Blocks {
			if ranges, err = append(ranges, block.Range), use(block.Number, block.Coded); err != nil {
				break
			}
		}
		return s.built.Entry, ranges, err
	}
	err = s.file.WhileReopened(func() (err error) {
		e, ranges, err = s.file.ReadTable(t, use)
		return err
	})
	return e, ranges, err
}
