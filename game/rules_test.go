package game

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func mustParse(t testing.TB, text string) Position {
	t.Helper()
	p, err := ParsePosition(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func randomPosition(r *rand.Rand) Position {
	for {
		size := MinSize + r.IntN(MaxSize-MinSize+1)
		cells := make([]Cell, 2+r.IntN(MaxOnBoard))
		for i := range cells {
			cells[i] = At(1+r.IntN(size), 1+r.IntN(size))
		}
		if p, err := NewPosition(size, cells[0], cells[1:]...); err == nil {
			return p
		}
	}
}

func TestPlay(t *testing.T) {
	for _, c := range []struct{ name, from, move, want string }{
		{"a piece slides", "x2o/ooo/oo1", "1U", "x2o/oo1/ooo"},
		{"diagonal contact is fine", "x2o/ooo/1oo", "1U", "x2o/1oo/ooo"},
		{"the smallest leaves", "xo2/1oo/ooo", "1U", "xo2/ooo/ooo"},
		{"labels are kept", "xo9/4oo/ooo", "4U", "xo9/ooo/ooo"},
		{"another stands on the exit", "x2o/ooo/oo1", "2L", "(2)oo/ooo/oo1"},
		{"and crosses it", "(2)oo/ooo/oo1", "2D", "xoo/2oo/oo1"},
		{"the last one wins", "x3/oo", "3L", "xo/oo"},
		{"row ends do not touch", "xo2/ooo/1oo", "1U", "xo2/1oo/ooo"},
		{"not onto the exit beside another", "x2o/1oo/ooo", "1U", "piece 1 on 1,1 would be adjacent to piece 2 on 1,2"},
		{"a piece on the exit blocks", "(2)oo/ooo/1oo", "1U", "piece 1 on 2,1 would be adjacent to piece 2 on 1,1"},
		{"not off the board", "x2o/ooo/oo1", "1R", "piece 1 would slide off the board"},
		{"not a piece that is not there", "x2o/ooo/oo1", "3R", "there is no piece 3 on the board"},
	} {
		move, err := ParseMove(c.move)
		if err != nil {
			t.Fatal(err)
		}
		next, err := mustParse(t, c.from).Play(move)
		got := next.String()
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s: %s %s gives %q, want %q", c.name, c.from, c.move, got, c.want)
		}
	}
}

func TestPlayRefusesNonsense(t *testing.T) {
	for _, p := range []Position{{}, mustParse(t, "x2o/ooo/oo1")} {
		for _, move := range []Move{{}, {-1, Up}, {1 << 30, Up}, {1, 9}} {
			if _, err := p.Play(move); err == nil || err.Error() == "" {
				t.Errorf("%v allows %v", p, move)
			}
		}
	}
}

func TestParsePositionRefuses(t *testing.T) {
	for text, cause := range map[string]string{
		"":                        "not a position",
		"x2o/ooo":                 "row 1 has 3 cells, not 2",
		"x2o/oo/oo1":              "row 2 has 2 cells, not 3",
		"x2o/o\x1bo/oo1":          `row 2 holds "\x1b"`,
		"o2o/ooo/oo1":             "no exit",
		"x2o/ooo/xo1":             "two exits (1,1 and 3,1)",
		"(2)oo/ooo/xo1":           "two exits",
		"x1o/ooo/oo1":             "piece 1 appears twice",
		"xoo/o21/ooo":             "pieces 1 and 2 are adjacent (2,3 and 2,2)",
		"(1)oo/ooo/oo2":           "has already left",
		"(o)oo/ooo/oo2":           "parentheses",
		"x/o/o/o/o/o/o/o/oooooo1": "the size must be 2 to 8, not 9",
	} {
		if _, err := ParsePosition(text); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v, want %q", text, err, cause)
		}
	}
}

