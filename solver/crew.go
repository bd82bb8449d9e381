package solver

import (
	"cmp"
	"context"
	"errors"
	"sync"
)

// A crew is the threads of a bounded search. The Solver's own asks one question after another,
// and any helpers join in those that last. The first to know the answer gives it for all.
type crew struct {
	// probing is held for reading by each thread while it uses the notes, and for writing to grow them.
	probing sync.RWMutex
	growing sync.Mutex // lets one thread at a time wait for that

	mutex   sync.Mutex    // guards the rest, the near misses and the count of notes
	asked   *question     // nil between questions
	opened  chan struct{} // is closed when a question is open to helpers; nil while none waits
	helpers int           // at work on the question
	// expanded is what the threads have told of, and the search has yet to count.
	expanded int64
}

type question struct {
	ask func(*thread) (bool, error)

	open    context.Context // nil until it has lasted long enough for helpers
	close   context.CancelFunc
	helping sync.WaitGroup
	// A helper's outcome.
	isAnswered, wins bool
	err              error
}

// reportEvery is how many positions a thread expands between its reports to the crew.
const reportEvery = 64

// ask returns the answer to a question, which any thread would give alike.
func (s *boundedSearch) ask(ask func(*thread) (bool, error)) (bool, error) {
	q := &question{ask: ask}
	s.crew.mutex.Lock()
	s.crew.asked, s.own.question = q, s.ctx
	s.crew.mutex.Unlock()

	wins, err := s.own.answer(q)

	s.crew.mutex.Lock()
	s.crew.asked = nil
	s.crew.mutex.Unlock()
	if q.open != nil {
		q.close()
		q.helping.Wait()
	}
	s.stats.Expanded, s.crew.expanded = s.stats.Expanded+s.crew.expanded, 0
	if q.err != nil || q.isAnswered && errors.Is(err, context.Canceled) {
		return q.wins, q.err
	}
	return wins, err
}

func (t *thread) answer(q *question) (bool, error) {
	t.crew.probing.RLock()
	defer t.crew.probing.RUnlock()
	if t.needs.broken != nil {
		return false, t.needs.broken
	}
	if err := t.report(); err != nil { // which makes room for this thread's notes
		return false, err
	}
	wins, err := q.ask(t)
	if t.tell() {
		err = cmp.Or(t.growNotes(), err)
	}
	return wins, err
}

// tell adds the thread's counts to the crew's, and reports whether the notes are full, or may be
// with those that others have yet to tell of.
func (t *thread) tell() (full bool) {
	t.crew.mutex.Lock()
	defer t.crew.mutex.Unlock()
	t.crew.expanded, t.needs.used = t.crew.expanded+int64(t.expanded), t.needs.used+t.noted
	t.expanded, t.noted = 0, 0
	return t.needs.isFull(t.needs.used + t.crew.helpers*reportEvery)
}

// report returns an error if the thread must stop.
func (t *thread) report() error {
	if t.tell() {
		if err := t.growNotes(); err != nil {
			return err
		}
	}
	if t.number == 0 {
		t.countAll()
	}
	return t.question.Err()
}

// growNotes waits for the other threads, each of which finds the notes full at its next report.
func (t *thread) growNotes() error {
	t.crew.probing.RUnlock()
	t.crew.growing.Lock()
	if t.needs.broken == nil && t.tell() {
		t.crew.probing.Lock()
		t.needs.broken = t.needs.grow()
		t.crew.probing.Unlock()
	}
	t.crew.growing.Unlock()
	t.crew.probing.RLock()
	return t.needs.broken
}

// countAll brings the search's figures up to date now and then. By then the question is worth help.
func (t *thread) countAll() {
	c := &t.crew
	c.mutex.Lock()
	expanded := c.expanded
	if expanded >= checkEvery {
		c.expanded = 0
		if q := c.asked; q.open == nil {
			q.open, q.close = context.WithCancel(t.ctx)
			if t.question = q.open; c.opened != nil {
				close(c.opened)
				c.opened = nil
			}
		}
	}
	c.mutex.Unlock()
	if expanded >= checkEvery {
		t.stats.Expanded += expanded
		t.showProgress()
	}
}

func (t *thread) miss(at node, allowed int) {
	if moves := at.Manhattan() + 2*allowed; t.missed.wants(moves) {
		t.crew.mutex.Lock()
		defer t.crew.mutex.Unlock()
		t.missed.add(&t.pool, at.key, moves)
	}
}

// Help lends the calling goroutine to the Solver's long searches until the context ends. It
// needs a Bound of its own, which is as good for those positions as the Solver's. Unlike the
// other methods, it may be called at any time, and by many goroutines.
//
// It changes no answer and no line, but Stats.Expanded then varies from run to run. A* gets no help.
func (s *Solver) Help(ctx context.Context, bound Bound) {
	t := &thread{boundedSearch: &s.bounded, bound: bound}
	for q := t.join(ctx); q != nil; q = t.join(ctx) {
		t.help(ctx, q)
	}
}

func (t *thread) help(ctx context.Context, q *question) {
	defer q.helping.Done()
	wanted, stop := context.WithCancel(q.open)
	defer stop()
	defer context.AfterFunc(ctx, stop)()
	t.question = wanted
	wins, err := t.answer(q)

	t.crew.mutex.Lock()
	defer t.crew.mutex.Unlock()
	t.crew.helpers--
	if wasStopped := err != nil && errors.Is(err, wanted.Err()); !wasStopped {
		q.isAnswered, q.wins, q.err = true, wins, cmp.Or(q.err, err)
		q.close()
	}
}

// join waits for an open question, and returns nil once the context has ended.
func (t *thread) join(ctx context.Context) *question {
	c := &t.crew
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for ctx.Err() == nil {
		if q := c.asked; q != nil && q.open != nil && q.open.Err() == nil {
			q.helping.Add(1)
			c.helpers++
			t.number = c.helpers
			return q
		}
		if c.opened == nil {
			c.opened = make(chan struct{})
		}
		opened := c.opened
		c.mutex.Unlock()
		select {
		case <-opened:
		case <-ctx.Done():
		}
		c.mutex.Lock()
	}
	return nil
}
