package answer

import (
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/input"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

func TestEveryInputFile(t *testing.T) {
	paths, _ := filepath.Glob(fixture.Path(t, "game/testdata/[ar]*/*.in"))
	if len(paths) != 26+15 {
		t.Fatalf("there are %d files", len(paths))
	}
	log := terminal.NewLog(io.Discard)
	in, s := input.Reader{Log: log}, Source{Tables: database.Find(fixture.Build(t), nil), Log: log}
	t.Cleanup(s.Tables.Close)
	for _, path := range paths {
		want, refused := "7\n-1\n", filepath.Base(filepath.Dir(path)) == "refuse"
		if filepath.Base(path) == "mistyped-first-position.in" {
			want = ""
		} else if refused {
			want = "7\n"
		}
		for name, run := range map[string]func(*Printer) error{
			"query": func(out *Printer) error { return s.Query(t.Context(), in, []string{path}, out) },
			"solve": func(out *Printer) error { return s.Solve(t.Context(), in, []string{path}, out, 2) },
		} {
			var got strings.Builder
			err := run(&Printer{Out: &got})
			if _, placed := errors.AsType[*input.Error](err); got.String() != want || placed != refused || err != nil && !refused {
				t.Errorf("%s %s: %q, %v", name, path, got.String(), err)
			}
		}
	}
}
