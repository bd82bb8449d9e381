package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
)

// A progress shows work on stderr: as a bar on a terminal, and elsewhere as a plain
// line now and then.
type progress struct {
	verb, unit string
	out        io.Writer
	now        func() time.Time
	columns    func() int // nil if out is no terminal

	bar          *progressbar.ProgressBar
	began, shown time.Time
	doneAtFirst  int64
	widest       int // of the labels so far
}

const (
	frameEvery = 80 * time.Millisecond
	lineEvery  = 2 * time.Second
	// estimateAfter is how much work must be seen before its rate means anything.
	estimateAfter = 500 * time.Millisecond
	// restOfFrame is the columns of a frame after its label, and one to spare.
	restOfFrame = 21
)

func newProgress(verb, unit string) *progress {
	p := &progress{verb: verb, unit: unit, out: os.Stderr, now: time.Now}
	if isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb" {
		p.columns = func() int { return width(os.Stderr) }
	}
	return p
}

// update shows that so much is done, and what is being worked on, if that is not nil.
func (p *progress) update(subject fmt.Stringer, done, total int64) {
	every, now := lineEvery, p.now()
	if p.columns != nil {
		every = frameEvery
	}
	if total == 0 || now.Sub(p.shown) < every {
		return
	}
	p.shown, done = now, min(done, total)
	label := p.verb
	if subject != nil {
		label += " " + subject.String()
	}
	if p.columns == nil {
		fmt.Fprintf(p.out, "%s (%d%% of %s)\n", label, 100*done/total, counted(total, p.unit))
		return
	}
	if p.bar == nil {
		// The bar's own estimate begins at 0s, and its rate is too wide for billions.
		p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(p.out), progressbar.OptionSetWidth(10),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionClearOnFinish())
		p.began, p.doneAtFirst = now, done
	}
	p.bar.Describe(p.fitted(label + p.estimate(done, total)))
	_ = p.bar.Set64(done) // a frame that cannot be drawn is no loss
}

// estimate gives the rate and the time left, once there is something to judge by.
func (p *progress) estimate(done, total int64) string {
	elapsed := p.shown.Sub(p.began)
	if elapsed < estimateAfter || done <= p.doneAtFirst || done == total {
		return ""
	}
	perSecond := float64(done-p.doneAtFirst) / elapsed.Seconds()
	rate, prefix := humanize.ComputeSI(perSecond)
	const century = 100 * 365 * 24 * 3600 // well within a Duration
	left := time.Duration(min(math.Ceil(float64(total-done)/perSecond), century)) * time.Second
	return fmt.Sprintf(", %.3g%s/s, %v left", rate, prefix, left)
}

// fitted cuts a label from its start, since a frame that wraps would leave a line behind.
// It pads a short one, since on Windows the bar does not blank the frame before.
func (p *progress) fitted(label string) string {
	letters := []rune(label)
	p.widest = min(max(p.widest, len(letters)), max(p.columns()-restOfFrame, 0))
	return fmt.Sprintf("%-*s", p.widest, string(letters[max(len(letters)-p.widest, 0):]))
}

// end takes the bar off the screen.
func (p *progress) end() {
	if p.bar != nil {
		fmt.Fprintf(p.out, "\r%s\r", strings.Repeat(" ", p.widest+restOfFrame-1))
		p.bar, p.widest = nil, 0
	}
}
