package terminal

import (
	"fmt"
	"io"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"

	"github.com/exitgrid/exitgrid/internal/app/report"
)

// A Progress is the Status of work whose total is known. On a terminal it has a bar.
type Progress struct {
	status     Status
	verb, unit string

	began       time.Time
	doneAtFirst int64
	widest      int // of the labels so far; shorter ones are padded, so that the bar stays put
}

// Progress returns the status of work such as "building", in units such as "position".
func (l *Log) Progress(verb, unit string) *Progress {
	return &Progress{status: Status{Log: l}, verb: verb, unit: unit}
}

// Update shows that so much is done, and what is being worked on, if that is not nil.
func (p *Progress) Update(subject fmt.Stringer, done, total int64) {
	if total == 0 {
		return
	}
	p.status.Show(func() string {
		label, done := p.verb, min(done, total)
		if subject != nil {
			label += " " + subject.String()
		}
		if !p.status.Log.IsTerminal() {
			return fmt.Sprintf("%s (%d%% of %s)", label, 100*done/total, report.Count(total, p.unit))
		}
		label += p.estimate(done, total)
		p.widest = max(p.widest, utf8.RuneCountInString(label))
		return fmt.Sprintf("%-*s%s", p.widest, label, bar(done, total))
	})
}

// bar leaves out the library's estimate, which begins at 0s, and its rate, which is too
// wide for billions.
func bar(done, total int64) string {
	b := progressbar.NewOptions64(total, progressbar.OptionSetWriter(io.Discard), progressbar.OptionSetWidth(10),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionSetRenderBlankState(true))
	_ = b.Set64(done) // fails only past the total
	return strings.TrimPrefix(b.String(), "\r")
}

// estimateAfter is how much work must be seen before its rate means anything.
const estimateAfter = 500 * time.Millisecond

// estimate gives the rate and the time left, once there is something to judge by.
func (p *Progress) estimate(done, total int64) string {
	if p.began.IsZero() {
		p.began, p.doneAtFirst = time.Now(), done
	}
	elapsed := time.Since(p.began)
	if elapsed < estimateAfter || done <= p.doneAtFirst || done == total {
		return ""
	}
	perSecond := float64(done-p.doneAtFirst) / elapsed.Seconds()
	rate, prefix := humanize.ComputeSI(perSecond)
	const century = 100 * 365 * 24 * 3600 // well within a Duration
	left := time.Duration(min(math.Ceil(float64(total-done)/perSecond), century)) * time.Second
	return fmt.Sprintf(", %.3g%s/s, %v left", rate, prefix, left)
}
