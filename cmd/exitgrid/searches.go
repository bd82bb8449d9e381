package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/search"
	"github.com/exitgrid/exitgrid/solver"
)

// searches is what the commands that search have in common.
type searches struct {
	app       *app
	guided    bool
	maxMemory int64
	team      *search.Team
	status    searchStatus
}

func (s *searches) addFlags(a *app, cmd *cobra.Command, guidedUsage string) {
	s.app = a
	a.addDB(cmd)
	cmd.Flags().BoolVar(&s.guided, "guided", false, guidedUsage)
	addMaxMemory(cmd, &s.maxMemory, "stop with an error if searching needs more, all told (default 1GiB)")
}

// onlyWithGuided refuses a flag that would do nothing.
func onlyWithGuided(cmd *cobra.Command, name string) {
	checkArguments := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if guided, _ := cmd.Flags().GetBool("guided"); !guided && cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s needs --guided", name)
		}
		return checkArguments(cmd, args)
	}
}

func (s *searches) start(jobs int) {
	s.status.onTerminal = isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb"
	options := search.Options{Jobs: jobs, MaxMemory: s.maxMemory, Progress: s.status.update}
	if s.guided {
		options.Tables = s.app.database()
	} else if !s.status.onTerminal {
		options.Progress = func(game.Position, solver.Stats) {} // plain solve writes nothing to a log but errors
	}
	s.team = search.NewTeam(options)
}

// cutShort adds to a search's error how far it got.
func (s *searches) cutShort(err error, p game.Position, stats solver.Stats) error {
	reached := fmt.Sprintf("any win takes at least %s (the first bound was %d; %s expanded)",
		counted(stats.LowerBound, "move"), stats.FirstBound, counted(stats.Expanded, "position"))
	switch {
	case errors.Is(err, solver.ErrMemory):
		advice := "Raise --max-memory."
		if !s.guided {
			advice = "Raise --max-memory, or add --guided, which needs far less."
		}
		return advised{fmt.Errorf("%v: %w (%s); %s", p, solver.ErrMemory, inBytes(s.team.MaxMemory), reached), advice}
	case errors.Is(err, context.Canceled) && stats.LowerBound > 0:
		note(fmt.Sprintf("%v: %s", p, reached))
	}
	return err
}

// A searchStatus shows on stderr how a long search stands: as one line that is written
// over on a terminal, and elsewhere as a plain line now and then.
type searchStatus struct {
	onTerminal bool

	mutex sync.Mutex
	shown time.Time
	width int // of what is on the terminal
}

func (s *searchStatus) update(p game.Position, stats solver.Stats) {
	if stats.Elapsed < lineEvery {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if since := time.Since(s.shown); since < lineEvery/4 || since < lineEvery && !s.onTerminal {
		return
	}
	s.shown = time.Now()
	line := fmt.Sprintf("searching %v: at least %s, %s, %v", p, counted(stats.LowerBound, "move"),
		counted(stats.Expanded, "position"), stats.Elapsed.Round(time.Second))
	if !s.onTerminal {
		showNote(line)
		return
	}
	// A line that wraps could not be written over, so it gives way from its start.
	line = line[max(len(line)-width(os.Stderr)+1, 0):]
	fmt.Fprintf(os.Stderr, "\r%-*s", s.width, line)
	s.width = len(line)
}

// clear takes the line off the terminal.
func (s *searchStatus) clear() { s.without(func() {}) }

// without keeps the line off the terminal while something else is written.
func (s *searchStatus) without(write func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.width > 0 {
		fmt.Fprint(os.Stderr, "\r"+strings.Repeat(" ", s.width)+"\r")
		s.width = 0
	}
	write()
}
