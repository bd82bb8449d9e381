package process

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

// start starts the program in a job of its own. On Windows the size of its stack is
// written in its file; see SetStack.
func start(cmd *exec.Cmd, _ int64) (*group, error) {
	if cmd.Err != nil {
		return nil, cmd.Err
	}
	path, err := exec.LookPath(cmd.Path) // this adds .exe
	if err != nil && !errors.Is(err, exec.ErrDot) {
		return nil, err
	}
	g := &group{members: map[uint32]windows.Handle{}}
	if g.path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	if g.job, err = newJob(); err != nil {
		return nil, fmt.Errorf("cannot make a job object: %w", err)
	}
	if err := g.createProcess(cmd); err != nil {
		g.close()
		return nil, &fs.PathError{Op: "run", Path: path, Err: err}
	}
	return g, nil
}

// isExecutable looks at a file itself, since exec.LookPath takes any that has an extension.
func isExecutable(path string) bool {
	return slices.Contains([]string{".exe", ".bat", ".cmd"}, strings.ToLower(filepath.Ext(path))) || linkedStack(path) > 0
}

// createProcess stands in for cmd.Start, which cannot start a process inside a job. One
// that was put there afterwards could have had children first, or have outlived us.
func (g *group) createProcess(cmd *exec.Cmd) error {
	var streams [3]windows.Handle
	for i, stream := range []any{cmd.Stdin, cmd.Stdout, cmd.Stderr} {
		streams[i] = windows.Handle(stream.(*os.File).Fd())
		if err := windows.SetHandleInformation(streams[i], windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
	}
	attributes, err := windows.NewProcThreadAttributeList(2)
	if err != nil {
		return err
	}
	defer attributes.Delete()
	const jobList = 0x2000d // PROC_THREAD_ATTRIBUTE_JOB_LIST
	jobErr := attributes.Update(jobList, unsafe.Pointer(&g.job), unsafe.Sizeof(g.job))
	// Without this list it would inherit the pipes of other runs too.
	listErr := attributes.Update(windows.PROC_THREAD_ATTRIBUTE_HANDLE_LIST, unsafe.Pointer(&streams), unsafe.Sizeof(streams))
	if err := errors.Join(jobErr, listErr); err != nil {
		return err
	}
	startup := windows.StartupInfoEx{ProcThreadAttributeList: attributes.List()}
	startup.Cb, startup.Flags = uint32(unsafe.Sizeof(startup)), windows.STARTF_USESTDHANDLES
	startup.StdInput, startup.StdOutput, startup.StdErr = streams[0], streams[1], streams[2]

	// A new process group is deaf to Ctrl-C, which would otherwise look like its crash.
	const flags = windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_UNICODE_ENVIRONMENT | windows.EXTENDED_STARTUPINFO_PRESENT
	var created windows.ProcessInformation
	err = windows.CreateProcess(wide(g.path), wide(windows.ComposeCommandLine(cmd.Args)), nil, nil, true, flags,
		environmentBlock(cmd.Environ()), wide(cmd.Dir), &startup.StartupInfo, &created)
	if err != nil {
		return err
	}
	windows.Close(created.Thread)
	g.members[created.ProcessId] = created.Process
	g.leader, err = os.FindProcess(int(created.ProcessId))
	return err
}

// wide returns a text as Windows takes it, or nil for an empty one.
func wide(text string) *uint16 {
	if text == "" {
		return nil
	}
	return &utf16.Encode([]rune(text + "\x00"))[0]
}

// environmentBlock sorts the variables, as CreateProcess wants them.
func environmentBlock(variables []string) *uint16 {
	name := func(variable string) string {
		name, _, _ := strings.Cut(variable, "=")
		return strings.ToUpper(name)
	}
	slices.SortStableFunc(variables, func(a, b string) int { return strings.Compare(name(a), name(b)) })
	return wide(strings.Join(variables, "\x00") + "\x00")
}
