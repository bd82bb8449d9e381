package main

import "github.com/exitgrid/exitgrid/internal/judge/crosscheck"

type crosscheckJSON struct {
	Verdict  crosscheck.Verdict `json:"verdict"`
	Files    int                `json:"files"`
	Accepted int64              `json:"accepted_cases"`
	Starts   int64              `json:"starts,omitempty"`
	InFull   []crosscheck.Shape `json:"in_full"`
	Slowest  fileRow            `json:"slowest"`
	CPU      float64            `json:"cpu_seconds"`
	Memory   int64              `json:"memory_bytes"`
	Stderr   string             `json:"stderr,omitempty"`
	Findings []string           `json:"sanitizer,omitempty"`
	Deeper   string             `json:"deeper,omitempty"`
	Rows     []fileRow          `json:"rows,omitempty"`
	Failure  *failureJSON       `json:"failure,omitempty"`
}

type failureJSON struct {
	File      fileRow            `json:"file"`
	Verdict   crosscheck.Verdict `json:"verdict"`
	Cause     crosscheck.Cause   `json:"cause"`
	Smallest  bool               `json:"proved_smallest"`
	Diagnosis string             `json:"diagnosis"`
	Cases     int                `json:"cases"`
	Shown     []shownCase        `json:"shown"`
	Status    string             `json:"status,omitempty"`
	Saved     []string           `json:"saved,omitempty"`
}

func (r *crosscheckReport) showJSON() error {
	j := crosscheckJSON{
		Verdict: crosscheck.Accepted, Files: r.Files, Accepted: r.Cases, Starts: r.plan.Starts,
		InFull: append([]crosscheck.Shape{}, r.inFull()...), Slowest: newFileRow(r.SlowestAt, r.Slowest),
		CPU: r.CPU.Seconds(), Memory: r.PeakMemory, Stderr: string(r.Errors), Findings: r.Findings, Deeper: r.deeper, Rows: r.rows,
	}
	if s := r.shrunk; r.Failed != nil {
		shown, err := r.shownCases()
		if err != nil {
			return err
		}
		j.Verdict, j.Stderr = r.Failed.Verdict, string(s.Errors)
		j.Failure = &failureJSON{
			File: newFileRow(r.FailedAt, *r.Failed), Verdict: s.Verdict, Cause: s.Cause, Diagnosis: r.diagnosis(),
			Smallest: s.Cause == crosscheck.OneCase && s.Untried == crosscheck.Shape{},
			Cases:    len(s.Cases), Shown: shown, Status: s.Status,
		}
		if r.saved != "" {
			j.Failure.Saved = []string{r.saved + ".in", r.saved + ".ans"}
		}
	}
	return showJSON(j)
}
