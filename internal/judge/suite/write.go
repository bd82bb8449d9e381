package suite

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strconv"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/query"
)

// A Writer writes the files of a request as judge files.
type Writer struct {
	Request Request
	Sorted  bool // each file goes from easy to hard

	// These are for WriteFolder.
	Files     int
	Extension string // of the answers
	Force     bool   // replace files that have other contents
}

// A file's cases are held in memory, to be kept distinct and to be shuffled.
const (
	MostInFile   = 10_000_000
	bytesPerCase = 300 // at the peak, with the garbage that is not yet collected
)

// Write writes one input, with no answers.
func (w Writer) Write(ctx context.Context, db *query.DB, out io.Writer) error {
	return w.each(ctx, db, 1, func(_ int, cases []query.Case) error { return report.WriteInput(out, cases) })
}

// WriteFolder writes numbered inputs with their answers: all of them, or none.
func (w Writer) WriteFolder(ctx context.Context, db *query.DB, folder string) error {
	return disk.WriteBatch(ctx, w.Force, func(b *disk.Batch) error {
		return w.each(ctx, db, w.Files, func(n int, cases []query.Case) error {
			stem := filepath.Join(folder, strconv.Itoa(n))
			if err := b.Add(stem+".in", func(out io.Writer) error { return report.WriteInput(out, cases) }); err != nil {
				return err
			}
			return b.Add(stem+"."+w.Extension, func(out io.Writer) error { return report.WriteAnswers(out, cases) })
		})
	})
}

// each calls write with each file's number and cases.
func (w Writer) each(ctx context.Context, db *query.DB, files int, write func(n int, cases []query.Case) error) error {
	if err := w.checkMemory(db); err != nil {
		return err
	}
	n := 0
	for cases, err := range Files(ctx, db, w.Request, files) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if n++; w.Sorted {
			SortByDifficulty(cases)
		}
		if err := write(n, cases); err != nil {
			return err
		}
	}
	return nil
}

// checkMemory refuses at once a file that the process would die of.
func (w Writer) checkMemory(db *query.DB) error {
	entries, err := db.Entries(w.Request.Tables)
	if err != nil {
		return err
	}
	need := min(int64(w.Request.Count), w.Request.Filter.Count(entries...)) * bytesPerCase
	if w.Request.Uniform && !w.Request.NoTwins {
		need /= 2 // one draw is distinct without a record of what is taken
	}
	if free := memory.Free(); free > 0 && need > free {
		err := fmt.Errorf("a file of %s needs about %s of memory, and %s is free", report.Count(w.Request.Count, "case"), report.Bytes(need), report.Bytes(free))
		return report.Advise(err, "Use a smaller --count, and more --files with --out.")
	}
	return nil
}
