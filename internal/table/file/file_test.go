package file_test

import (
	"bytes"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.etcd.io/bbolt"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/wine"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/file"
	"github.com/exitgrid/exitgrid/internal/table/update"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tableOf(size, pieces int, exit game.Cell) catalogue.Table {
	return catalogue.Table{Size: size, Pieces: pieces, Exit: exit}
}

func contents(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

// filled returns a table whose blocks are random bytes: the store does not read them.
func filled(t catalogue.Table, seed uint64, blockLen int) *catalogue.Built {
	r := rand.NewChaCha8([32]byte{byte(seed), byte(t.Size), byte(t.Pieces), byte(t.Exit)})
	b := &catalogue.Built{Entry: catalogue.Entry{Table: t, SHA256: [32]byte{byte(seed)}, Unsolvable: 3, ByDistance: []int64{0, 2, 1 << 40}, ByDetours: []int64{3}}}
	for _, block := range catalogue.Blocks(t) {
		coded := make([]byte, blockLen+int(r.Uint64()%64))
		_, _ = r.Read(coded)
		b.Blocks = append(b.Blocks, catalogue.Block{Number: block, Coded: coded, Range: catalogue.Range{MinDistance: 1, MaxDistance: 2, MinDetours: 3, MaxDetours: 4, Unsolvable: true}})
	}
	return b
}

func publish(t testing.TB, tables []catalogue.Table, seed uint64, blockLen int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "tables.db")
	u, err := update.Begin(t.Context(), path, update.Options{})
	check(t, err)
	defer u.Close()
	for _, table := range tables {
		check(t, u.Add(filled(table, seed, blockLen)))
	}
	check(t, u.Publish(t.Context()))
	return path
}

func withBolt(t testing.TB, path string, write bool, use func(*bbolt.Tx) error) {
	t.Helper()
	db, err := bbolt.Open(path, 0o666, &bbolt.Options{ReadOnly: !write, PreLoadFreelist: true})
	check(t, err)
	if write {
		err = db.Update(use)
	} else {
		err = db.View(use)
	}
	check(t, errors.Join(err, db.Close()))
}

func put(t *testing.T, path, key string, payload []byte) {
	withBolt(t, path, true, func(tx *bbolt.Tx) error {
		return tx.Bucket([]byte(file.BucketName)).Put([]byte(key), file.Seal([]byte(key), payload))
	})
}

func TestATinyFileByHand(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tables.db")
	longest, _ := game.ParsePosition("xo/o1")
	entry := catalogue.Entry{Table: tableOf(2, 1, game.At(1, 1)), ByDistance: []int64{0, 2, 1}, ByDetours: []int64{3}, Longest: []game.Position{longest}, SHA256: [32]byte{0xaa}}
	u, err := update.Begin(t.Context(), path, update.Options{})
	check(t, err)
	check(t, errors.Join(u.Add(&catalogue.Built{Entry: entry, Blocks: []catalogue.Block{{Coded: []byte{0, 0}, Range: catalogue.Range{MinDistance: 1, MaxDistance: 2}}}}), u.Publish(t.Context())))
	u.Close()

	want := []string{
		"\x00format", "exitgrid\x00\x00\x00\x01",
		"\x00tables", "\x02\x01\x01\x01" + "\x01",
		"\x02\x01\x01\x01b\x00\x00\x00\x00", "\x00\x00",
		"\x02\x01\x01\x01e", "\xaa" + strings.Repeat("\x00", 31) + "\x00" + "\x03\x00\x02\x01" + "\x01\x03" + "\x22",
		"\x02\x01\x01\x01r", "\x01\x02\x00\x00\x00",
	}
	for i := 0; i < len(want); i += 2 {
		sum := crc32.ChecksumIEEE([]byte(want[i] + want[i+1]))
		want[i+1] += string([]byte{byte(sum >> 24), byte(sum >> 16), byte(sum >> 8), byte(sum)})
	}
	var got []string
	withBolt(t, path, false, func(tx *bbolt.Tx) error {
		return tx.Bucket([]byte("exitgrid")).ForEach(func(key, value []byte) error {
			got = append(got, string(key), string(value))
			return nil
		})
	})
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}

	f, err := file.Open(path)
	check(t, err)
	defer f.Close()
	if read, err := f.Entry(entry.Table); !reflect.DeepEqual(read, entry) || errors.Join(err, f.Check(t.Context())) != nil {
		t.Errorf("the entry reads as %+v, %v", read, err)
	}
}

