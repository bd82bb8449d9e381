package api

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/store"
)

var levelNames = []string{"easy", "medium", "hard", "expert"}

// A level is a band of detours.
type level struct {
	Name  string `json:"name"`
	Least int    `json:"least"`
	Most  int    `json:"most"`
}

func parseLevel(name string) (int, error) {
	if i := slices.Index(levelNames, name); i >= 0 {
		return i, nil
	}
	return 0, errors.New("it must be easy, medium, hard or expert")
}

// band returns the i-th of some equal parts of the detours from 0 to most.
func band(i, parts, most int) scope.Span {
	least := (most + 1) * i / parts
	return scope.Span{Min: least, Max: max(least, (most+1)*(i+1)/parts-1)}
}

func levels(ctx context.Context, r Request) (any, error) { return r.fromDeck(ctx, describeLevels) }

func describeLevels(d deck) (any, error) {
	var command string // builds the tables that are missing, if there can be any
	if d.db == nil && len(d.levels) > 0 && d.shape.Pieces <= store.MostPieces(d.shape.Size) {
		command = fmt.Sprintf("exitgrid build --size %d --pieces %d", d.shape.Size, d.shape.Pieces)
	}
	return struct {
		Levels  []level `json:"levels"`
		Tabled  bool    `json:"tabled"`
		Command string  `json:"command,omitempty"`
	}{d.levels, d.db != nil, command}, nil
}
