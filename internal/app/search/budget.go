package search

// A budget shares out the memory of the process, in bytes.
type budget struct {
	process  int64
	heap     int64 // all that the garbage collector may let it grow to
	searches int64 // of all jobs together, as is the next
	bounds   int64
	database int64 // as query.DB.SetMaxMemory counts
}

const (
	// program is the code, which the collector does not count.
	program = 12 << 20
	// sundries is the runtime's own records, the input, and the answers in waiting.
	sundries = 8 << 20
	// leastProcess leaves room to work in beside those. A lower limit binds only the searches.
	leastProcess = 32 << 20
	// oneBoard holds the five-piece blocks of any one exit. With less, each lookup may
	// decode some again, which is a hundred times slower.
	oneBoard = 16 << 20
)

func newBudget(limit int64, isGuided bool) budget {
	process := max(limit, leastProcess)
	b := budget{process: process, heap: process - program}
	spare := b.heap - sundries - process/32
	if isGuided {
		cached := max(spare/8, min(spare/2, oneBoard))
		spare -= cached
		// A DB leaves half of its bound for garbage, which the heap's limit sees to here.
		b.database, b.bounds = 2*cached, spare/3
	}
	b.searches = min(spare-b.bounds, limit)
	return b
}
