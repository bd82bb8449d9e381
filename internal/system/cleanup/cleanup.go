// Package cleanup lists what the process must not leave behind: temporary folders, drafts,
// locks and children. A deferred call cannot see to that alone, since a signal or a closed
// pipe ends the process without returning from anything.
//
// Whatever makes such a thing does so through Guard, and whatever ends the process calls
// RunAll first. In a program that never calls RunAll, Guard is only a deferred call.
// What a killed process leaves in a TempDir is removed by a later one.
package cleanup

import (
	"container/list"
	"sync"
)

// BeforeGuard is called before anything is guarded. Package interrupt sets it, so as to
// catch signals only in a process that has something to clean up.
var BeforeGuard = func() {}

var (
	// running is read-locked by each step that makes or removes something, and locked for
	// ever by RunAll. So other goroutines make nothing new, and never see what has gone.
	running sync.RWMutex

	listing sync.Mutex // guards pending among the readers of running
	pending list.List  // of func(), the oldest first
)

// Step does something that RunAll must not overlap or precede, such as creating or renaming
// a file that a guard is to remove. It must be brief, and must not call this package.
func Step(do func() error) error {
	running.RLock()
	defer running.RUnlock()
	return do()
}

// Guard calls create, and unless that fails, sees that undo is called once: by release, or
// by RunAll. Both create and undo run as a Step.
func Guard(create func() error, undo func()) (release func(), err error) {
	BeforeGuard()
	var entry *list.Element
	err = Step(func() error {
		if err := create(); err != nil {
			return err
		}
		listing.Lock()
		defer listing.Unlock()
		entry = pending.PushBack(undo)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return sync.OnceFunc(func() {
		running.RLock()
		defer running.RUnlock()
		undo()
		listing.Lock()
		defer listing.Unlock()
		pending.Remove(entry)
	}), nil
}

// RunAll undoes all that is guarded, the newest first, so a child ends before its folder
// goes. The caller must then end the process: any later call of this package waits for ever.
func RunAll() {
	running.Lock()
	for entry := pending.Back(); entry != nil; entry = entry.Prev() {
		entry.Value.(func())()
	}
}
