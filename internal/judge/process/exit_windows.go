package process

import (
	"os"

	"golang.org/x/sys/windows"
)

// crashes names the exit statuses that the system gives to a program that it ends.
var crashes = map[windows.NTStatus]string{
	windows.STATUS_ACCESS_VIOLATION:       "access violation",
	windows.STATUS_STACK_OVERFLOW:         "stack overflow",
	windows.STATUS_INTEGER_DIVIDE_BY_ZERO: "division by zero",
	windows.STATUS_FLOAT_DIVIDE_BY_ZERO:   "floating-point division by zero",
	windows.STATUS_INTEGER_OVERFLOW:       "integer overflow",
	windows.STATUS_ILLEGAL_INSTRUCTION:    "illegal instruction",
	windows.STATUS_PRIVILEGED_INSTRUCTION: "privileged instruction",
	windows.STATUS_BREAKPOINT:             "breakpoint or trap",
	windows.STATUS_HEAP_CORRUPTION:        "heap corruption",
	windows.STATUS_STACK_BUFFER_OVERRUN:   "abort, or a buffer overrun on the stack",
	windows.STATUS_FATAL_APP_EXIT:         "abort",
	windows.STATUS_NO_MEMORY:              "out of memory",
	windows.STATUS_COMMITMENT_LIMIT:       "out of memory",
	windows.STATUS_CONTROL_C_EXIT:         "Ctrl-Break, or its console was closed",
	0xe06d7363:                            "uncaught C++ exception", // Visual C++'s own code
}

// loadFailures are the statuses of a program that ends before any of its code has run.
var loadFailures = map[windows.NTStatus]string{
	windows.STATUS_DLL_NOT_FOUND:        "missing DLL",
	windows.STATUS_ENTRYPOINT_NOT_FOUND: "a DLL of the wrong version",
	windows.STATUS_INVALID_IMAGE_FORMAT: "a DLL for another processor",
}

// explain adds to the Result of a program that has failed what its exit status says.
func (g *group) explain(r *Result, state *os.ProcessState) {
	status := windows.NTStatus(state.ExitCode())
	cause, unloaded := loadFailures[status]
	if r.Unloaded = unloaded; !unloaded {
		cause = crashes[status]
	}
	if cause != "" {
		r.Status += " (" + cause + ")"
	}
	r.StackOverflow, r.Stack = status == windows.STATUS_STACK_OVERFLOW, linkedStack(g.path)
}

// diedOfInterrupt reports whether Ctrl-Break has ended a program. That reaches every
// process of the console, whatever its group.
func diedOfInterrupt(state *os.ProcessState) bool {
	return windows.NTStatus(state.ExitCode()) == windows.STATUS_CONTROL_C_EXIT
}
