package coding

// The weights are fitted to tables that the builder makes, which imports this package.

const ContextBits, WeightTables = contextBits, 2 * tablesInSet

// Observe tells of each decision that the compact coding makes for a block.
func Observe(block *Block, place Place, observe func(table int, contexts []uint16, yes bool)) {
	c := compactors.Get().(*compactor)
	defer compactors.Put(c)
	c.model.coder, c.model.observe = newWriting(), func(w *weightSet, table int, contexts []uint16, yes bool) {
		if w != &weightSets[0] {
			table += tablesInSet
		}
		observe(table, contexts, yes)
	}
	c.codeBlock(place, block)
	c.model.observe = nil
}
