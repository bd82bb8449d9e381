package suite_test

import (
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func TestFilesRepeatNoCaseUntilTheStartsRunOut(t *testing.T) {
	tables := store.Tables(3, 3, 1) // 72 starts
	db := fixture.Open(t, fixture.Build(t, tables...))
	r := suite.Request{Tables: tables, Count: 20, Seed: 3}
	var files [][]query.Case
	for file, err := range suite.Files(t.Context(), db, r, 7) {
		fixture.Check(t, err)
		files = append(files, file)
	}
	if len(files) != 7 || len(slices.Concat(files...)) != 140 {
		t.Fatalf("the files are %v", files)
	}
	for alone, err := range suite.Files(t.Context(), db, r, 1) {
		if err != nil || !slices.Equal(files[0], alone) {
			t.Fatalf("the first file is %v, and alone %v: %v", files[0], alone, err)
		}
	}
	seen := map[game.Position]bool{}
	for _, one := range slices.Concat(files[:3]...) {
		seen[one.Position] = true
	}
	if len(seen) != 60 || slices.Equal(files[0], files[3]) {
		t.Errorf("three files have %d distinct cases, or the fourth is the first again", len(seen))
	}
}
