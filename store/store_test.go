package store

import (
	"bytes"
	"crypto/sha256"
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
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(t testing.TB, path string) []byte {
	t.Helper()
	file, err := os.ReadFile(path)
	check(t, err)
	return file
}

// filled returns a table whose blocks are random bytes: the store does not read them.
func filled(t Table, seed uint64, blockLen int) *Built {
	r := rand.NewChaCha8([32]byte{byte(seed), byte(t.Size), byte(t.Pieces), byte(t.Exit)})
	b := &Built{Entry: Entry{Table: t, SHA256: [32]byte{byte(seed)}, Unsolvable: 3, ByDistance: []int64{0, 2, 1 << 40}, ByDetours: []int64{3}}}
	for _, block := range t.blocks() {
		coded := make([]byte, blockLen+int(r.Uint64()%64))
		_, _ = r.Read(coded)
		b.Blocks = append(b.Blocks, Block{block, coded, Range{1, 2, 3, 4, true}})
	}
	return b
}

func publish(t testing.TB, tables []Table, seed uint64, blockLen int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "tables.db")
	u, err := BeginUpdate(t.Context(), path, UpdateOptions{})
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
		return tx.Bucket([]byte(bucketName)).Put([]byte(key), seal([]byte(key), payload))
	})
}

func TestATinyFileByHand(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tables.db")
	longest, _ := game.ParsePosition("xo/o1")
	entry := Entry{Table{2, 1, game.At(1, 1)}, 0, []int64{0, 2, 1}, []int64{3}, []game.Position{longest}, [32]byte{0xaa}}
	u, err := BeginUpdate(t.Context(), path, UpdateOptions{})
	check(t, err)
	check(t, errors.Join(u.Add(&Built{entry, []Block{{0, []byte{0, 0}, Range{1, 2, 0, 0, false}}}}), u.Publish(t.Context())))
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

	f, err := Open(path)
	check(t, err)
	defer f.discard()
	if read, err := f.Entry(entry.Table); !reflect.DeepEqual(read, entry) || errors.Join(err, f.Check(t.Context())) != nil {
		t.Errorf("the entry reads as %+v, %v", read, err)
	}
}

// The file takes several commits and three levels of pages.
func TestOurReaderAgreesWithBolt(t *testing.T) {
	path := publish(t, Tables(5, 6, 5), 1, 9000)
	f, err := Open(path)
	check(t, err)
	defer f.discard()
	check(t, f.Check(t.Context()))
	found, err := scanPages(t.Context(), f.input, f.Bytes(), allRecords)
	check(t, err)
	withBolt(t, path, false, func(tx *bbolt.Tx) error {
		if tx.ID() < 4 || tx.Bucket([]byte(bucketName)).Stats().Depth < 3 || tx.Size() != f.Bytes() {
			t.Errorf("the file has %d commits and %d of %d bytes", tx.ID()-1, tx.Size(), f.Bytes())
		}
		check(t, <-tx.Check())
		return tx.Bucket([]byte(bucketName)).ForEach(func(key, want []byte) error {
			for _, records := range []finder{f.records, found} {
				if got, err := records.find(key, new([]byte)); err != nil || !bytes.Equal(got, want) {
					t.Fatalf("%T reads %x otherwise: %v", records, key, err)
				}
			}
			return nil
		})
	})
	if !bytes.Equal(contents(t, path), contents(t, publish(t, Tables(5, 6, 5), 1, 9000))) {
		t.Error("the same tables gave other bytes")
	}
}

