package problem

import (
	"cmp"
	"fmt"

	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
)

// A mistake is a wrong solution: the accepted one with a line changed. It also
// says where that goes wrong, so that the data is known to fail it.
type mistake struct {
	name, story string
	change      edit
	onlyMoves   bool // the mistake is in the printing of moves
	givesUp     int  // the most detours that it tries, if that is the mistake
	// wrongOn may miss a case, but is never wrong about one that it reports.
	wrongOn func(*query.DB, query.Case) (bool, error)
}

// The lines of deepen.cpp that mistakes change.
const (
	adjacencyTest = "legal = other == piece || steps(to, cellOf(board, other)) > 1;"
	keepingAMove  = "if (legal) found"
)

const (
	reach      = 6 // the steps that stays_near_exit allows
	fewDetours = 6 // the detours that gives_up_early tries
	// manyDetours is more than any start needs. A wrong solution gives up there,
	// since under its rules the search might never end.
	manyDetours = 15
)

var mistakes = []mistake{
	{
		name: "corners_touch", story: "it keeps pieces from touching at a corner too",
		change: edit{adjacencyTest, "const int cell = cellOf(board, other);\n" +
			"                legal = other == piece || std::abs(to / 16 - cell / 16) > 1 || std::abs(to % 16 - cell % 16) > 1;"},
		wrongOn: suite.CornersTouch.Changes,
	},
	{
		name: "leaves_unchecked", story: "the smallest piece steps onto the exit whatever is beside it",
		change:  edit{adjacencyTest, "legal = other == piece || steps(to, cellOf(board, other)) > (piece == 0 && to == exitCell ? 0 : 1);"},
		wrongOn: suite.LeavesUnchecked.Changes,
	},
	{
		name: "exit_is_private", story: "only the smallest piece may step onto the exit",
		change:  ruleOut("piece > 0 && to == exitCell"),
		wrongOn: suite.ExitIsPrivate.Changes,
	},
	{
		name: "smallest_goes_straight", story: "the others make way, but the smallest piece never does",
		change:  ruleOut("piece == 0 && cost == 1"),
		wrongOn: suite.SmallestGoesStraight.Changes,
	},
	{
		name: "stays_near_exit", story: fmt.Sprintf("it never backs a piece off to more than %d steps from the exit, which is rarely needed", reach),
		change:  ruleOut(fmt.Sprintf("cost == 1 && steps(to, exitCell) > %d", reach)),
		wrongOn: suite.WrongRule{Forbids: func(s suite.Step) bool { return s.IsDetour() && s.StepsLeft() > reach }}.Changes,
	},
	{
		name: "gives_up_early", story: fmt.Sprintf("it takes %d detours to be always enough, as they nearly are", fewDetours),
		givesUp: fewDetours,
		wrongOn: func(_ *query.DB, c query.Case) (bool, error) { return c.Detours() > fewDetours, nil },
	},
	{
		name: "renumbers_pieces", story: "it numbers the pieces afresh when one leaves",
		change: edit{"gone + (move.after == board >> 8)", "gone"}, onlyMoves: true,
		wrongOn: func(_ *query.DB, c query.Case) (bool, error) { return c.Distance > 0 && c.Position.Pieces() > 1, nil },
	},
}

// ruleOut is the edit that drops the moves for which a C++ condition holds.
func ruleOut(condition string) edit {
	return edit{keepingAMove, "if (" + condition + ") continue;\n            " + keepingAMove}
}

func (m mistake) path() string { return "submissions/wrong_answer/" + m.name + ".cpp" }

func (m mistake) edits() []edit {
	most := cmp.Or(m.givesUp, manyDetours)
	edits := []edit{
		{"// Every move takes", "// Wrong: " + m.story + ".\n//\n// Every move takes"},
		{"while (!bound.exact && ", fmt.Sprintf("while (!bound.exact && bound.least <= %d && ", most)},
		{"if (!solvable(board))", fmt.Sprintf("if (!solvable(board) || detours(board) > %d)", most)},
	}
	if m.change != (edit{}) {
		edits = append(edits, m.change)
	}
	return edits
}
