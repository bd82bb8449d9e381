package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/npy"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

type exportFlags struct {
	rows         report.Export
	chosen       scope.Scope
	exit         exitFlag
	format, path string
	force        bool
}

func (a *app) exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export --size N --pieces M",
		Short: "Stream every start with its distance, as TSV or NumPy arrays",
		Long: `Stream every start of a size and number of pieces, at every exit or at one. The
columns are position and distance, which is -1 where there is no win.

--wide adds size, pieces, exit_row, exit_col, piece1_row, piece1_col and so on,
manhattan and detours. A distance is manhattan plus 2 for each detour.

--format npy writes one size and number of pieces as a NumPy array of int8. It
has an axis for the exit, unless --exit names one, and then for each piece, with
cells in reading order. -1 is unsolvable, and -2 is no legal position. An npz
holds such an array for each size and number of pieces, as size6_pieces4; by
default, for all of the contest's.`,
		Example: `  exitgrid export --size 4 --pieces 3 > starts.tsv
  exitgrid export --size 6 --pieces 4 --exit 1,1 --positions --wide > all.tsv
  exitgrid export --size 6 --pieces 4 --detours 6-7 | head
  exitgrid export --size 6 --pieces 4 --out table.npy
  exitgrid export --out contest.npz`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			tables, err := f.tables(cmd)
			if err != nil {
				return err
			}
			db, err := a.tables.Open(cmd.Context(), tables...)
			switch {
			case err != nil:
				return err
			case f.path == "":
				return f.write(cmd.Context(), stdout, db, tables)
			case disk.IsSameFile(f.path, db.Path()):
				return fmt.Errorf("%s is the database, so nothing was written; use another --out", f.path)
			}
			ctx := interruptible(cmd)
			return disk.WriteFile(ctx, f.path, f.force, func(out io.Writer) error { return f.write(ctx, out, db, tables) })
		},
	}
	a.addDB(cmd)
	addScope(cmd, &f.chosen, "required, but for an npz", "required, but for an npz")
	f.exit.add(cmd, "only the starts with the exit on this cell (default every cell)")
	addFilter(cmd, &f.rows.Filter)
	flags := cmd.Flags()
	flags.BoolVar(&f.rows.Wide, "wide", false, "add numeric columns: the cells, the Manhattan sum and the detours")
	flags.BoolVar(&f.rows.Positions, "positions", false, "include the positions with a piece on the exit, which are not starts")
	addChoice(cmd, &f.format, "format", "the output's format (default as --out ends, or else tsv)", "tsv", "npy", "npz")
	flags.Var(parsed(&f.path, "FILE", "", fileName), "out", "write this file, whole or not at all, in place of stdout")
	flags.BoolVar(&f.force, "force", false, "replace --out if it has other contents")
	return cmd
}

// tables checks the flags, and returns the tables that they choose.
func (f *exportFlags) tables(cmd *cobra.Command) ([]store.Table, error) {
	switch ending := strings.ToLower(filepath.Ext(f.path)); {
	case f.format != "":
	case ending == ".npy" || ending == ".npz":
		f.format = ending[1:]
	case ending != "" && ending != ".tsv" && ending != ".txt":
		stderr.Note(f.path + " will hold TSV; --format names the others")
	}
	isArray := f.format == "npy" || f.format == "npz"
	if err := cmp.Or(
		refuseUnless(f.path != "", cmd, "needs --out, the file to write", "force"),
		refuseUnless(!isArray, cmd, "is for TSV: an array is a whole table, with all its positions", "distance", "detours", "unsolvable", "wide"),
	); err != nil {
		return nil, err
	}
	switch size, pieces := f.chosen.Size, f.chosen.Pieces; {
	case f.format != "npz" && (size.Min == 0 || pieces.Min == 0):
		return nil, errors.New("export needs --size and --pieces, as in --size 4 --pieces 3")
	case !isArray:
	case f.format == "npy" && size.Min != size.Max:
		return nil, fmt.Errorf("one array needs a single --size, not %v; --out FILE.npz holds a range", size)
	case f.format == "npy" && pieces.Min != pieces.Max:
		return nil, fmt.Errorf("one array needs a single --pieces, not %v; --out FILE.npz holds a range", pieces)
	case f.path == "" && terminal.Is(stdout):
		return nil, errors.New("an array is binary, and stdout is a terminal; name a file, as in --out table.npy")
	}
	return f.exit.tables(f.chosen)
}

func (f *exportFlags) write(ctx context.Context, out io.Writer, db *query.DB, tables []store.Table) error {
	defer stderr.ClearStatus()
	if f.format != "npy" && f.format != "npz" {
		return f.writeRows(ctx, out, db, tables)
	}
	var arrays []npy.Array
	for _, t := range tables {
		a := npy.Array{Size: t.Size, Pieces: t.Pieces, Exits: index.Cells(t.Size)}
		if f.exit.given {
			a.Exits = index.Only(f.exit.cell)
		}
		if !slices.Contains(arrays, a) {
			arrays = append(arrays, a)
		}
	}
	progress := f.announce(npy.Bytes(arrays...), "cell", npy.Bytes(arrays...))
	if f.format == "npy" {
		return npy.Write(ctx, out, db, arrays[0], progress)
	}
	return npy.WriteArchive(ctx, out, db, arrays, progress)
}

func (f *exportFlags) writeRows(ctx context.Context, out io.Writer, db *query.DB, tables []store.Table) error {
	f.rows.Pieces = f.chosen.Pieces.Max
	f.rows.Exits = func(cell game.Cell) bool { return !f.exit.given || cell == f.exit.cell }
	rows, bytes, err := f.rows.Estimate(db, tables)
	if err != nil {
		return err
	}
	f.rows.Progress = f.announce(rows, "row", bytes)
	return f.rows.Write(ctx, out, db, tables)
}

// hugeExport is the rows or cells from which an export is announced: more than any of the contest's.
const hugeExport = 100_000_000

// announce tells of a huge export, and returns what shows its progress.
func (f *exportFlags) announce(total int64, unit string, bytes int64) (progress func(done int64)) {
	unseen := func(int64) {}
	if total < hugeExport {
		return unseen
	}
	stderr.Note(fmt.Sprintf("exporting about %s, %s", report.Count(total, unit), report.Bytes(bytes)))
	if !stderr.IsTerminal() || f.path == "" && terminal.Is(stdout) {
		return unseen
	}
	bar := stderr.Progress("exporting", unit)
	return func(done int64) { bar.Update(nil, done, total) }
}
