package store

// A Built is a finished table, ready to be stored.
//
// Deprecated: Only package builder can make one. Use builder.Build.
type Built struct {
	Entry
	Blocks []Block // in order
}

// A Block is a run of a table's positions, coded.
//
// Deprecated: Only package builder can make one. Use builder.Build.
type Block struct {
	Number int
	Coded  []byte
	Range
}

// A source gives a table's records in key order: a Built, or a File.
type source interface {
	eachRecord(t Table, use func(key, payload []byte) error) error
}

func (b *Built) eachRecord(t Table, use func(key, payload []byte) error) error {
	for _, block := range b.Blocks {
		if err := use(t.blockKey(block.Number), block.Coded); err != nil {
			return err
		}
	}
	if err := use(t.key(entryKind), b.payload()); err != nil {
		return err
	}
	return use(t.key(rangesKind), rangesPayload(b.Blocks))
}
