package crosscheck

import (
	"fmt"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/solver"
)

// NoMemoryLimit is the Options.Memory that lifts the usual limit.
const NoMemoryLimit = -1

// A source's usual limit is that of our packages. Larger boards and sanitizers need much more.
const usualMemory, generousMemory = 256 << 20, 2 << 30

// Limits are what each run of a solution was held to. A figure of 0 is no limit.
type Limits struct {
	Seconds  float64 `json:"seconds"`
	Memory   int64   `json:"memory_bytes"`
	Confined bool    `json:"confined"`
}

// memoryLimit returns the limit for a plan. A command is the user's own, and has none unasked.
func (o Options) memoryLimit(plan Plan) int64 {
	switch {
	case o.Memory > 0:
		return o.Memory
	case o.isBuiltIn():
		return solver.DefaultMaxMemory
	case o.Source == nil || o.Memory == NoMemoryLimit:
		return 0
	case o.Compile.Sanitize || plan.Largest.Size > game.ContestSize || plan.Largest.Pieces > game.ContestPieces:
		return generousMemory
	}
	return usualMemory
}

func (l Limits) String() string {
	clock, memory, confined := "any time", "any memory", "not confined"
	if l.Seconds > 0 {
		clock = time.Duration(l.Seconds * float64(time.Second)).Round(time.Microsecond).String()
	}
	if l.Memory > 0 {
		memory = report.Bytes(l.Memory)
	}
	if l.Confined {
		confined = "confined"
	}
	return fmt.Sprintf("%s and %s a file, %s", clock, memory, confined)
}
