package process

import (
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"
)

// A process may end at any time, and then has nothing to read. So nothing here fails.

// proc is a variable so that a test can hide what some kernels lack.
var proc = os.DirFS("/proc")

func readProc(pathFormat string, args ...any) string {
	text, _ := fs.ReadFile(proc, fmt.Sprintf(pathFormat, args...))
	return string(text)
}

// listIDs returns the processes or threads in a folder of /proc.
func listIDs(folder string) (ids []int) {
	entries, _ := fs.ReadDir(proc, folder)
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// A stat is some of the fields of proc_pid_stat(5). It is zero for a process that is gone.
type stat struct {
	state   string
	parent  int
	cpu     time.Duration // with that of the children that it has waited for
	started int64         // in ticks since boot
}

func parseStat(text string) stat {
	const (
		state, parent, userTime, systemTime, childUserTime, childSystemTime, startTime = 3, 4, 14, 15, 16, 17, 22

		tick = 10 * time.Millisecond
	)
	// The second field is the program's name in parentheses, and may hold anything.
	fields := strings.Fields(text[strings.LastIndexByte(text, ')')+1:])
	if len(fields) <= startTime-state {
		return stat{}
	}
	number := func(field int) int64 {
		n, _ := strconv.ParseInt(fields[field-state], 10, 64)
		return n
	}
	ticks := number(userTime) + number(systemTime) + number(childUserTime) + number(childSystemTime)
	return stat{state: fields[0], parent: int(number(parent)), cpu: time.Duration(ticks) * tick, started: number(startTime)}
}

func readStat(pid int) stat { return parseStat(readProc("%d/stat", pid)) }
