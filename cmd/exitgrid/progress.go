package main

import (
	"fmt"
	"os"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
)

// A progress shows work on stderr: as a bar on a terminal, and elsewhere as a plain
// line now and then.
type progress struct {
	verb, unit string
	bar        *progressbar.ProgressBar
	onTerminal bool
	shown      time.Time
}

const (
	frameEvery = 80 * time.Millisecond
	lineEvery  = 2 * time.Second
)

func newProgress(verb, unit string) *progress {
	return &progress{verb: verb, unit: unit, onTerminal: isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb"}
}

// update shows that so much is done, and what is being worked on, if that is not nil.
func (p *progress) update(subject fmt.Stringer, done, total int64) {
	every := lineEvery
	if p.onTerminal {
		every = frameEvery
	}
	if total == 0 || time.Since(p.shown) < every {
		return
	}
	p.shown = time.Now()
	label := p.verb
	if subject != nil {
		label += " " + subject.String()
	}
	if !p.onTerminal {
		fmt.Fprintf(os.Stderr, "%s (%d%% of %s)\n", label, 100*done/total, counted(total, p.unit))
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(10),
			progressbar.OptionSetPredictTime(true), progressbar.OptionClearOnFinish())
	}
	// The rate goes in the label, with a prefix: the bar's own is too wide for billions.
	if seconds := p.bar.State().SecondsSince; seconds > 0 && done > 0 {
		rate, prefix := humanize.ComputeSI(float64(done) / seconds)
		label += fmt.Sprintf(", %.3g%s/s", rate, prefix)
	}
	// A frame that wraps would leave a line behind, so the label gives way from its start.
	const restOfFrame = 35
	letters := []rune(label)
	p.bar.Describe(string(letters[len(letters)-min(max(width(os.Stderr)-restOfFrame, 0), len(letters)):]))
	_ = p.bar.Set64(min(done, total)) // a frame that cannot be drawn is no loss
}

// end takes the bar off the screen.
func (p *progress) end() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}
