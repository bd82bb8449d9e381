package update

import "github.com/exitgrid/exitgrid/internal/table/catalogue"

// A Built is a finished table, ready to be stored.
type Built struct {
	catalogue.Entry
	Blocks []Block // in order
}

// A Block is a run of a table's positions, coded as coding.Patterns.
type Block struct {
	Number int
	Coded  []byte
	catalogue.Range
}
