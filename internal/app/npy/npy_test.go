package npy_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/npy"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func write(t *testing.T, w io.Writer, db *query.DB, table store.Table) error {
	return npy.Write(t.Context(), w, db, npy.Array{Size: table.Size, Pieces: table.Pieces, Exits: index.Only(table.Exit)}, func(int64) {})
}

func TestEveryCellIsItsLookup(t *testing.T) {
	tables := append(store.Tables(2, 8, 2), store.Tables(2, 4, 4)...)
	tables = append(tables, store.TableFor(3, 5, game.At(1, 1)), store.TableFor(4, 5, game.At(1, 2)),
		store.TableFor(5, 4, game.At(3, 3)), store.TableFor(7, 3, game.At(2, 3)), store.TableFor(8, 3, game.At(1, 1)))
	db := fixture.Open(t, fixture.Build(t, tables...))
	for _, table := range tables {
		exits := table.Exits()
		if table.Pieces > 3 {
			exits = exits[len(exits)-1:] // an image of the stored one
		}
		for _, table.Exit = range exits {
			var file bytes.Buffer
			fixture.Check(t, write(t, &file, db, table))
			compare(t, db, table, arrayOf(t, file.Bytes(), table))
		}
	}
}

func TestAnArchiveHasEveryExitOfEachTable(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(2, 4, 4)...))
	var arrays []npy.Array
	for _, shape := range [][2]int{{2, 1}, {2, 4}, {3, 2}, {3, 3}, {4, 4}} {
		arrays = append(arrays, npy.Array{Size: shape[0], Pieces: shape[1], Exits: index.Cells(shape[0])})
	}
	var file bytes.Buffer
	var done int64
	fixture.Check(t, npy.WriteArchive(t.Context(), &file, db, arrays, func(n int64) { done = n }))
	archive, err := zip.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if fixture.Check(t, err); len(archive.File) != len(arrays) || done != npy.Bytes(arrays...) {
		t.Fatalf("it has %d members, and told of %d bytes", len(archive.File), done)
	}
	for _, a := range arrays {
		member, err := fs.ReadFile(archive, fmt.Sprintf("size%d_pieces%d.npy", a.Size, a.Pieces))
		fixture.Check(t, err)
		all := arrayOf(t, member, store.Table{Size: a.Size, Pieces: 1 + a.Pieces})
		for exit := range a.Exits.All() {
			var ofExit []byte
			for placement := range slices.Chunk(all, a.Exits.Len()) {
				ofExit = append(ofExit, placement[index.Ordinal(a.Size, exit)])
			}
			compare(t, db, store.Table{Size: a.Size, Pieces: a.Pieces, Exit: exit}, ofExit)
		}
	}
}

// arrayOf checks a file's header, and returns what follows it.
func arrayOf(t *testing.T, file []byte, table store.Table) []byte {
	end, length := 10+int(binary.LittleEndian.Uint16(file[8:])), 1
	for range table.Pieces {
		length *= table.Size * table.Size
	}
	want := "{'descr':'|i1','fortran_order':True,'shape':(" + strings.Repeat(fmt.Sprint(table.Size*table.Size, ","), table.Pieces) + ")}\n"
	if string(file[:8]) != "\x93NUMPY\x01\x00" || end%64 != 0 || strings.ReplaceAll(string(file[10:end]), " ", "") != want || len(file)-end != length {
		t.Fatalf("%v: the header is %q, before %d bytes", table, file[:end], len(file)-end)
	}
	return file[end:]
}

func compare(t *testing.T, db *query.DB, table store.Table, array []byte) {
	size, cells := table.Size, make([]game.Cell, table.Pieces)
	for at, got := range array {
		for i, rest := 0, at; i < len(cells); i, rest = i+1, rest/(size*size) {
			cells[i] = game.At(rest/size%size+1, rest%size+1)
		}
		want := -2
		if p, err := game.NewPosition(size, table.Exit, cells...); err == nil {
			if want, err = db.Distance(p); err != nil {
				t.Fatal(err)
			}
		}
		if int(int8(got)) != want {
			t.Fatalf("size %d, exit %v, pieces on %v: got %d, want %d", size, table.Exit, cells, int8(got), want)
		}
	}
}

func TestAFailedWriteIsAnError(t *testing.T) {
	tables := []store.Table{store.TableFor(2, 1, game.At(1, 1)), store.TableFor(4, 5, game.At(1, 1))}
	db := fixture.Open(t, fixture.Build(t, tables...))
	r, w := io.Pipe()
	fixture.Check(t, r.Close())
	for _, table := range tables {
		if err := write(t, w, db, table); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%v: got %v", table, err)
		}
	}
}
