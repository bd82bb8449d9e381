package crosscheck

import (
	"fmt"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/internal/system/lazy"
	"github.com/exitgrid/exitgrid/internal/system/shell"
)

// A Note is something that was seen of a solution, beside its verdict.
type Note struct {
	Kind  string `json:"kind"`
	Text  string `json:"text"`
	label string
}

// The labels, which begin a note's line. A hint explains a failure, and is part of its diagnosis.
const (
	hint    = ""
	remark  = "note: "
	warning = "warning: "
)

// noteKinds has every kind of note. A kind's text is empty where it does not apply.
var noteKinds = []struct {
	kind, label string
	text        func(*Report) string
}{
	{"stack-overflow", hint, (*Report).stackOverflow},
	{"missing-dll", hint, (*Report).missingDLL},
	{"pause", hint, (*Report).pause},
	{"no-output", hint, (*Report).noOutput},
	{"answers-on-stderr", hint, (*Report).answersOnStderr},
	{"idle", hint, (*Report).idle},
	{"pypy", hint, (*Report).pypy},
	{"missing-return", warning, (*Report).missingReturn},
	{"sanitizer", warning, (*Report).sanitizer},
	{"pause-on-windows", warning, (*Report).pauseElsewhere},
	{"compiled-as", remark, (*Report).compiledAs},
	{"presentation", remark, (*Report).presentation},
	{"heap-limit", remark, (*Report).heapLimit},
	{"contest-memory", remark, (*Report).aboveContestMemory},
}

func (r *Report) notes() (notes []Note) {
	for _, k := range noteKinds {
		if text := k.text(r); text != "" {
			notes = append(notes, Note{k.kind, text, k.label})
		}
	}
	return notes
}

// noteLines returns the notes that have some labels, a line or more for each.
func (r *Report) noteLines(labels ...string) string {
	var text strings.Builder
	for _, n := range r.Notes {
		if slices.Contains(labels, n.label) {
			text.WriteString(n.label + report.Printable(n.Text) + "\n")
		}
	}
	return text.String()
}

func listed(lines []string) string {
	return "\n  " + strings.Join(slices.Compact(slices.Clone(lines)), "\n  ")
}

func (r *Report) stackOverflow() string {
	// Code that runs on past the end of its function may do anything.
	if !r.shrunk.StackOverflow || r.shrunk.Cause == MissingReturn {
		return ""
	}
	const advice = ": look for recursion that never ends, or that goes too deep."
	usual := process.Limits{Memory: r.Limits.Memory}.Stack()
	asLinked := r.shrunk.Stack < usual
	// A script has its interpreter's stack, and we may have seen only a launcher's.
	if r.shrunk.Verdict != RuntimeError || len(r.shrunk.Errors) > 0 || r.shrunk.Stack == 0 || asLinked && (r.program != nil || slices.ContainsFunc(r.options.Command, source.Is)) {
		return "It ran out of stack" + advice
	}
	text := "It overflowed its stack of " + report.Bytes(r.shrunk.Stack) + advice
	if asLinked {
		text += "\nThat size was set when it was linked. Name its source in place of the program, and it gets " + report.Bytes(usual) + "."
	}
	return text
}

func (r *Report) missingDLL() string {
	if !r.shrunk.Unloaded {
		return ""
	}
	return "None of its code ran: Windows could not load a DLL that it needs, such as libstdc++-6.dll.\n" +
		"Link it with -static, or put your compiler's bin folder first on the PATH."
}

// pausePrompt is how "Press any key to continue . . ." ends, in any language and code page.
var pausePrompt = lazy.Regexp(`[^-\d\s.]{2} ?(\. \. \.|\.\.\.)\s*$`)

func (r *Report) pause() string {
	switch t := r.shrunk; {
	case t.Verdict == WrongAnswer && pausePrompt().Match(t.Output):
		return `Its output ends with a prompt, as system("pause") prints one. A judge reads that as more answers: take the call out.`
	case t.Verdict == TimeLimit && t.AllRight() && r.idle() != "":
		return `It printed every answer, and then waited: look for system("pause") or getch(). No one presses a key on a judge.`
	}
	return ""
}

