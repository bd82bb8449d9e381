package crosscheck

import (
	"encoding/json"
	"io"
)

type reportJSON struct {
	Verdict  Verdict      `json:"verdict"`
	Files    int          `json:"files"`
	Accepted int64        `json:"accepted_cases"`
	Starts   int64        `json:"starts,omitempty"`
	InFull   []Shape      `json:"in_full"`
	Slowest  fileRow      `json:"slowest"`
	CPU      float64      `json:"cpu_seconds"`
	Memory   int64        `json:"memory_bytes"`
	Stderr   string       `json:"stderr,omitempty"`
	Findings []string     `json:"sanitizer,omitempty"`
	Deeper   string       `json:"deeper,omitempty"`
	Rows     []fileRow    `json:"rows,omitempty"`
	Failure  *failureJSON `json:"failure,omitempty"`
	Notes    []note       `json:"notes,omitempty"`
}

type failureJSON struct {
	File      fileRow     `json:"file"`
	Verdict   Verdict     `json:"verdict"`
	Cause     Cause       `json:"cause"`
	Smallest  bool        `json:"proved_smallest"`
	Diagnosis string      `json:"diagnosis"`
	Cases     int         `json:"cases"`
	Shown     []shownCase `json:"shown"`
	Status    string      `json:"status,omitempty"`
	Saved     []string    `json:"saved,omitempty"`
}

// WriteJSON writes the report for programs, as one line.
func (r *Report) WriteJSON(w io.Writer) error {
	j, err := r.forJSON()
	if err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(j)
}

func (r *Report) forJSON() (reportJSON, error) {
	j := reportJSON{
		Verdict: Accepted, Files: r.Files, Accepted: r.Cases, Starts: r.plan.Starts,
		InFull: append([]Shape{}, r.inFull()...), Slowest: newFileRow(r.SlowestAt, r.Slowest),
		CPU: r.CPU.Seconds(), Memory: r.PeakMemory, Stderr: string(r.Errors), Findings: r.Findings, Deeper: r.Deeper, Rows: r.rows,
		Notes: r.notes(),
	}
	if s := r.shrunk; r.Failed != nil {
		shown, err := r.shownCases()
		if err != nil {
			return j, err
		}
		j.Verdict, j.Stderr = r.Failed.Verdict, string(s.Errors)
		j.Failure = &failureJSON{
			File: newFileRow(r.FailedAt, *r.Failed), Verdict: s.Verdict, Cause: s.Cause, Diagnosis: r.diagnosis(),
			Smallest: s.Cause == OneCase && s.Untried == Shape{},
			Cases:    len(s.Cases), Shown: shown, Status: s.Status,
		}
		if r.saved != "" {
			j.Failure.Saved = []string{r.saved + ".in", r.saved + ".ans"}
		}
	}
	return j, nil
}
