// Package budget shares out a limit on a whole process's memory. Each user of memory is
// handed its bytes from here, and keeps within them by itself.
//
//	ForReading    the process, and lookups
//	ForSearches   the process, lookups, and for each job a bound and a search
//	ForServing    a server's lookups, its searches, the builds that guide them, and bodies
//
// ForLookups then divides the lookups' share.
package budget

import (
	"cmp"
	"math"
	"sync"

	"github.com/exitgrid/exitgrid/internal/system/memory"
)

const (
	// programBytes is the code, which the garbage collector does not count.
	programBytes = 12 << 20
	// runtimeBytes is the runtime's own records, and small garbage.
	runtimeBytes = 4 << 20
	// Process is what the process takes before it does any work.
	Process = programBytes + runtimeBytes
)

// Lookups is the memory of an open database.
type Lookups struct {
	Blocks int64 // the cache of decoded blocks
	Slabs  int64 // the smaller tables' slabs, for one reader of a whole table
	// Threads is the most that may read slabs at once. Each holds some outside the cache.
	Threads int
}

// LeastLookups is the default limit of lookups on the smallest machine.
const LeastLookups = 48 << 20

var defaultLookups = sync.OnceValue(func() int64 {
	const whereUnknown = 4 << 30
	return max(cmp.Or(memory.Free(), whereUnknown)/4, LeastLookups)
})

// ForLookups shares out a database's limit; 0 means a quarter of what is free. Half is
// left for threads, and for the garbage that lies between two collections.
func ForLookups(limit int64) Lookups {
	if limit == 0 {
		limit = defaultLookups()
	}
	const threadBytes = 8 << 20
	return Lookups{Blocks: limit / 3, Slabs: limit / 6, Threads: sharers(limit/4, threadBytes)}
}

// sharers returns how many can have a share of some bytes. One always may.
func sharers(bytes, share int64) int { return int(min(max(bytes/share, 1), math.MaxInt32)) }

// Limits are those of a whole process that reads tables.
type Limits struct {
	Process int64 // all of it, which a build of missing tables may use while nothing else runs
	Heap    int64 // the garbage collector's limit
	Lookups int64 // the limit to hand to ForLookups
}

const (
	// streamBytes is the input, and the answers that wait to be written.
	streamBytes = 4 << 20
	// leastProcess leaves room to work in. A lower limit binds only the cache or the solvers.
	leastProcess = 32 << 20
	// oneBoardBytes holds the five-piece blocks of any one exit. With less, each lookup may
	// decode some again, which is a hundred times slower.
	oneBoardBytes = 16 << 20
	// leastJobBytes is the smallest share worth a job. It dwarfs what a job holds besides,
	// and few searches outgrow it and have to be run again alone.
	leastJobBytes = 4 << 20
)

// forProcess returns a process's limits but for its lookups, and the bytes that are left to work in.
func forProcess(limit int64) (limits Limits, spare int64) {
	process := max(limit, leastProcess)
	return Limits{Process: process, Heap: process - programBytes}, process - Process - streamBytes - process/32
}

// ForReading shares out the limit of a process that only reads tables.
func ForReading(limit int64) Limits {
	limits, spare := forProcess(limit)
	// The caches fill half of their limit, and Heap sees to the garbage.
	limits.Lookups = max(min(limit/2, spare)*2, 1)
	return limits
}

// Searches is the memory of a process that searches.
type Searches struct {
	Limits
	// Bounds and Solvers are of all jobs together.
	Bounds, Solvers int64
	Jobs            int // the most that they are enough for
}

// ForSearches shares out the limit of a process that searches, with or without tables.
func ForSearches(limit int64, isGuided bool) Searches {
	limits, spare := forProcess(limit)
	s := Searches{Limits: limits}
	if isGuided {
		cached := max(spare/8, min(spare/2, oneBoardBytes))
		spare -= cached
		// Lookups leave half of their limit for garbage, which Heap sees to here.
		s.Lookups, s.Bounds = 2*cached, spare/3
	}
	s.Solvers = min(spare-s.Bounds, limit)
	s.Jobs = sharers(s.Bounds+s.Solvers, leastJobBytes)
	return s
}

// Serving is the memory of a server. A zero in either Limits means the default.
type Serving struct {
	Served    Limits // of the database that it serves
	Temporary Limits // of the one that it builds, for the tables that the first lacks
	// Bounds and Solvers are of all jobs together.
	Bounds, Solvers int64
	Jobs            int
	Bodies          int64 // of the requests under way, with their replies; 0 means the default
}

// ForServing shares out a server's limit: a quarter for searches, a quarter for a build, an
// eighth for bodies, and the rest for lookups. With a limit of 0, the searches have a gibibyte.
func ForServing(limit int64, cores int) Serving {
	// roomyJobBytes holds the notes of any board in hard.tsv, and the job's spares.
	const defaultSearches, roomyJobBytes = 1 << 30, 300 << 20
	s := Serving{Served: Limits{Heap: math.MaxInt64}}
	searches := int64(defaultSearches)
	if limit != 0 {
		searches = limit / 4
		s.Served, _ = forProcess(limit)
		// A build's limit counts the program, so in a small process it has more than a quarter.
		whole := s.Served.Process
		s.Temporary.Process = min(max(whole/4, leastProcess), whole/8*5)
		rest := whole - whole/4 - s.Temporary.Process
		// The caches fill half of their limits.
		s.Served.Lookups, s.Temporary.Lookups, s.Bodies = rest, rest/2, rest/4
	}
	s.Temporary.Heap = s.Served.Heap
	s.Bounds, s.Solvers = searches/3, searches-searches/3
	s.Jobs = min(sharers(s.Solvers, roomyJobBytes), cores)
	return s
}
