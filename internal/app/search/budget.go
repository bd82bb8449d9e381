package search

// A budget shares out the memory of the process, in bytes.
type budget struct {
	heap     int64 // all that the garbage collector may let it grow to
	searches int64 // of all jobs together, as is the next
	bounds   int64
	database int64
}

const (
	// program is the code, which the collector does not count.
	program = 12 << 20
	// sundries is the runtime's own records, the input, and the answers in waiting.
	sundries = 8 << 20
)

func newBudget(total int64, isGuided bool) budget {
	// Below what the program itself takes, the limit is that of the searches alone.
	spare := max(total-program-sundries-total/32, min(total, sundries))
	b := budget{heap: max(total-program, spare+sundries), searches: spare}
	if isGuided {
		// The pages of the file that have been read are resident too, outside the heap.
		mapped := spare / 16
		b.bounds, b.database = spare/4, max(spare/8, 1)
		b.searches, b.heap = spare-b.bounds-b.database-mapped, b.heap-mapped
	}
	return b
}
