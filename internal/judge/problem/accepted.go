package problem

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/internal/system/lazy"
	"github.com/exitgrid/exitgrid/query"
)

// addAccepted adds the accepted solution. It is the first step, so that a source which no
// judge would take is refused before the data is chosen.
func (m *maker) addAccepted(ctx context.Context) (err error) {
	s := source.Standalone{Name: path.Base(builtInSolution)}
	if m.Solution == "" {
		s.Text, err = m.program(s.Name, nil)
	} else {
		s, err = m.compileSolution(ctx)
	}
	m.made.accepted = s
	m.add(acceptedFolder+s.Name, []byte(s.Text))
	return err
}

func (m *maker) compileSolution(ctx context.Context) (s source.Standalone, _ error) {
	lone, err := source.Lone(m.Solution)
	if err != nil {
		return s, err
	}
	lone.Work = source.Work{lone.Entry: lone.Work[lone.Entry]}
	options := m.made.compileOptions(lone.Entry)
	program, err := source.Compile(ctx, lone, options)
	if _, refused := errors.AsType[*source.CompileError](err); refused {
		how := "a judge gets only the one file"
		if options.Flags != nil {
			how = m.layout.judge + " gets only the one file, and compiles it with " + strings.Join(options.Flags, " ")
		}
		return s, fmt.Errorf("%s; like that, %w", how, err)
	} else if err != nil {
		return s, err
	}
	defer program.Close()
	if s, err = program.Standalone(); err != nil {
		return s, err
	}
	if class, isJava := strings.CutSuffix(s.Name, ".java"); isJava && m.layout.javaClass != "" && class != m.layout.javaClass {
		return s, fmt.Errorf("%s runs only the class %s, so rename %s in %s", m.layout.judge, m.layout.javaClass, class, m.Solution)
	}
	return s, nil
}

// compileOptions are those with which the package's judge would compile a source.
func (p *Package) compileOptions(name string) source.Options {
	options := p.layout.compilers[source.Language(name)]
	options.Trusted = p.version.Trusted
	return options
}

// A SolutionError is the error for an accepted solution that fails on the package's data.
type SolutionError struct {
	Report *crosscheck.Report
	text   string
}

func (e *SolutionError) Error() string { return e.text }

// TryAccepted runs the accepted solution on all the data, under the package's limits, if
// the solution or the time limit is the coach's own. Its time is then in the Summary.
func (p *Package) TryAccepted(ctx context.Context, db *query.DB, log *terminal.Log) error {
	v := p.version
	if v.Solution == "" && v.TimeLimit == 0 {
		return nil
	}
	var misworded error
	r, err := p.check(ctx, db, log, func(t crosscheck.Trial) { misworded = cmp.Or(misworded, p.checkWords(t)) })
	switch {
	case err != nil && v.Solution == "" && ctx.Err() == nil:
		// The built-in solution is known to be right, so a missing compiler costs only its time.
		log.Note("the accepted solution could not be timed: " + err.Error())
		return nil
	case err != nil:
		return err
	case r.Failure != nil:
		return &SolutionError{r, fmt.Sprintf("the package was not written, since %s gets %s on the package's data, with --time-limit %v and %d MiB",
			p.accepted.Name, r.Verdict, v.timeLimit(), v.mebibytes())}
	}
	p.tried = r
	return misworded
}

// check runs the package's own copy of the solution, alone as on a judge.
func (p *Package) check(ctx context.Context, db *query.DB, log *terminal.Log, onTrial func(crosscheck.Trial)) (*crosscheck.Report, error) {
	var files []crosscheck.File
	for _, f := range p.data {
		files = append(files, crosscheck.File{Name: p.layout.place(f.stem + ".in"), Cases: f.cases})
	}
	options := crosscheck.Options{
		Source:  &source.Submission{Work: source.Work{p.accepted.Name: []byte(p.accepted.Text)}, Entry: p.accepted.Name},
		Compile: p.compileOptions(p.accepted.Name), Moves: p.version.Moves,
		Timeout: p.version.timeLimit(), Memory: int64(p.version.mebibytes()) << 20,
		Jobs: 1, ShrinkTime: 30 * time.Second, Log: log, OnTrial: onTrial,
	}
	return options.Check(ctx, crosscheck.Tables(db), crosscheck.Given(files...))
}

var plainMove = lazy.Regexp(`^[1-9][UDLRudlr]$`)

// checkWords holds an accepted run's output to the statement's form. A judge does not
// forgive all that crosscheck does, such as commas, a byte-order mark, or moves with no count.
func (p *Package) checkWords(t crosscheck.Trial) error {
	answers := string(p.Files[strings.TrimSuffix(t.Name, ".in")+".ans"])
	if slices.EqualFunc(strings.Fields(string(t.Output)), strings.Fields(answers), func(got, want string) bool {
		return got == want || plainMove().MatchString(got) && plainMove().MatchString(want)
	}) {
		return nil
	}
	return fmt.Errorf("the package was not written, since %s is right, but not in the form that a judge takes: on %s it prints %.40q, and the answers begin %.40q",
		p.accepted.Name, t.Name, t.Output, answers)
}