// The file takes several commits and three levels of pages.
func TestOurReaderAgreesWithBolt(t *testing.T) {
	path := publish(t, catalogue.Tables(5, 6, 5), 1, 9000)
	f, err := file.Open(path)
	check(t, err)
	defer f.Close()
	check(t, f.Check(t.Context()))
	finders, err := f.Finders(t.Context())
	check(t, err)
	withBolt(t, path, false, func(tx *bbolt.Tx) error {
		if tx.ID() < 4 || tx.Bucket([]byte(file.BucketName)).Stats().Depth < 3 || tx.Size() != f.Bytes() {
			t.Errorf("the file has %d commits and %d of %d bytes", tx.ID()-1, tx.Size(), f.Bytes())
		}
		check(t, <-tx.Check())
		return tx.Bucket([]byte(file.BucketName)).ForEach(func(key, want []byte) error {
			for name, find := range finders {
				if got, err := find(key, new([]byte)); err != nil || !bytes.Equal(got, want) {
					t.Fatalf("%s reads %x otherwise: %v", name, key, err)
				}
			}
			return nil
		})
	})
	if !bytes.Equal(contents(t, path), contents(t, publish(t, catalogue.Tables(5, 6, 5), 1, 9000))) {
		t.Error("the same tables gave other bytes")
	}
}

func TestWhatIsNotOursIsRefusedAndLeftAlone(t *testing.T) {
	ours := func(path string) { check(t, os.Rename(publish(t, catalogue.Tables(2, 4, 4), 1, 300), path)) }
	for name, c := range map[string]struct {
		create func(path string)
		want   error
		text   string
	}{
		"empty":  {func(path string) { check(t, os.WriteFile(path, nil, 0o666)) }, file.ErrForeign, "empty"},
		"folder": {func(path string) { check(t, os.Mkdir(path, 0o777)) }, file.ErrForeign, "folder"},
		"text": {func(path string) {
			check(t, os.WriteFile(path, bytes.Repeat([]byte(file.FormatKey+"exitgrid"), 500), 0o666))
		}, file.ErrForeign, ""},
		"another's bbolt file": {func(path string) {
			withBolt(t, path, true, func(tx *bbolt.Tx) error {
				bucket, err := tx.CreateBucket([]byte(file.BucketName))
				return errors.Join(err, bucket.Put([]byte(file.FormatKey), bytes.Repeat([]byte("theirs"), 900)))
			})
		}, file.ErrForeign, ""},
		"an archive that holds a database": {func(path string) {
			ours(path)
			check(t, os.WriteFile(path, append(make([]byte, file.PageSize), contents(t, path)...), 0o666))
		}, file.ErrForeign, ""},
		"an archive where one page's number fits another size of page": {func(path string) {
			ours(path)
			check(t, os.WriteFile(path, append(make([]byte, 4*file.PageSize), contents(t, path)...), 0o666))
		}, file.ErrForeign, ""},
		"newer format": {func(path string) { ours(path); put(t, path, file.FormatKey, file.FormatPayload(3)) }, file.ErrNewerFormat, "format 3"},
		"newer format, damaged": {func(path string) {
			ours(path)
			put(t, path, file.FormatKey, file.FormatPayload(3))
			check(t, os.WriteFile(path, append(make([]byte, file.PageSize), contents(t, path)[file.PageSize:]...), 0o666))
		}, file.ErrNewerFormat, "format 3"},
		"another coding": {func(path string) { ours(path); put(t, path, file.TablesKey, []byte{2, 1, 1, 1, 3}) }, file.ErrNewerFormat, "coding 3"},
		"a larger board": {func(path string) { ours(path); put(t, path, file.TablesKey, []byte{9, 1, 1, 1, 1}) }, file.ErrNewerFormat, "size 9"},
	} {
		path := filepath.Join(t.TempDir(), "tables.db")
		c.create(path)
		before, _ := os.ReadFile(path)
		_, opening := file.Open(path)
		_, updating := update.Begin(t.Context(), path, update.Options{})
		after, _ := os.ReadFile(path)
		left, _ := os.ReadDir(filepath.Dir(path))
		if !errors.Is(opening, c.want) || !errors.Is(updating, c.want) || !strings.Contains(opening.Error(), c.text) || !bytes.Equal(before, after) || len(left) != 1 {
			t.Errorf("%s: %v; %v; leaving %v", name, opening, updating, left)
		}
	}
}