func TestWhatIsNotOursIsRefusedAndLeftAlone(t *testing.T) {
	ours := func(path string) { check(t, os.Rename(publish(t, Tables(2, 4, 4), 1, 300), path)) }
	for name, c := range map[string]struct {
		create func(path string)
		want   error
		text   string
	}{
		"empty":  {func(path string) { check(t, os.WriteFile(path, nil, 0o666)) }, ErrForeign, "empty"},
		"folder": {func(path string) { check(t, os.Mkdir(path, 0o777)) }, ErrForeign, "folder"},
		"text":   {func(path string) { check(t, os.WriteFile(path, bytes.Repeat([]byte(formatKey+magic), 500), 0o666)) }, ErrForeign, ""},
		"another's bbolt file": {func(path string) {
			withBolt(t, path, true, func(tx *bbolt.Tx) error {
				bucket, err := tx.CreateBucket([]byte(bucketName))
				return errors.Join(err, bucket.Put([]byte(formatKey), bytes.Repeat([]byte("theirs"), 900)))
			})
		}, ErrForeign, ""},
		"an archive that holds a database": {func(path string) {
			ours(path)
			check(t, os.WriteFile(path, append(make([]byte, pageSize), contents(t, path)...), 0o666))
		}, ErrForeign, ""},
		"an archive where one page's number fits another size of page": {func(path string) {
			ours(path)
			check(t, os.WriteFile(path, append(make([]byte, 4*pageSize), contents(t, path)...), 0o666))
		}, ErrForeign, ""},
		"newer format": {func(path string) { ours(path); put(t, path, formatKey, formatPayload(2)) }, ErrNewerFormat, "format 2"},
		"newer format, damaged": {func(path string) {
			ours(path)
			put(t, path, formatKey, formatPayload(2))
			check(t, os.WriteFile(path, append(make([]byte, pageSize), contents(t, path)[pageSize:]...), 0o666))
		}, ErrNewerFormat, "format 2"},
		"another coding": {func(path string) { ours(path); put(t, path, tablesKey, []byte{2, 1, 1, 1, 2}) }, ErrNewerFormat, "coding 2"},
		"a larger board": {func(path string) { ours(path); put(t, path, tablesKey, []byte{9, 1, 1, 1, 1}) }, ErrNewerFormat, "size 9"},
	} {
		path := filepath.Join(t.TempDir(), "tables.db")
		c.create(path)
		before, _ := os.ReadFile(path)
		_, opening := Open(path)
		_, updating := BeginUpdate(t.Context(), path, UpdateOptions{})
		after, _ := os.ReadFile(path)
		left, _ := os.ReadDir(filepath.Dir(path))
		if !errors.Is(opening, c.want) || !errors.Is(updating, c.want) || !strings.Contains(opening.Error(), c.text) || !bytes.Equal(before, after) || len(left) != 1 {
			t.Errorf("%s: %v; %v; leaving %v", name, opening, updating, left)
		}
	}
}

func TestEitherMetaPageIsDamage(t *testing.T) {
	tables := Tables(2, 4, 4)
	for page := range 2 {
		path := publish(t, tables, 1, 300)
		file := contents(t, path)
		file[page*pageSize+40] ^= 1
		check(t, os.WriteFile(path, file, 0o666))
		if _, err := Open(path); !errors.Is(err, ErrDamaged) {
			t.Errorf("meta page %d: %v", page, err)
		}
		s, err := TakeStock(t.Context(), path)
		check(t, err)
		if lost, damage := s.Damage(); len(lost) > 0 || damage == nil || len(s.sources) != len(tables) {
			t.Errorf("meta page %d loses %v", page, lost)
		}
		s.Close()
	}
}

func TestATruncatedFileKeepsItsSoundTablesAndNamesTheRest(t *testing.T) {
	tables := Tables(2, 6, 4)
	path := publish(t, tables, 1, 2000)
	check(t, os.Truncate(path, int64(len(contents(t, path))/2)))
	s, err := TakeStock(t.Context(), path)
	check(t, err)
	defer s.Close()
	if lost, _ := s.Damage(); len(s.sources) < len(tables)/3 || !slices.Equal(lost, tables[len(s.sources):]) {
		t.Errorf("%d are sound, and %v are lost", len(s.sources), lost)
	}
}

