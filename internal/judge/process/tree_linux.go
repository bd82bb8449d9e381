package process

import (
	"os"
	"slices"
	"sync"
	"time"
)

// A tree holds the children of each process that may descend from this one.
//
// It is built from the parent that each process names. The kernel's own lists, in
// /proc/PID/task/TID/children, need CONFIG_PROC_CHILDREN, and proc_tid_children(5)
// warns that they may leave out a living child while another is exiting.
type tree map[int][]int

// older holds the processes that started before this one, and so do not descend from
// it. They are most of a machine's, and to read them for every run would be slow.
var older struct {
	sync.Mutex
	pids   map[int]bool
	listed time.Time
}

func readTree() tree {
	older.Lock()
	defer older.Unlock()
	// After a long pause, the id of one that has ended may have been given out again.
	if time.Since(older.listed) > time.Second {
		older.pids = nil
	}
	t, stillOlder, self := tree{}, map[int]bool{}, readStat(os.Getpid())
	for _, pid := range listIDs(".") {
		if older.pids[pid] {
			stillOlder[pid] = true
		} else if s := readStat(pid); s.started >= self.started {
			t[s.parent] = append(t[s.parent], pid)
		} else if s != (stat{}) {
			stillOlder[pid] = true
		}
	}
	older.pids, older.listed = stillOlder, time.Now()
	return t
}

// family returns a process, and then its descendants.
func (t tree) family(pid int) []int {
	pids := []int{pid}
	for i := 0; i < len(pids); i++ {
		for _, child := range t[pids[i]] {
			// The tree is not read in one instant, so a reused id could make a cycle.
			if !slices.Contains(pids, child) {
				pids = append(pids, child)
			}
		}
	}
	return pids
}

func family(pid int) []int { return readTree().family(pid) }
