package crosscheck

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/system/disk"
)

// Save writes the shrunk input and its answers in a folder, under a name that replaces nothing.
func (r *Report) Save(ctx context.Context, folder string) error {
	stem, err := SaveNumbered(ctx, folder, strings.ToLower(string(r.shrunk.Verdict)), r.FailingFiles)
	if err == nil {
		r.SavedAs(filepath.Join(folder, stem))
	}
	return err
}

// FailingFiles returns the shrunk input and its answers, named after a stem, if there is a failure.
func (r *Report) FailingFiles(stem string) map[string][]byte {
	if r.Failure == nil {
		return map[string][]byte{}
	}
	input, answers, _ := report.JudgeFiles(r.shrunk.Cases) // they have been run, so they make a file
	if r.shrunk.Text != nil {
		input = r.shrunk.Text
	}
	return map[string][]byte{stem + ".in": input, stem + ".ans": answers}
}

// SavedAs tells the report where its FailingFiles are.
func (r *Report) SavedAs(stem string) {
	if r.Failure != nil {
		r.Failure.Saved = []string{stem + ".in", stem + ".ans"}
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
