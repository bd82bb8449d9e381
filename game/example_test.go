package game_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/exitgrid/exitgrid/game"
)

func ExamplePosition_Play() {
	p, err := game.ParsePosition("x2o/1oo/ooo")
	if err != nil {
		log.Fatal(err)
	}
	_, err = p.Play(game.Move{Piece: 1, Direction: game.Up})
	fmt.Println(err)
	for move, next := range p.Moves() {
		fmt.Println(move, next)
	}
	// Output:
	// piece 1 on 1,1 would be adjacent to piece 2 on 1,2
	// 1D x2o/ooo/1oo
	// 2R xo2/1oo/ooo
}

func ExampleReader() {
	r := game.NewReader(strings.NewReader("2\n3 2\nx2o\nooo\noo1\n\n3 2\nxoo\no21\nooo\n"))
	for {
		p, err := r.Read()
		if err != nil { // io.EOF after the last case
			fmt.Println(err)
			return
		}
		fmt.Println(p)
	}
	// Output:
	// x2o/ooo/oo1
	// line 9: case 2: pieces 1 and 2 are adjacent (2,3 and 2,2)
}

func ExampleLimits() {
	r := game.NewReader(strings.NewReader("1\n2 1\nxo\no1\n"))
	r.Strict, r.Limits = true, game.Limits{MinSize: 5, MaxSize: 8, MaxPieces: 9}
	_, err := r.Read()
	fmt.Println(err)
	// Output:
	// line 2: case 1: the size must be a plain number from 5 to 8, not "2"
}