// noPause is what a Unix shell says to system("pause").
var noPause = lazy.Regexp(`(?i)\bpause: (command )?not found`)

func (r *Report) pauseElsewhere() string {
	if !noPause().MatchString(r.Stderr) && (r.program == nil || !r.program.CallsPause()) {
		return ""
	}
	return `it calls system("pause"). That does nothing here, but on a judge that runs Windows it prints a prompt among the answers`
}

func (r *Report) noOutput() string {
	if r.shrunk.Silence != Silent {
		return ""
	}
	return "It printed nothing. A solution reads stdin and writes stdout: look for freopen, a file that it opens, or output that it never flushes."
}

func (r *Report) answersOnStderr() string {
	if r.shrunk.Silence != ToStderr {
		return ""
	}
	return "It printed the right answer on stderr: a judge reads only stdout."
}

func (r *Report) idle() string {
	if t := r.shrunk; t.Verdict == TimeLimit && !r.options.isBuiltIn() && t.CPU < t.Time/2 {
		return fmt.Sprintf("It used only %.3f s of CPU, and slept or was blocked for the rest.", t.CPU.Seconds())
	}
	return ""
}

func (r *Report) pypy() string {
	if r.shrunk.Verdict != TimeLimit || r.idle() != "" || r.options.Invocation == "" {
		return ""
	}
	words := r.options.Command
	if r.program != nil {
		words = []string{r.program.Interpreter(), r.options.Source.Name()}
	}
	if words = source.WithPyPy(words); words == nil {
		return ""
	}
	for i, word := range words {
		words[i] = shell.Quote(word)
	}
	return "PyPy is installed, and often runs a search several times as fast. Try: " + r.options.Invocation + " -- " + strings.Join(words, " ")
}

func (r *Report) missingReturn() string {
	if r.program == nil || r.program.MissingReturns == nil {
		return ""
	}
	return "`return 0` or another return of a value is missing, and main must be `int main`. The compiler says:" + listed(r.program.MissingReturns)
}

// sanitizer points out what a sanitizer said on a file that was accepted all the same.
func (r *Report) sanitizer() string {
	if len(r.Findings) == 0 || r.Failure != nil && r.findingsAt == r.Failure.File.Number {
		return ""
	}
	return fmt.Sprintf("a sanitizer found a fault on file %d, which a judge's compiler may turn into a wrong answer:%s", r.findingsAt, listed(r.Findings))
}

func (r *Report) compiledAs() string {
	if r.program == nil || r.program.Dialect == "" {
		return ""
	}
	return "it was compiled as " + r.program.Dialect
}

func (r *Report) presentation() string {
	line := r.untidy
	if line == nil {
		return ""
	}
	wanted := "the output should have ended"
	if line.Tidy != "" {
		wanted = fmt.Sprintf("%+q is expected", line.Tidy)
	}
	return fmt.Sprintf(`a judge that compares bytes would say "presentation error": line %d of the output for file %d is %+.60q, where %s`,
		line.Number, r.untidyAt, line.Printed, wanted)
}

func (r *Report) heapLimit() string {
	if r.program == nil || !r.program.LimitsItsHeap() || r.options.Memory <= 0 {
		return ""
	}
	return "--memory is the limit of its heap, as on judges; the peak memory counts the runtime too"
}

func (r *Report) aboveContestMemory() string {
	const contestMemory = 32 << 20
	if r.Failure != nil || r.Memory <= contestMemory || r.options.Memory > 0 || r.options.Compile.Sanitize {
		return ""
	}
	return fmt.Sprintf("its peak of %s is above the contest's limit of %s; --memory 32MB judges it by that limit",
		report.Bytes(r.Memory), report.Bytes(contestMemory))
}
