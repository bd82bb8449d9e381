//go:build linux && (amd64 || arm64)

package confine

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// launcher is the name under which the copy of exitgrid is started.
const launcher = "exitgrid-confine"

// wanted is what Landlock is asked for. A kernel does as much of it as it knows, and the
// filter makes up for all that came after the first version.
var wanted = landlock.V6

// Check says why this system cannot confine a program, if it cannot.
var Check = sync.OnceValue(func() error {
	cmd := new(exec.Cmd)
	await, err := Rules{}.Apply(cmd)
	if err != nil {
		return err
	}
	notStarted := cmd.Start()
	if err := await(); notStarted != nil || err != nil {
		_ = cmd.Wait() // its status says less
		return errors.Join(notStarted, err)
	}
	return cmd.Wait()
})

// Apply changes a command so that it runs confined. The caller starts it and then, even if that
// failed, calls await, which returns once the program itself is running or cannot be.
func (r Rules) Apply(cmd *exec.Cmd) (await func() error, err error) {
	complaints, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	words := []string{launcher, fmt.Sprint("-file-size=", r.FileSize), fmt.Sprint("-compiler=", r.Compiler)}
	for _, path := range r.Readable {
		words = append(words, "-read", path)
	}
	for _, path := range r.Writable {
		words = append(words, "-write", path)
	}
	if cmd.Path != "" {
		words = append(append(words, "--", cmd.Path), cmd.Args[1:]...)
	}
	cmd.Path, cmd.Args, cmd.ExtraFiles = "/proc/self/exe", words, []*os.File{theirs}
	return func() error {
		defer complaints.Close()
		theirs.Close()
		// The launcher's end closes when it becomes the program.
		complaint, err := io.ReadAll(complaints)
		if len(complaint) > 0 {
			return errors.New(string(complaint))
		}
		return err
	}, nil
}

// The launcher begins here, and not in main, so that any program with this package can be one.
func init() {
	if len(os.Args) == 0 || os.Args[0] != launcher {
		return
	}
	const firstExtraFile = 3
	syscall.CloseOnExec(firstExtraFile)
	var r Rules
	flags := flag.NewFlagSet(launcher, flag.ExitOnError)
	flags.Int64Var(&r.FileSize, "file-size", 0, "")
	flags.BoolVar(&r.Compiler, "compiler", false, "")
	flags.Func("read", "", func(path string) error { r.Readable = append(r.Readable, path); return nil })
	flags.Func("write", "", func(path string) error { r.Writable = append(r.Writable, path); return nil })
	_ = flags.Parse(os.Args[1:]) // it exits at a fault
	if err := r.launch(flags.Args()); err != nil {
		fmt.Fprint(os.NewFile(firstExtraFile, launcher), err)
		syscall.Exit(1)
	}
	syscall.Exit(0)
}

// launch confines this process, and turns it into a command if there is one.
func (r Rules) launch(command []string) error {
	runtime.LockOSThread() // most of what follows binds only this thread, which alone outlives exec
	for _, step := range []struct {
		name string
		do   func() error
	}{
		{"privileges", dropPrivileges}, {"Landlock", r.limitFiles}, {"limits", r.limitResources}, {"seccomp", r.limitCalls},
	} {
		if err := step.do(); err != nil {
			return fmt.Errorf("%s: %w", step.name, err)
		}
	}
	if len(command) == 0 {
		return nil
	}
	return &os.PathError{Op: "run", Path: command[0], Err: syscall.Exec(command[0], command, os.Environ())}
}

// dropPrivileges leaves root no more rights than the owner of its files, and no way to regain them.
func dropPrivileges() error {
	var none [2]unix.CapUserData
	return errors.Join(
		unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
		unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]))
}

func (r Rules) limitFiles() error {
	rules := []landlock.Rule{landlock.RWFiles(os.DevNull), landlock.RODirs("/proc/self")}
	for _, path := range r.Readable {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			rules = append(rules, landlock.RODirs(path))
		} else if err == nil {
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	if r.Compiler {
		rules = append(rules, landlock.RWDirs(r.Writable...))
	} else {
		// With folders of its own, it could hide files from being counted and removed.
		const plainFiles = ll.AccessFSReadDir | ll.AccessFSMakeReg | ll.AccessFSReadFile | ll.AccessFSWriteFile | ll.AccessFSRemoveFile
		rules = append(rules, landlock.PathAccess(wanted.HandledAccessFS&(plainFiles|ll.AccessFSTruncate), r.Writable...))
	}
	ruleset, flags, err := wanted.BestEffort().NewRulesetFD(rules...)
	if err != nil {
		return err
	}
	if ruleset < 0 { // the best effort was none
		return errors.New("the kernel is older than 5.13, or has it turned off")
	}
	defer unix.Close(ruleset)
	return ll.LandlockRestrictSelf(ruleset, flags)
}

func (r Rules) limitResources() error {
	limits := map[int]uint64{unix.RLIMIT_CORE: 0, unix.RLIMIT_FSIZE: uint64(r.FileSize)}
	if !r.Compiler {
		limits[unix.RLIMIT_NOFILE] = 64 // a file that is removed while open is counted by nothing else
	}
	for resource, most := range limits {
		var present syscall.Rlimit
		if err := syscall.Getrlimit(resource, &present); err != nil {
			return err
		}
		most = min(most, present.Max)
		if err := syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: most}); err != nil {
			return err
		}
	}
	return nil
}
