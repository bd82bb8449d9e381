package problem

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

const (
	statementFolder = "problem_statement/"
	figure          = statementFolder + "sample.png"
	sample          = "data/sample/1"
)

// addStatement adds the statement, with its sample and the figure of it. They are
// taken from the tables, so that they keep to any version's limits.
func (m *maker) addStatement(ctx context.Context) error {
	solvable, err := m.simplest(ctx, query.Only(query.ByDetours, 1), query.Filter{By: query.ByDistance, Min: 1, Max: scope.Distances.Max})
	if err != nil {
		return err
	}
	if len(solvable) == 0 {
		return fmt.Errorf("no board of size %v with %v pieces can be emptied, which leaves no problem to set", m.Size, m.Pieces)
	}
	unsolvable, err := m.simplest(ctx, query.Only(query.ByDistance, game.Unsolvable))
	if err != nil {
		return err
	}
	if err := m.addData(sample, "The sample that the statement explains.", slices.Concat(solvable, unsolvable)); err != nil {
		return err
	}
	frames, err := m.bestPlay(solvable[0].Position)
	if err != nil {
		return err
	}
	picture, err := drawFigure(frames)
	if err != nil {
		return err
	}
	m.add(figure, picture)
	explanation := explainWin(frames)
	for _, c := range unsolvable {
		explanation += "\n\n" + explainLoss(c.Position)
	}
	latex, err := editSource("problem.en.tex", m.Moves, m.statementEdits(len(frames), explanation))
	if err != nil {
		return err
	}
	input, output := m.made.file(sample+".in"), m.made.file(sample+".ans")
	for _, name := range m.layout.statements {
		m.add(statementFolder+name, []byte(translate(latex, path.Ext(name), input, output, picture)))
	}
	return nil
}

func (m *maker) statementEdits(frames int, explanation string) []edit {
	edits := []edit{
		{"@CASES@", strconv.Itoa(game.ContestCases)},
		{"@SIZES@", inequality("N", m.Size)},
		{"@PIECES@", inequality("M", m.Pieces)},
		{"@FIGURE_WIDTH@", fmt.Sprintf("%.2f", 0.9*min(1, float64(frames)/framesInRow))},
		{"@EXPLANATION@", explanation},
	}
	if m.layout.noLastBlank {
		edits = append(edits, edit{"A case may be followed by one empty line.", "Two cases may have one empty line between them."})
	}
	return edits
}

// simplest returns one short start on a small board, for the first of some filters
// that any start meets, or none.
func (m *maker) simplest(ctx context.Context, filters ...query.Filter) ([]query.Case, error) {
	const enough = 5000
	for _, f := range filters {
		meeting := m.entries.where(func(e store.Entry) bool { return f.Count(e) > 0 })
		if len(meeting) == 0 {
			continue
		}
		// A 2×2 board is too small to show anything.
		e := meeting[max(0, slices.IndexFunc(meeting, func(e store.Entry) bool { return e.Size > 2 }))]
		cases, err := suite.First(enough, m.db.Starts(ctx, e.Table, f))
		if err != nil {
			return nil, err
		}
		return []query.Case{slices.MinFunc(cases, func(a, b query.Case) int { return a.Distance - b.Distance })}, nil
	}
	return nil, nil
}

// bestPlay returns the steps of a shortest win.
func (m *maker) bestPlay(p game.Position) (steps []step, _ error) {
	_, line, err := m.db.Line(p)
	if err != nil {
		return nil, err
	}
	for _, move := range line {
		steps = append(steps, step{p.Step(move), p})
		if p, err = p.Play(move); err != nil {
			return nil, err
		}
	}
	return steps, nil
}

func inequality(name string, s scope.Span) string {
	if s.Min == s.Max {
		return fmt.Sprintf("%s = %d", name, s.Min)
	}
	return fmt.Sprintf(`%d \le %s \le %d`, s.Min, name, s.Max)
}

func explainWin(steps []step) string {
	text := fmt.Sprintf("The figure plays the first case, one move a board. The answer is $%d$.", len(steps))
	if i := slices.IndexFunc(steps, func(s step) bool { return s.IsDetour }); i >= 0 {
		text += fmt.Sprintf("\nBy themselves the pieces would need only $%d$ steps in all, but they are in each other's way:\n"+
			"in move $%d$, piece $%d$ steps away from the exit to make room, and it has to come back later.",
			steps[0].before.Manhattan(), i+1, steps[i].before.Label(steps[i].Index))
	}
	return text
}

func explainLoss(p game.Position) string {
	for range p.Moves() {
		return "In the second case some moves can be made, but no sequence of them gets every piece out."
	}
	return "In the second case no piece can move: every step would end beside another piece."
}
