package suite

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/query"
)

// A Source yields so many files of cases. An error is the last thing that it yields.
type Source func(ctx context.Context, files int) iter.Seq2[[]query.Case, error]

// FromTables returns the Source of a request's Files. It refuses at once a file that the
// process would die of, and otherwise holds the process to the memory that it reckons.
func FromTables(db *query.DB, r Request) (Source, error) {
	return func(ctx context.Context, n int) iter.Seq2[[]query.Case, error] { return Files(ctx, db, r, n) }, limitMemory(db, r)
}

// A Writer writes the files of a source as judge files.
type Writer struct {
	Source Source
	Sorted bool // each file goes from easy to hard

	// These are for WriteFolder.
	Files     int
	Extension string // of the answers
	Force     bool   // replace files that have other contents
}

// A file's cases are held in memory, to be kept distinct and to be shuffled.
const (
	MostInFile   = 10_000_000
	bytesPerCase = 280 // with room for garbage
	// leastLimit holds what the choice of strong cases takes, however few they are.
	leastLimit = 128 << 20
)

// AnswerExtensions are those that judges use.
var AnswerExtensions = []string{"ans", "out"}

// Write writes one input, with no answers.
func (w Writer) Write(ctx context.Context, out io.Writer) error {
	return w.each(ctx, 1, func(_ int, cases []query.Case) error { return report.WriteInput(out, cases) })
}

// WriteFolder writes numbered inputs with their answers: all of them, or none.
func (w Writer) WriteFolder(ctx context.Context, folder string) error {
	return disk.WriteBatch(ctx, w.Force, func(b *disk.Batch) error {
		return w.each(ctx, w.Files, func(n int, cases []query.Case) error {
			stem := filepath.Join(folder, strconv.Itoa(n))
			if err := b.Add(stem+".in", func(out io.Writer) error { return report.WriteInput(out, cases) }); err != nil {
				return err
			}
			// Answers that are there under the other extension must follow their input too.
			for _, extension := range AnswerExtensions {
				if _, missing := os.Lstat(stem + "." + extension); missing != nil && extension != w.Extension {
					continue
				}
				if err := b.Add(stem+"."+extension, func(out io.Writer) error { return report.WriteAnswers(out, cases) }); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// each calls write with each file's number and cases.
func (w Writer) each(ctx context.Context, files int, write func(n int, cases []query.Case) error) error {
	n := 0
	for cases, err := range w.Source(ctx, files) {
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

func limitMemory(db *query.DB, r Request) error {
	entries, err := db.Entries(r.Tables)
	if err != nil {
		return err
	}
	need := min(int64(r.Count), r.Filter.Count(entries...)) * bytesPerCase
	if r.Uniform && !r.NoTwins {
		need /= 2 // one draw is distinct without a record of what is taken
	}
	free := cmp.Or(memory.Free(), math.MaxInt64)
	if need > free {
		err := fmt.Errorf("a file of %s needs about %s of memory, and %s is free", report.Count(r.Count, "case"), report.Bytes(need), report.Bytes(free))
		return report.Advise(err, "Use a smaller --count, and more --files with --out.")
	}
	var starts int64 // the cache of tables takes up to a byte for each
	for _, e := range entries {
		starts += e.Starts()
	}
	cache := budget.ForLookups(0)
	limit := min(max(need, leastLimit)+min(starts, cache.Blocks+cache.Slabs), free)
	debug.SetMemoryLimit(min(budget.ForReading(limit).Heap, debug.SetMemoryLimit(-1)))
	return nil
}