func TestNewPositionRefuses(t *testing.T) {
	for cause, cells := range map[string][]Cell{
		"exit is off":    {At(4, 1), At(1, 1)},
		"piece 1 is off": {At(1, 1), At(0, 9)},
		"both on 2,2":    {At(1, 1), At(2, 2), At(2, 2)},
	} {
		if _, err := NewPosition(3, cells[0], cells[1:]...); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v gives %v, want %q", cells, err, cause)
		}
	}
}

func TestMovesAreThoseThatPlayAllows(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		p := randomPosition(r)
		var listed, played []string
		for move, next := range p.Moves() {
			listed = append(listed, move.String()+next.String())
			if change := next.Manhattan() - p.Manhattan(); change != 1 && change != -1 {
				t.Fatalf("%v %v changes the Manhattan sum by %d", p, move, change)
			}
			if mustParse(t, next.String()) != next {
				t.Fatalf("%v does not survive its notation", next)
			}
		}
		for i := range 4 * p.Pieces() {
			move := Move{p.Label(i / 4), Direction(i % 4)}
			if next, err := p.Play(move); err == nil {
				played = append(played, move.String()+next.String())
			}
		}
		if !slices.Equal(listed, played) {
			t.Fatalf("%v lists %v but allows %v", p, listed, played)
		}
	}
}

func TestSymmetriesKeepTheGame(t *testing.T) {
	after := func(p Position, s Symmetry) (list []string) {
		for _, next := range p.Moves() {
			list = append(list, s.Position(next).String())
		}
		slices.Sort(list)
		return list
	}
	r := rand.New(rand.NewPCG(2, 2))
	for range 500 {
		p := randomPosition(r)
		for s := range Symmetries {
			image := s.Position(p)
			if image.Canonical() != p.Canonical() || !slices.Equal(after(p, s), after(image, 0)) {
				t.Fatalf("symmetry %d turns %v into another game, %v", s, p, image)
			}
		}
	}
	images := map[Position]bool{}
	for s := range Symmetries {
		images[s.Position(mustParse(t, "ox1/ooo/ooo"))] = true
	}
	if len(images) != 8 {
		t.Errorf("a board with no symmetry has %d images", len(images))
	}
}

func TestFormatJudge(t *testing.T) {
	text, err := FormatJudge([]Position{mustParse(t, "x7o/ooo/oo4"), mustParse(t, "xo1/o2o/3oo")})
	if err != nil || string(text) != sample {
		t.Errorf("got %q, %v", text, err)
	}
	if _, err := FormatJudge([]Position{mustParse(t, "(2)o/o1")}); !errors.Is(err, ErrInvalid) {
		t.Errorf("a piece on the exit gives %v", err)
	}
}

func FuzzParsePosition(f *testing.F) {
	for _, seed := range []string{"x2o/ooo/oo1", "(2)oo/ooo/oo1", "ｘ．/．１", "xo/o(", "2R"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := ParsePosition(text); err == nil && mustParse(t, p.String()) != p || err != nil && !errors.Is(err, ErrInvalid) {
			t.Fatalf("%q gives %v, %v", text, p, err)
		}
		if move, err := ParseMove(text); err == nil && (move.Piece < 1 || move.Piece > 9 || move.Direction > Right) {
			t.Fatalf("%q gives the move %v", text, move)
		}
	})
}

func TestThenComposes(t *testing.T) {
	p := mustParse(t, "ox1/ooo/ooo")
	for first := range Symmetries {
		for second := range Symmetries {
			if got, want := first.Then(second).Position(p), second.Position(first.Position(p)); got != want {
				t.Errorf("%d then %d gives %v, not %v", first, second, got, want)
			}
		}
	}
}

func TestWithout(t *testing.T) {
	p := mustParse(t, "(4)o9/ooo/2oo")
	for i, want := range map[int]string{-1: p.String(), 0: "xo9/ooo/ooo", 1: "xo9/ooo/2oo", 2: "(4)oo/ooo/2oo", 3: p.String()} {
		if got := p.Without(i); got != mustParse(t, want) {
			t.Errorf("without piece %d it is %v, not %s", i, got, want)
		}
	}
}
