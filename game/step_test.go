package game

import "testing"

func TestAStepIsWhereAMoveLeads(t *testing.T) {
	p, err := ParsePosition("x3o/ooo/oo7")
	if err != nil {
		t.Fatal(err)
	}
	for move, want := range map[Move]Step{
		{3, Left}:  {0, At(1, 2), At(1, 1), false},
		{3, Right}: {0, At(1, 2), At(1, 3), true},
		{7, Up}:    {1, At(3, 3), At(2, 3), false},
	} {
		if got := p.Step(move); got != want {
			t.Errorf("%v is %+v", move, got)
		}
	}
}