// A patterned file is as long as it is said to be, and counts the bytes that are read.
type patterned struct{ read int }

func (p *patterned) ReadAt(buffer []byte, offset int64) (int, error) {
	for i := range buffer {
		buffer[i] = byte((offset + int64(i)) % 251)
	}
	p.read += len(buffer)
	return len(buffer), nil
}

func TestAHugeForeignFileIsRefusedAfterAFewReads(t *testing.T) {
	var huge patterned
	if _, err := file.OpenReaderAt(&huge, 8<<30, "huge"); !errors.Is(err, file.ErrForeign) || huge.read > 16<<20 {
		t.Errorf("got %v after reading %d bytes", err, huge.read)
	}
}

func TestEitherMetaPageIsDamage(t *testing.T) {
	tables := catalogue.Tables(2, 4, 4)
	for page := range 2 {
		path := publish(t, tables, 1, 300)
		data := contents(t, path)
		data[page*file.PageSize+40] ^= 1
		check(t, os.WriteFile(path, data, 0o666))
		if _, err := file.Open(path); !errors.Is(err, file.ErrDamaged) {
			t.Errorf("meta page %d: %v", page, err)
		}
		found, err := file.Examine(t.Context(), path, path)
		check(t, err)
		if len(found.Lost) > 0 || found.Damage == nil || len(found.Sound) != len(tables) {
			t.Errorf("meta page %d loses %v", page, found.Lost)
		}
	}
}

func TestATruncatedFileKeepsItsSoundTablesAndNamesTheRest(t *testing.T) {
	tables := catalogue.Tables(2, 6, 4)
	path := publish(t, tables, 1, 2000)
	check(t, os.Truncate(path, int64(len(contents(t, path))/2)))
	found, err := file.Examine(t.Context(), path, path)
	check(t, err)
	if len(found.Sound) < len(tables)/3 || !slices.Equal(found.Lost, tables[len(found.Sound):]) {
		t.Errorf("%d are sound, and %v are lost", len(found.Sound), found.Lost)
	}
}

