package crosscheck

import (
	"fmt"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/query"
)

// A Report is all that a Check found of a solution. Its JSON is that of crosscheck --json.
type Report struct {
	Verdict  Verdict        `json:"verdict"`
	Files    int            `json:"files"`
	Accepted int64          `json:"accepted_cases"`
	Starts   int64          `json:"starts,omitempty"` // in the chosen tables
	InFull   []starts.Shape `json:"in_full"`          // of which every start was accepted
	Slowest  Row            `json:"slowest"`
	CPU      float64        `json:"cpu_seconds"`
	Memory   int64          `json:"memory_bytes"`
	Stderr   string         `json:"stderr,omitempty"`    // of the failure, or else of the file with Findings, or the first with any
	Findings []string       `json:"sanitizer,omitempty"` // in the first file that has any
	Deeper   string         `json:"deeper,omitempty"`    // the caller may set this, after AC, to a command that tries more
	Rows     []Row          `json:"rows,omitempty"`      // with KeepGoing
	Failure  *Failure       `json:"failure,omitempty"`   // the first
	Notes    []Note         `json:"notes,omitempty"`
	Tried    int64          `json:"cases"`
	Limits   Limits         `json:"limits"`
	Hunt     *Hunt          `json:"hunt,omitempty"`

	Interrupted bool `json:"-"` // the shrinking was cut short by the context

	options   Options
	reference Reference
	plan      Plan
	program   *source.Program // if the solution is a source

	acceptedOf map[starts.Shape]int64
	mostCPU    float64     // of one file
	untidy     *UntidyLine // the first, in an accepted file
	shrunk     Shrunk      // after a failure
	// These are the numbers of files.
	stderrAt, findingsAt, untidyAt int
}

// A Row is how one file went.
type Row struct {
	Number  int     `json:"number"` // from 1
	Name    string  `json:"name,omitempty"`
	Cases   int     `json:"cases"`
	Verdict Verdict `json:"verdict"`
	Seconds float64 `json:"seconds"`
	CPU     float64 `json:"cpu_seconds"`
	Memory  int64   `json:"memory_bytes"`
}

func newRow(number int, t Trial) Row {
	return Row{number, t.Name, len(t.Cases), t.Verdict, t.Time.Seconds(), t.CPU.Seconds(), t.Memory}
}

func (r Row) String() string {
	if r.Name != "" {
		return fmt.Sprintf("file %d (%s)", r.Number, report.Printable(r.Name))
	}
	return fmt.Sprintf("file %d", r.Number)
}

func newReport(o Options, reference Reference, plan Plan) *Report {
	return &Report{
		Verdict: Accepted, Starts: plan.Starts, InFull: []starts.Shape{}, Limits: Limits{Seconds: o.Timeout.Seconds(), Memory: o.memoryLimit(plan)},
		options: o, reference: reference, plan: plan, acceptedOf: map[starts.Shape]int64{},
	}
}

// add takes in the next file.
func (r *Report) add(t Trial) {
	r.Files, r.Tried = r.Files+1, r.Tried+int64(len(t.Cases))
	row := newRow(r.Files, t)
	if row.Seconds >= r.Slowest.Seconds {
		r.Slowest = row
	}
	if r.options.KeepGoing {
		r.Rows = append(r.Rows, row)
	}
	r.CPU, r.mostCPU, r.Memory = r.CPU+row.CPU, max(r.mostCPU, row.CPU), max(r.Memory, row.Memory)
	if r.Findings == nil {
		if r.Findings = t.Findings(); r.Findings != nil {
			r.findingsAt, r.Stderr = r.Files, ""
		}
	}
	if r.Stderr == "" {
		r.Stderr, r.stderrAt = string(t.Errors), r.Files
	}
	switch {
	case t.Verdict == Accepted:
		if r.untidy == nil {
			r.untidy, r.untidyAt = t.firstUntidyLine(), r.Files
		}
		r.Accepted += int64(len(t.Cases))
		for _, c := range t.Cases {
			r.acceptedOf[starts.ShapeOf(c.Position)]++
		}
	case r.Failure == nil:
		r.Verdict, r.Failure = t.Verdict, &Failure{File: row, found: t, after: r.Accepted}
	}
}

// finish adds what follows from the files and the shrinking.
func (r *Report) finish(db *query.DB) error {
	if r.Starts > 0 {
		r.InFull = append(r.InFull, inFull(db, r.acceptedOf)...)
	}
	if r.Failure == nil {
		r.Notes = r.notes()
		return nil
	}
	r.Notes, r.Stderr = r.notes(), string(r.shrunk.Errors)
	return r.describeFailure()
}
