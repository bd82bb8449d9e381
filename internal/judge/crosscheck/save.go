package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/system/disk"
)

// Save writes the report's Inputs in a folder, under a name that replaces nothing.
func (r *Report) Save(ctx context.Context, folder string) error {
	stem, err := SaveNumbered(ctx, folder, strings.ToLower(string(cmp.Or(r.shrunk.Verdict, "slow"))), r.Inputs)
	if err == nil {
		r.SavedAs(filepath.Join(folder, stem))
	}
	return err
}

// worthSaving returns the shrunk input of a failure, or else a hunt's file that came near the
// limit, and where the report names it.
func (r *Report) worthSaving() (file File, paths *[]string) {
	switch {
	case r.Failure != nil:
		return r.shrunk.File, &r.Failure.Saved
	case r.Hunt != nil && r.Hunt.Seconds >= nearlyLimit*r.Limits.Seconds:
		return r.Hunt.file, &r.Hunt.Saved
	}
	return file, nil
}

// Inputs returns the input that is worth saving, if any, and its answers, named after a stem.
func (r *Report) Inputs(stem string) map[string][]byte {
	file, paths := r.worthSaving()
	if paths == nil {
		return map[string][]byte{}
	}
	input, answers, _ := report.JudgeFiles(file.Cases) // they have been run, so they make a file
	if file.Text != nil {
		input = file.Text
	}
	return map[string][]byte{stem + ".in": input, stem + ".ans": answers}
}

// SavedAs tells the report where its Inputs are.
func (r *Report) SavedAs(stem string) {
	if _, paths := r.worthSaving(); paths != nil {
		*paths = []string{stem + ".in", stem + ".ans"}
	}
}

// SaveNumbered writes the files of the first stem, of name-1, name-2 and so on, that replaces nothing.
func SaveNumbered(ctx context.Context, folder, name string, files func(stem string) map[string][]byte) (stem string, _ error) {
	for n := 1; ; n++ {
		stem = fmt.Sprintf("%s-%d", name, n)
		err := disk.WriteFiles(ctx, folder, files(stem), false)
		if !errors.Is(err, disk.ErrOtherContents) && !errors.Is(err, disk.ErrFolder) {
			return stem, err
		}
	}
}