func TestAMissingBlockIsDamage(t *testing.T) {
	table := Table{4, 4, game.At(1, 2)}
	path := publish(t, []Table{table}, 1, 300)
	withBolt(t, path, true, func(tx *bbolt.Tx) error { return tx.Bucket([]byte(bucketName)).Delete(table.blockKey(1)) })
	f, err := Open(path)
	check(t, err)
	defer f.discard()
	if err := f.ReadBlock(table, 1, func([]byte) error { return nil }); !errors.Is(err, ErrDamaged) || !errors.Is(f.Check(t.Context()), ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestMergeRefusesPartsThatDisagreeOrAreDamaged(t *testing.T) {
	first, damaged := publish(t, Tables(2, 3, 2), 1, 300), publish(t, Tables(4, 4, 2), 1, 300)
	check(t, os.WriteFile(damaged, bytes.Replace(contents(t, damaged), filled(Table{4, 1, 0}, 1, 300).Blocks[0].Coded[:8], make([]byte, 8), 1), 0o666))
	for part, want := range map[string]error{publish(t, Tables(3, 4, 2), 2, 300): ErrDisagree, damaged: ErrDamaged, "nowhere.db": ErrMissing} {
		folder := t.TempDir()
		_, _, err := Merge(t.Context(), filepath.Join(folder, "out.db"), []string{first, part}, UpdateOptions{})
		if left, _ := os.ReadDir(folder); !errors.Is(err, want) || !strings.Contains(err.Error(), part) || len(left) > 0 {
			t.Errorf("got %v, leaving %v; want %v", err, left, want)
		}
	}
}

func TestPublishingKeepsLinksPermissionsAndOpenReaders(t *testing.T) {
	path := publish(t, Tables(2, 2, 1), 1, 10)
	link := filepath.Join(t.TempDir(), "link.db")
	if err := os.Symlink(path, link); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	check(t, os.Chmod(path, 0o640))
	old, err := Open(link)
	check(t, err)
	defer old.discard()
	stale := old.Stale()
	_, _, err = Merge(t.Context(), link, []string{publish(t, Tables(3, 3, 1), 1, 10)}, UpdateOptions{})
	check(t, errors.Join(err, old.Check(t.Context())))
	info, err := os.Stat(path)
	if target, _ := os.Readlink(link); err != nil || target != path || info.Mode().Perm() != 0o640 || stale || !old.Stale() {
		t.Errorf("the link leads to %q, of mode %v", target, info.Mode())
	}
}

func TestTheFileThatIsExaminedIsTheOneThatIsReplaced(t *testing.T) {
	part, folder := publish(t, Tables(2, 2, 1), 1, 300), t.TempDir()
	merge := func(path string) error {
		_, _, err := Merge(t.Context(), folder+"/"+path, []string{part}, UpdateOptions{})
		return err
	}
	check(t, errors.Join(os.WriteFile(folder+"/notes", []byte("mine"), 0o666), os.MkdirAll(folder+"/far/away", 0o777)))
	if err := errors.Join(os.Symlink("far/away", folder+"/near"), os.Symlink("far/big.db", folder+"/dangling")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	if err := merge("absent/../notes"); !errors.Is(err, ErrForeign) {
		t.Errorf("through an absent folder: %v", err)
	}
	check(t, errors.Join(merge("near/../notes"), merge("dangling")))
	for path, want := range map[string][]byte{"notes": []byte("mine"), "far/notes": contents(t, part), "far/big.db": contents(t, part)} {
		if !bytes.Equal(contents(t, folder+"/"+path), want) {
			t.Errorf("%s has other contents", path)
		}
	}
}

func TestAnyExitOfItsClassNamesATable(t *testing.T) {
	table := Table{4, 4, game.At(1, 2)}
	want := contents(t, publish(t, []Table{table}, 1, 300))
	for _, exit := range table.Exits() {
		named, path := Table{4, 4, exit}, filepath.Join(t.TempDir(), "tables.db")
		built := filled(table, 1, 300)
		built.Table = named
		u, err := BeginUpdate(t.Context(), path, UpdateOptions{})
		check(t, err)
		check(t, u.Add(built))
		held := u.Has(named)
		check(t, u.Publish(t.Context()))
		u.Close()

		f, err := Open(path)
		check(t, err)
		entry, err := f.Entry(named)
		check(t, err)
		ranges, err := f.Ranges(named)
		check(t, errors.Join(err, f.CheckTable(t.Context(), named), f.ReadBlock(named, 0, func([]byte) error { return nil })))
		if !held || !f.Has(named) || entry.Table != table || len(ranges) != len(built.Blocks) || !bytes.Equal(contents(t, path), want) {
			t.Errorf("exit %v is stored or read otherwise", exit)
		}
		if named.Compare(table) != 0 || named.String() != table.String() || !slices.Equal(named.Exits(), table.Exits()) {
			t.Errorf("exit %v is compared or described otherwise", exit)
		}
		f.discard()
	}
}

func TestATableThatCannotExistIsOnlyMissing(t *testing.T) {
	f, err := Open(publish(t, Tables(2, 3, 2), 1, 10))
	check(t, err)
	defer f.discard()
	for _, table := range []Table{{}, {-1, 1, 0}, {1, 1, 0}, {258, 1, 0}, {3, 257, 0}, {3, 1, game.At(4, 4)}, {9, 1, game.At(8, 8)}} {
		if _, err := f.Entry(table); !errors.Is(err, ErrNoTable) || f.Has(table) || table.Size > game.MaxSize && table.Exits() != nil {
			t.Errorf("%v: %v", table, err)
		}
	}
}

func TestADryRunWritesNothing(t *testing.T) {
	folder := t.TempDir()
	added, _, err := Merge(t.Context(), filepath.Join(folder, "new", "out.db"), []string{publish(t, Tables(3, 3, 1), 1, 10)}, UpdateOptions{DryRun: true})
	if left, _ := os.ReadDir(folder); err != nil || added != 3 || len(left) > 0 {
		t.Errorf("%d tables were added, leaving %v, %v", added, left, err)
	}
}

func TestAddRefusesAnIncompleteTable(t *testing.T) {
	u, err := BeginUpdate(t.Context(), filepath.Join(t.TempDir(), "tables.db"), UpdateOptions{})
	check(t, err)
	defer u.Close()
	if u.Add(&Built{}) == nil || u.Add(&Built{Entry: Entry{Table: Table{4, 4, 0}}}) == nil {
		t.Error("it was taken")
	}
}

func FuzzEntry(f *testing.F) {
	f.Add(append(filled(Table{3, 2, 0}, 1, 1).payload(), 0x33, 0x12), uint8(2))
	f.Add([]byte{1, 2, 3, 4, 0, 5, 6, 7, 8, 9}, uint8(2))
	f.Fuzz(func(t *testing.T, payload []byte, pieces uint8) {
		table := Table{3, 1 + int(pieces)%game.MaxPieces, 0}
		if ranges, err := decodeRanges(payload, int(pieces)); (err == nil) != (len(payload) == rangeLen*int(pieces)) {
			t.Fatalf("%d bytes for %d blocks give %v", len(payload), pieces, err)
		} else if err == nil {
			blocks, want := make([]Block, len(ranges)), slices.Clone(payload)
			for i, r := range ranges {
				blocks[i].Range = r
				want[rangeLen*i+4] = min(want[rangeLen*i+4], 1) // any other flag means 1
			}
			if got := rangesPayload(blocks); !bytes.Equal(got, want) {
				t.Fatalf("the ranges %x come back as %x", want, got)
			}
		}
		e, err := decodeEntry(table, payload)
		if err != nil {
			return
		}
		if again, err := decodeEntry(table, e.payload()); err != nil || !reflect.DeepEqual(again, e) || e.Starts() < 0 {
			t.Fatalf("%+v comes back as %+v, %v", e, again, err)
		}
	})
}

func fingerprint(s source, t Table) ([]byte, error) {
	sum := sha256.New()
	err := s.eachRecord(t, func(_, payload []byte) error {
		_, err := sum.Write(payload)
		return err
	})
	return sum.Sum(nil), err
}

// Whatever the pages hold, a table that is called sound has its own bytes.
func FuzzFile(f *testing.F) {
	tables := Tables(2, 3, 2)
	f.Add(contents(f, publish(f, tables, 1, 200)))
	f.Add(contents(f, publish(f, tables[:1], 1, 200)))
	shared := compacted(f, publish(f, tables, 1, 200), bbolt.Options{PageSize: 512, NoFreelistSync: true})
	withBolt(f, shared, true, func(tx *bbolt.Tx) error {
		_, err := tx.CreateBucket([]byte("notes"))
		return err
	})
	f.Add(contents(f, shared)[:16<<10])
	path := filepath.Join(f.TempDir(), "fuzzed.db")
	f.Fuzz(func(t *testing.T, file []byte) {
		check(t, os.WriteFile(path, file, 0o666))
		s, err := TakeStock(t.Context(), path)
		if err != nil {
			if !errors.Is(err, ErrForeign) {
				t.Fatal(err)
			}
			return
		}
		defer s.Close()
		for table, found := range s.sources {
			got, err := fingerprint(found, table)
			if want, _ := fingerprint(filled(table, 1, 200), table); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("%v has other bytes: %v", table, err)
			}
		}
	})
}

// BenchmarkOpenAndRead sets our reader beside bbolt's, which checks nothing.
func BenchmarkOpenAndRead(b *testing.B) {
	table := Table{6, 5, game.At(1, 2)}
	path := publish(b, Tables(6, 6, 5), 1, 3000)
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			f, err := Open(path)
			check(b, err)
			check(b, errors.Join(f.ReadBlock(table, 70, func([]byte) error { return nil }), f.Close()))
		}
	})
	b.Run("bbolt", func(b *testing.B) {
		for b.Loop() {
			db, err := bbolt.Open(path, 0, &bbolt.Options{ReadOnly: true})
			check(b, err)
			check(b, errors.Join(db.View(func(tx *bbolt.Tx) error {
				_ = slices.Clone(tx.Bucket([]byte(bucketName)).Get(table.blockKey(70)))
				return nil
			}), db.Close()))
		}
	})
}