func TestAMissingBlockIsDamage(t *testing.T) {
	table := tableOf(4, 4, game.At(1, 2))
	path := publish(t, []catalogue.Table{table}, 1, 300)
	withBolt(t, path, true, func(tx *bbolt.Tx) error {
		return tx.Bucket([]byte(file.BucketName)).Delete(file.BlockKey(table, coding.Patterns, 1))
	})
	f, err := file.Open(path)
	check(t, err)
	defer f.Close()
	if err := file.ReadBlock(f, table, 1, func([]byte) error { return nil }); !errors.Is(err, file.ErrDamaged) || !errors.Is(f.Check(t.Context()), file.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestMergeRefusesPartsThatDisagreeOrAreDamaged(t *testing.T) {
	first, damaged := publish(t, catalogue.Tables(2, 3, 2), 1, 300), publish(t, catalogue.Tables(4, 4, 2), 1, 300)
	check(t, os.WriteFile(damaged, bytes.Replace(contents(t, damaged), filled(tableOf(4, 1, 0), 1, 300).Blocks[0].Coded[:8], make([]byte, 8), 1), 0o666))
	for part, want := range map[string]error{publish(t, catalogue.Tables(3, 4, 2), 2, 300): file.ErrDisagree, damaged: file.ErrDamaged, "nowhere.db": file.ErrMissing} {
		folder := t.TempDir()
		_, _, err := update.Merge(t.Context(), filepath.Join(folder, "out.db"), []string{first, part}, update.Options{})
		if left, _ := os.ReadDir(folder); !errors.Is(err, want) || !strings.Contains(err.Error(), part) || len(left) > 0 {
			t.Errorf("got %v, leaving %v; want %v", err, left, want)
		}
	}
}

func TestPublishingKeepsLinksPermissionsAndOpenReaders(t *testing.T) {
	wine.Skip(t, wine.MakesNoLinks)
	path := publish(t, catalogue.Tables(2, 2, 1), 1, 10)
	link := filepath.Join(t.TempDir(), "link.db")
	if err := os.Symlink(path, link); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	check(t, os.Chmod(path, 0o640))
	old, err := file.Open(link)
	check(t, err)
	defer old.Close()
	stale := old.Stale()
	_, _, err = update.Merge(t.Context(), link, []string{publish(t, catalogue.Tables(3, 3, 1), 1, 10)}, update.Options{})
	check(t, errors.Join(err, old.Check(t.Context())))
	info, err := os.Stat(path)
	if target, _ := os.Readlink(link); err != nil || target != path || info.Mode().Perm() != 0o640 || stale || !old.Stale() {
		t.Errorf("the link leads to %q, of mode %v", target, info.Mode())
	}
}

func TestTheFileThatIsExaminedIsTheOneThatIsReplaced(t *testing.T) {
	wine.Skip(t, wine.MakesNoLinks)
	part, folder := publish(t, catalogue.Tables(2, 2, 1), 1, 300), t.TempDir()
	merge := func(path string) error {
		_, _, err := update.Merge(t.Context(), folder+"/"+path, []string{part}, update.Options{})
		return err
	}
	check(t, errors.Join(os.WriteFile(folder+"/notes", []byte("mine"), 0o666), os.MkdirAll(folder+"/far/away", 0o777)))
	if err := errors.Join(os.Symlink("far/away", folder+"/near"), os.Symlink("far/big.db", folder+"/dangling")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	if err := merge("absent/../notes"); !errors.Is(err, file.ErrForeign) {
		t.Errorf("through an absent folder: %v", err)
	}
	check(t, errors.Join(merge("near/../notes"), merge("dangling")))
	for path, want := range map[string][]byte{"notes": []byte("mine"), "far/notes": contents(t, part), "far/big.db": contents(t, part)} {
		if !bytes.Equal(contents(t, folder+"/"+path), want) {
			t.Errorf("%s has other contents", path)
		}
	}
	u, err := update.Begin(t.Context(), folder+"/dangling", update.Options{})
	check(t, err)
	defer u.Close()
	scratch, err := u.Scratch()
	check(t, err)
	if err := scratch.Close(); err != nil || filepath.Base(filepath.Dir(scratch.Name())) != "big.db.building" {
		t.Errorf("the scratch file is %s", scratch.Name())
	}
}

func TestAnyExitOfItsClassNamesATable(t *testing.T) {
	table := tableOf(4, 4, game.At(1, 2))
	want := contents(t, publish(t, []catalogue.Table{table}, 1, 300))
	for _, exit := range table.Exits() {
		named, path := tableOf(4, 4, exit), filepath.Join(t.TempDir(), "tables.db")
		built := filled(table, 1, 300)
		built.Table = named
		u, err := update.Begin(t.Context(), path, update.Options{})
		check(t, err)
		check(t, u.Add(built))
		held := u.Has(named)
		check(t, u.Publish(t.Context()))
		u.Close()

		f, err := file.Open(path)
		check(t, err)
		entry, err := f.Entry(named)
		check(t, err)
		ranges, err := f.Ranges(named)
		check(t, errors.Join(err, f.CheckTable(t.Context(), named), file.ReadBlock(f, named, 0, func([]byte) error { return nil })))
		if !held || !f.Has(named) || entry.Table != table || len(ranges) != len(built.Blocks) || !bytes.Equal(contents(t, path), want) {
			t.Errorf("exit %v is stored or read otherwise", exit)
		}
		if named.Compare(table) != 0 || named.String() != table.String() || !slices.Equal(named.Exits(), table.Exits()) {
			t.Errorf("exit %v is compared or described otherwise", exit)
		}
		f.Close()
	}
}

func TestATableThatCannotExistIsOnlyMissing(t *testing.T) {
	f, err := file.Open(publish(t, catalogue.Tables(2, 3, 2), 1, 10))
	check(t, err)
	defer f.Close()
	for _, table := range []catalogue.Table{{}, tableOf(-1, 1, 0), tableOf(1, 1, 0), tableOf(258, 1, 0), tableOf(3, 257, 0), tableOf(3, 1, game.At(4, 4)), tableOf(9, 1, game.At(8, 8))} {
		if _, err := f.Entry(table); !errors.Is(err, file.ErrNoTable) || f.Has(table) || table.Size > game.MaxSize && table.Exits() != nil {
			t.Errorf("%v: %v", table, err)
		}
	}
}

func TestADryRunWritesNothing(t *testing.T) {
	folder := t.TempDir()
	added, _, err := update.Merge(t.Context(), filepath.Join(folder, "new", "out.db"), []string{publish(t, catalogue.Tables(3, 3, 1), 1, 10)}, update.Options{DryRun: true})
	if left, _ := os.ReadDir(folder); err != nil || added != 3 || len(left) > 0 {
		t.Errorf("%d tables were added, leaving %v, %v", added, left, err)
	}
}

func TestAddRefusesAnIncompleteTable(t *testing.T) {
	u, err := update.Begin(t.Context(), filepath.Join(t.TempDir(), "tables.db"), update.Options{})
	check(t, err)
	defer u.Close()
	if u.Add(&catalogue.Built{}) == nil || u.Add(&catalogue.Built{Entry: catalogue.Entry{Table: tableOf(4, 4, 0)}}) == nil {
		t.Error("it was taken")
	}
}

// holds reports whether a file has the blocks and figures of a table.
func holds(t *testing.T, f *file.File, want *catalogue.Built) bool {
	got := &catalogue.Built{}
	check(t, f.WhileReopened(func() error {
		entry, ranges, err := f.ReadTable(want.Table, func(number int, coded []byte) error {
			got.Blocks = append(got.Blocks, catalogue.Block{Number: number, Coded: slices.Clone(coded)})
			return nil
		})
		for i, r := range ranges {
			got.Blocks[i].Range = r
		}
		got.Entry = entry
		return err
	}))
	return reflect.DeepEqual(got, want)
}

// Whatever the pages hold, a table that is called sound has its own bytes.
func FuzzFile(f *testing.F) {
	tables := catalogue.Tables(2, 3, 2)
	f.Add(contents(f, publish(f, tables, 1, 200)))
	f.Add(contents(f, publish(f, tables[:1], 1, 200)))
	shared := compacted(f, publish(f, tables, 1, 200), bbolt.Options{PageSize: 512, NoFreelistSync: true})
	withBolt(f, shared, true, func(tx *bbolt.Tx) error {
		_, err := tx.CreateBucket([]byte("notes"))
		return err
	})
	f.Add(contents(f, shared)[:16<<10])
	path := filepath.Join(f.TempDir(), "fuzzed.db")
	f.Fuzz(func(t *testing.T, data []byte) {
		check(t, os.WriteFile(path, data, 0o666))
		found, err := file.Examine(t.Context(), path, path)
		if err != nil {
			if !errors.Is(err, file.ErrForeign) {
				t.Fatal(err)
			}
			return
		}
		for _, table := range found.Sound {
			if !holds(t, found.File, filled(table, 1, 200)) {
				t.Fatalf("%v has other bytes", table)
			}
		}
	})
}

// BenchmarkOpenAndRead sets our reader beside bbolt's, which checks nothing.
func BenchmarkOpenAndRead(b *testing.B) {
	table := tableOf(6, 5, game.At(1, 2))
	path := publish(b, catalogue.Tables(6, 6, 5), 1, 3000)
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			f, err := file.Open(path)
			check(b, err)
			check(b, errors.Join(file.ReadBlock(f, table, 70, func([]byte) error { return nil }), f.Close()))
		}
	})
	b.Run("bbolt", func(b *testing.B) {
		for b.Loop() {
			db, err := bbolt.Open(path, 0, &bbolt.Options{ReadOnly: true})
			check(b, err)
			check(b, errors.Join(db.View(func(tx *bbolt.Tx) error {
				_ = slices.Clone(tx.Bucket([]byte(file.BucketName)).Get(file.BlockKey(table, coding.Patterns, 70)))
				return nil
			}), db.Close()))
		}
	})
}
