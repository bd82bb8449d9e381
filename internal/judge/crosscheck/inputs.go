package crosscheck

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/input"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// IsInputName reports whether a file is named as a test's input is.
func IsInputName(name string) bool { return strings.EqualFold(filepath.Ext(name), ".in") }

// inputsIn returns the .in files within a folder, with 2.in before 10.in. Anything
// else stands for itself.
func inputsIn(name string) (names []string, _ error) {
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		return []string{name}, nil //nolint:nilerr // it may be a position, and reading it tells
	}
	// The separator makes the walk follow a link to a folder.
	err := filepath.WalkDir(name+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && IsInputName(path) {
			names = append(names, path)
		}
		return err
	})
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("%s has no .in files", name)
	}
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Or(strings.Compare(filepath.Dir(a), filepath.Dir(b)), len(a)-len(b))
	})
	return names, err
}

// A givenInput is one of the user's inputs, after it has been read.
type givenInput struct {
	name      string
	positions []game.Position
	text      []byte // nil unless it is a plain file
}

func (o Options) readInputs() (inputs []givenInput, _ error) {
	for _, arg := range o.Inputs {
		names, err := inputsIn(arg)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			in := givenInput{name: name}
			if in.positions, err = (input.Reader{Log: o.Log}).All(name); err != nil {
				return nil, err
			}
			if info, missing := os.Stat(name); missing == nil && info.Mode().IsRegular() && name != "-" {
				if in.text, err = os.ReadFile(name); err != nil {
					return nil, err
				}
			}
			inputs = append(inputs, in)
		}
	}
	return inputs, nil
}

func (o Options) planInputs(ctx context.Context, from *answer.Source) (reference Reference, plan Plan, _ error) {
	inputs, err := o.readInputs()
	if err != nil {
		return nil, plan, err
	}
	if i := slices.IndexFunc(inputs, func(in givenInput) bool { return in.text == nil }); i >= 0 && o.Raw {
		return nil, plan, fmt.Errorf("--raw needs files, and %s is not one", inputs[i].name)
	}
	files := make([]File, len(inputs))
	answerAll := func(by Reference) (err error) {
		for i, in := range inputs {
			if files[i], err = Answer(ctx, by, in.name, in.positions); err != nil {
				return err
			}
			if o.Raw {
				files[i].Text = in.text
			}
		}
		return nil
	}
	if o.BySearch() {
		reference = from.Searcher(o.Jobs)
		err = answerAll(reference)
	} else {
		var db *query.DB
		if db, err = from.Tables.Open(ctx); err == nil {
			reference = Tables(db)
			err = answerAll(reference)
		}
	}
	if err == nil && !o.Raw && !o.isBuiltIn() {
		o.noteCleaning(inputs)
	}
	return reference, Given(files...), o.suggestSearch(err)
}

// suggestSearch adds advice to the error for a case that no table can hold.
func (o Options) suggestSearch(err error) error {
	if e, ok := errors.AsType[*store.Error](err); ok && !o.Guided && !o.isBuiltIn() && e.Table.Pieces > store.MostPieces(e.Table.Size) {
		return report.Advise(err, "No table holds so many pieces. For the exact answers by search, add --guided.")
	}
	return err
}

// noteCleaning says that the solution will not see what is in the user's files.
func (o Options) noteCleaning(inputs []givenInput) {
	var changed []string
	for _, in := range inputs {
		if clean, _ := game.FormatJudge(in.positions); in.text != nil && !bytes.Equal(in.text, clean) { // they have been answered, so they are starts
			changed = append(changed, in.name+" has "+untidiness(in.text))
		} else if in.text != nil && len(in.positions) > game.ContestCases {
			changed = append(changed, fmt.Sprintf("%s has more than %d cases", in.name, game.ContestCases))
		}
	}
	switch len(changed) {
	case 0:
	case 1:
		o.Log.Note(changed[0] + ", so it is rewritten for the solution; --raw passes it as it is")
	default:
		o.Log.Note(fmt.Sprintf("%s, so it and %s are rewritten for the solution; --raw passes them as they are", changed[0], report.Count(len(changed)-1, "other file")))
	}
}

// untidiness names the plainest way in which a text is not a clean judge file.
func untidiness(text []byte) string {
	switch {
	case bytes.HasPrefix(text, []byte("\ufeff")), bytes.HasPrefix(text, []byte("\xff\xfe")), bytes.HasPrefix(text, []byte("\xfe\xff")):
		return "a byte-order mark"
	case bytes.Contains(text, []byte("\r\n")):
		return "CRLF line ends"
	case bytes.Contains(text, []byte(" \n")):
		return "spaces at the ends of lines"
	case !bytes.HasSuffix(text, []byte("\n")):
		return "no newline at its end"
	}
	return "another layout than a clean judge file"
}
