package process

import (
	"os"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/exitgrid/exitgrid/internal/system/memory"
)

// A group is a program and its descendants. Here it is a job object, which none of them
// can leave, and which ends them all when its handle is closed, however we end.
type group struct {
	leader *os.Process
	path   string // of the leader's file
	job    windows.Handle

	mutex sync.Mutex // a signal may close the group while it is watched
	// members has each process that was seen. A handle keeps its figures after it has ended.
	members map[uint32]windows.Handle
	closed  bool
}

// Package windows wraps these in functions that take an address as a plain number, which goes
// stale if the stack moves. Call keeps what it points to in place.
var (
	kernel32         = windows.NewLazySystemDLL("kernel32.dll")
	setInformation   = kernel32.NewProc("SetInformationJobObject")
	queryInformation = kernel32.NewProc("QueryInformationJobObject")
)

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	// With the second flag a crash ends the program, and does not wait in a dialog box.
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	if ok, _, err := setInformation.Call(uintptr(job), windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), unsafe.Sizeof(limits)); ok == 0 {
		windows.Close(job)
		return 0, err
	}
	return job, nil
}

// jobInformation returns one class of a job's figures. Those that it cannot get are zero.
func jobInformation[T any](job windows.Handle, class uintptr) (information T) {
	_, _, _ = queryInformation.Call(uintptr(job), class, uintptr(unsafe.Pointer(&information)), unsafe.Sizeof(information), 0)
	return information
}

func (g *group) findMembers() {
	list := jobInformation[struct { // JOBOBJECT_BASIC_PROCESS_ID_LIST
		_, listed uint32
		ids       [256]uintptr
	}](g.job, windows.JobObjectBasicProcessIdList)
	const rights = windows.PROCESS_QUERY_LIMITED_INFORMATION | windows.PROCESS_VM_READ | windows.SYNCHRONIZE
	for _, id := range list.ids[:list.listed] {
		if _, known := g.members[uint32(id)]; known {
			continue
		}
		if process, gone := windows.OpenProcess(rights, false, uint32(id)); gone == nil {
			g.members[uint32(id)] = process
		}
	}
}

// sample takes the memory from each process. The job's own figure is of committed memory,
// which counts a large array even if it is never touched.
func (g *group) sample() (s sample) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.closed {
		return s
	}
	times := jobInformation[struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel int64 // in units of 100 ns, with the processes that have ended
		_            [2]int64
		_            [4]uint32
	}](g.job, windows.JobObjectBasicAccountingInformation)
	s.cpu = time.Duration(times.user+times.kernel) * 100
	g.findMembers()
	for _, process := range g.members {
		s.peak = max(s.peak, memory.Peak(process))
	}
	return s
}

func (g *group) lastSample(*os.ProcessState) sample { return g.sample() }

// stop ends every process of the group, without waiting for them.
func (g *group) stop() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if !g.closed {
		_ = windows.TerminateJobObject(g.job, 1) // our handle has every right
	}
}

// close ends what the program has left behind. It waits for that, since Windows cannot
// remove a running program's file or folder.
func (g *group) close() {
	const patience = 5000 // ms
	g.stop()
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.closed = true
	g.findMembers()
	for _, process := range g.members {
		_, _ = windows.WaitForSingleObject(process, patience)
		windows.Close(process)
	}
	windows.Close(g.job)
}
