package builder_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/file"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func isCompact(t *testing.T, path string) map[store.Table]bool {
	f, err := file.Open(path)
	fixture.Check(t, err)
	defer f.Close()
	fixture.Check(t, f.Check(t.Context()))
	is := map[store.Table]bool{}
	for _, table := range f.Tables() {
		is[table] = f.Coding(table) == coding.Compact
	}
	return is
}

func TestEveryWayToACompactDatabaseGivesTheSameBytes(t *testing.T) {
	small, all := store.Tables(2, 4, 3), store.Tables(2, 5, 4)
	plain, want := fixture.Build(t, all...), fixture.Read(t, fixture.BuildCompact(t, all...))
	build := func(path string, o builder.Options) string {
		_, err := builder.Build(t.Context(), path, o)
		fixture.Check(t, err)
		return path
	}
	merge := func(path string, o store.UpdateOptions, parts ...string) string {
		_, _, err := store.Merge(t.Context(), path, parts, o)
		fixture.Check(t, err)
		return path
	}
	fresh := func() string { return filepath.Join(t.TempDir(), "tables.db") }
	damaged := func(damage func([]byte)) string {
		path, contents := fresh(), slices.Clone(want)
		damage(contents)
		fixture.Check(t, os.WriteFile(path, contents, 0o666))
		return build(path, builder.Options{Tables: all})
	}
	for name, path := range map[string]string{
		"one job":               build(fresh(), builder.Options{Tables: all, Compact: true, Jobs: 1}),
		"converted by a build":  build(fixture.Build(t, all...), builder.Options{Tables: small, Compact: true}),
		"converted by a merge":  merge(fresh(), store.UpdateOptions{Compact: true}, plain),
		"merged with itself":    merge(plain, store.UpdateOptions{Compact: true}, plain),
		"extended by a build":   build(fixture.BuildCompact(t, small...), builder.Options{Tables: all}),
		"extended by a merge":   merge(fixture.BuildCompact(t, small...), store.UpdateOptions{}, fixture.Build(t, all...)),
		"merged from parts":     merge(fresh(), store.UpdateOptions{}, fixture.BuildCompact(t, small...), fixture.BuildCompact(t, all...)),
		"a table repaired":      damaged(func(b []byte) { clear(b[len(b)/2:][:2000]) }),
		"the header repaired":   damaged(func(b []byte) { clear(b[bytes.Index(b, []byte("\x00formatexitgrid")):][:100]) }),
		"the first half zeroed": damaged(func(b []byte) { clear(b[:len(b)/2]) }),
	} {
		if !bytes.Equal(fixture.Read(t, path), want) {
			t.Errorf("%s: the bytes differ", name)
		}
	}
}

func TestACompactPartTakesTheDefaultCodingOfItsTarget(t *testing.T) {
	small, all := store.Tables(2, 4, 3), store.Tables(2, 5, 4)
	compact, want := fixture.BuildCompact(t, all...), fixture.Read(t, fixture.Build(t, all...))
	for target, parts := range map[string][]string{
		fixture.Build(t, small...):           {compact},
		filepath.Join(t.TempDir(), "new.db"): {compact, fixture.Build(t, small...)},
	} {
		_, _, err := store.Merge(t.Context(), target, parts, store.UpdateOptions{})
		if err != nil || !bytes.Equal(fixture.Read(t, target), want) {
			t.Errorf("%s differs from a default build: %v", target, err)
		}
	}
}

func TestCompactAndMixedDatabasesAreProvedAndKeepTheirDigests(t *testing.T) {
	tables, mixed := append(store.Tables(2, 4, 5), store.Tables(3, 3, 8)...), filepath.Join(t.TempDir(), "mixed.db")
	fixture.Check(t, os.WriteFile(mixed, fixture.Read(t, fixture.Path(t, "cmd/exitgrid/testdata/mixed.db")), 0o666))
	plain, compact := fixture.Open(t, fixture.Build(t, tables...)), fixture.Open(t, fixture.BuildCompact(t, tables...))
	_, _, err := store.Merge(t.Context(), mixed, []string{compact.Path()}, store.UpdateOptions{})
	fixture.Check(t, err)
	for table, is := range isCompact(t, mixed) {
		if is != (table.Pieces > 3) {
			t.Errorf("%v is compact: %v", table, is)
		}
	}
	want, err := plain.Entries(tables)
	fixture.Check(t, err)
	for _, db := range []*query.DB{compact, fixture.Open(t, mixed)} {
		_, err := db.Prove(t.Context(), tables, query.ProofOptions{})
		fixture.Check(t, err)
		if got, err := db.Entries(tables); err != nil || !reflect.DeepEqual(got, want) || db.Format() != 2 || plain.Format() != 1 {
			t.Errorf("%s is of format %d, or has other figures: %v", db.Path(), db.Format(), err)
		}
	}
}

func TestALargeCompactDatabaseHasLargePagesAndIsRepaired(t *testing.T) {
	tables := []store.Table{{Size: 4, Pieces: 7, Exit: game.At(1, 2)}}
	path := fixture.BuildCompact(t, tables...)
	want := fixture.Read(t, path)
	if size := binary.LittleEndian.Uint32(want[24:]); size != 16<<10 {
		t.Fatalf("its pages have %d bytes", size)
	}
	fixture.Check(t, os.WriteFile(path, slices.Concat(make([]byte, 32<<10), want[32<<10:]), 0o666))
	summary, err := builder.Build(t.Context(), path, builder.Options{Tables: tables})
	if err != nil || summary.Built != 0 || !bytes.Equal(fixture.Read(t, path), want) {
		t.Errorf("without its meta pages: %+v, %v", summary, err)
	}
}
