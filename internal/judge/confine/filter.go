//go:build linux && (amd64 || arm64)

package confine

import (
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The filter's answers to a system call. Libraries try an older call in place of an unknown one.
const (
	allow   = unix.SECCOMP_RET_ALLOW
	deny    = unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)
	unknown = unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)
)

// A rule answers a call if one argument's bits under a mask have a value. With no mask, it always does.
type rule struct {
	answer, call          uint32
	argument, mask, value uint32
}

func always(answer uint32, calls ...uint32) (rules []rule) {
	for _, call := range calls {
		rules = append(rules, rule{answer: answer, call: call})
	}
	return rules
}

func when(answer, call, argument uint32, values ...uint32) (rules []rule) {
	for _, value := range values {
		rules = append(rules, rule{answer, call, argument, ^uint32(0), value})
	}
	return rules
}

// noBlindTruncation is for Landlock before its third version, under which a file that may be
// read is emptied by opening it so.
func noBlindTruncation(open, flagsArgument uint32) []rule {
	return []rule{
		{deny, open, flagsArgument, unix.O_ACCMODE | unix.O_TRUNC, unix.O_RDONLY | unix.O_TRUNC},
		{deny, open, flagsArgument, unix.O_ACCMODE | unix.O_TRUNC, unix.O_ACCMODE | unix.O_TRUNC},
	}
}

// rules lists what may be called. The first that fits decides.
func (r Rules) rules() []rule {
	self := uint32(os.Getpid()) // which exec keeps
	rules := slices.Concat(
		noBlindTruncation(unix.SYS_OPENAT, 2),
		when(deny, unix.SYS_FCNTL, 1, unix.F_SETOWN, unix.F_SETOWN_EX, unix.F_SETLEASE), // these signal or stall other processes
		oldRules(),
		always(allow, harmlessCalls...),
		when(allow, unix.SYS_IOCTL, 1, unix.TCGETS, unix.TCGETS2, unix.TIOCGWINSZ, unix.TIOCINQ, fionbio, fioclex, fionclex),
		when(allow, unix.SYS_PRCTL, 0, unix.PR_SET_NAME, unix.PR_GET_NAME, unix.PR_SET_VMA),
		when(allow, unix.SYS_PRLIMIT64, 0, 0, self),
		when(allow, unix.SYS_KILL, 0, self),
		when(allow, unix.SYS_TGKILL, 0, self),
		when(allow, unix.SYS_TKILL, 0, self),
		[]rule{
			{allow, unix.SYS_CLONE, 0, unix.CLONE_THREAD, unix.CLONE_THREAD},
			{allow, unix.SYS_SOCKETPAIR, 1, unix.SOCK_DGRAM, 0}, // a pair for datagrams could send them anywhere
		})
	if r.Compiler {
		rules = append(rules, always(allow, slices.Concat(compilerCalls, oldCompilerCalls)...)...)
	}
	return append(rules, always(deny, unix.SYS_SOCKET, unix.SYS_CLONE, unix.SYS_KILL, unix.SYS_IOCTL)...)
}

// These requests of ioctl set a descriptor's flags.
const fionbio, fionclex, fioclex = 0x5421, 0x5450, 0x5451

// assemble turns rules into a program of classic BPF, which reads a struct seccomp_data.
func assemble(rules []rule) []unix.SockFilter {
	const callAt, architectureAt, argumentsAt = 0, 4, 16
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	skipUnless := func(value uint32, steps uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value, Jf: steps}
	}
	answer := func(answer uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: answer}
	}

	// A 32-bit call has other numbers, so it must not reach the rules.
	program := []unix.SockFilter{
		load(architectureAt), {Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: architecture, Jt: 1}, answer(unknown), load(callAt),
	}
	for _, r := range rules {
		if r.mask == 0 {
			program = append(program, skipUnless(r.call, 1), answer(r.answer))
			continue
		}
		// The kernel uses only the low half of each argument that the rules look at.
		program = append(program, skipUnless(r.call, 5),
			load(argumentsAt+8*r.argument), unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: r.mask},
			skipUnless(r.value, 1), answer(r.answer), load(callAt))
	}
	return append(program, answer(unknown))
}

func (r Rules) limitCalls() error {
	program := assemble(r.rules())
	filter := unix.SockFprog{Len: uint16(len(program)), Filter: &program[0]}
	// Without the flag, kernels before 5.16 would slow the program to guard it from speculation.
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&filter)))
	if errno != 0 {
		return errno
	}
	return nil
}
