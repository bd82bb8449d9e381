package file_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.etcd.io/bbolt"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/file"
	"github.com/exitgrid/exitgrid/internal/table/update"
)

// These tests do to a database what bbolt's tools and other programs do.

func compacted(t testing.TB, path string, options bbolt.Options) string {
	t.Helper()
	options.NoSync = true
	from, err := bbolt.Open(path, 0, &bbolt.Options{ReadOnly: true})
	check(t, err)
	to, err := bbolt.Open(filepath.Join(t.TempDir(), "compacted.db"), 0o666, &options)
	check(t, err)
	path = to.Path()
	check(t, errors.Join(bbolt.Compact(to, from, 64<<10), to.Close(), from.Close()))
	return path
}

func checkFile(t *testing.T, path string) error {
	f, err := file.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return f.Check(t.Context())
}

// rebuild updates a database with those of some tables that it lacks, and says how many.
func rebuild(t *testing.T, path string, tables []catalogue.Table, blockLen int) (added int, err error) {
	u, err := update.Begin(t.Context(), path, update.Options{})
	if err != nil {
		return 0, err
	}
	defer u.Close()
	for _, table := range tables {
		if !u.Has(table) {
			check(t, u.Add(filled(table, 1, blockLen)))
			added++
		}
	}
	return added, u.Publish(t.Context())
}

func damage(t *testing.T, path string, change func(data []byte)) []byte {
	data := contents(t, path)
	change(data)
	check(t, os.WriteFile(path, data, 0o666))
	return data
}

func TestEveryPageSizeIsReadAndSalvaged(t *testing.T) {
	// One table alone is small enough to lie in line, in the page of buckets.
	for _, tables := range [][]catalogue.Table{catalogue.Tables(2, 5, 4), catalogue.Tables(2, 2, 1)} {
		original := publish(t, tables, 1, 900)
		for _, size := range []int{512, 1024, 4096, 5000, 16384, 65536} {
			for metasLost := 1; metasLost <= 2; metasLost++ {
				path := compacted(t, original, bbolt.Options{PageSize: size, NoFreelistSync: metasLost == 1})
				check(t, checkFile(t, path))
				if metasLost == 2 && (len(tables) == 1 || size%file.Sector != 0) {
					continue // nothing would be left to tell the size of its pages by
				}
				damage(t, path, func(data []byte) { clear(data[:metasLost*size]) })
				opening := checkFile(t, path)
				if added, err := rebuild(t, path, tables, 900); !errors.Is(opening, file.ErrDamaged) || added > 0 || err != nil || !bytes.Equal(contents(t, path), contents(t, original)) {
					t.Errorf("pages of %d, %d meta pages lost: %v; then %d tables added, %v", size, metasLost, opening, added, err)
				}
			}
		}
	}
}

func TestALongZeroedStartIsDamage(t *testing.T) {
	tables := catalogue.Tables(6, 6, 5)
	path := publish(t, tables, 1, 30000)
	damage(t, path, func(data []byte) { clear(data[:17<<20]) })
	opening := checkFile(t, path)
	if added, err := rebuild(t, path, tables, 1); !errors.Is(opening, file.ErrDamaged) || err != nil || added == len(tables) {
		t.Errorf("%v; then %d tables added, %v", opening, added, err)
	}
}

// guestsOf lists, by bbolt's own reading, all that is in a file but our records.
func guestsOf(t *testing.T, path string) map[string]string {
	found := map[string]string{}
	var list func(b *bbolt.Bucket, way string) error
	list = func(b *bbolt.Bucket, way string) error {
		found[way] = fmt.Sprint(b.Sequence())
		return b.ForEach(func(key, value []byte) error {
			if inner := b.Bucket(key); inner != nil {
				return list(inner, way+string(key)+"/")
			}
			if way != file.BucketName+"/" || !file.IsOurKey(key) {
				found[way+string(key)] = string(value)
			}
			return nil
		})
	}
	withBolt(t, path, false, func(tx *bbolt.Tx) error { return errors.Join(<-tx.Check(), list(tx.Cursor().Bucket(), "")) })
	return found
}

func addNotes(tx *bbolt.Tx) error {
	b, err := tx.CreateBucket([]byte("notes"))
	return errors.Join(err, b.Put([]byte("mine"), []byte("keep this")))
}

func addKey(tx *bbolt.Tx) error {
	return tx.Bucket([]byte(file.BucketName)).Put([]byte("owner"), []byte("the lab"))
}

// addCrowd makes buckets within buckets, ours among them, and deletes some of their keys.
func addCrowd(tx *bbolt.Tx) (err error) {
	r := rand.New(rand.NewPCG(1, 2))
	buckets := []*bbolt.Bucket{tx.Bucket([]byte(file.BucketName))}
	for i := range 4000 {
		b, key := buckets[r.IntN(1+r.IntN(len(buckets)))], fmt.Appendf(nil, "%c%d", r.IntN(12), i)
		if i%20 != 0 {
			err = errors.Join(err, b.Put(key, bytes.Repeat(key, r.IntN(1<<r.IntN(9)))))
			continue
		}
		if i%40 == 0 {
			b = tx.Cursor().Bucket()
		}
		inner, failed := b.CreateBucket(key)
		err, buckets = errors.Join(err, failed, inner.SetSequence(uint64(i))), append(buckets, inner)
	}
	return errors.Join(err, buckets[0].SetSequence(7), buckets[0].Put([]byte("\x03large"), make([]byte, file.LongestRecord+5000)))
}

func thinCrowd(tx *bbolt.Tx) (err error) {
	b := tx.Bucket([]byte(file.BucketName))
	for i := range 2000 {
		for first := range 12 {
			if key := fmt.Appendf(nil, "%c%d", first, i); b.Get(key) != nil {
				err = errors.Join(err, b.Delete(key))
			}
		}
	}
	return err
}

func TestGuestsAreNoDamageAndAreCarriedOver(t *testing.T) {
	for name, add := range map[string]func(*bbolt.Tx) error{"a bucket": addNotes, "a key": addKey, "a crowd": addCrowd} {
		path := publish(t, catalogue.Tables(2, 4, 3), 1, 300)
		withBolt(t, path, true, add)
		withBolt(t, path, true, thinCrowd)
		want := guestsOf(t, path)
		check(t, checkFile(t, path))

		_, _, err := update.Merge(t.Context(), path, []string{publish(t, catalogue.Tables(5, 5, 2), 1, 300)}, update.Options{})
		check(t, errors.Join(err, checkFile(t, path)))
		if got := guestsOf(t, path); len(got) < 3 || !maps.Equal(got, want) {
			t.Errorf("%s: a merge leaves %d of %d", name, len(got), len(want))
		}

		block := filled(tableOf(4, 2, 0), 1, 300).Blocks[0].Coded
		damage(t, path, func(data []byte) { copy(data, bytes.ReplaceAll(data, block, make([]byte, len(block)))) })
		added, err := rebuild(t, path, catalogue.Tables(2, 4, 3), 300)
		check(t, errors.Join(err, checkFile(t, path)))
		if got := guestsOf(t, path); added != 1 || !maps.Equal(got, want) {
			t.Errorf("%s: a repair of %d tables leaves %d of %d", name, added, len(got), len(want))
		}
		if _, err := os.Stat(path + ".damaged"); err == nil {
			t.Errorf("%s: the old file is kept, though all of it was carried over", name)
		}
	}
}

func TestARepairThatMayLoseGuestsKeepsTheOldFile(t *testing.T) {
	addLong := func(tx *bbolt.Tx) error {
		b, err := tx.CreateBucket([]byte("long"))
		return errors.Join(err, b.Put([]byte("mine"), bytes.Repeat([]byte("keep this"), 100)))
	}
	loseMeta := func(data []byte) { clear(data[:file.PageSize]) }
	loseGuestsHeader := func(data []byte) { data[bytes.Index(data, []byte("minekeep this"))/file.PageSize*file.PageSize] ^= 1 }
	loseNotesPage := func(data []byte) {
		clear(data[bytes.LastIndex(data, []byte("notes"))/file.PageSize*file.PageSize:][:16])
	}
	for name, c := range map[string]struct {
		add  func(*bbolt.Tx) error
		harm func(data []byte)
	}{
		"a bucket":                     {addNotes, loseMeta},
		"a key":                        {addKey, loseMeta},
		"a bucket that leaves no sign": {addNotes, loseNotesPage},
		"a page of its own":            {addLong, loseGuestsHeader},
		"a bucket in place of ours": {func(tx *bbolt.Tx) error {
			_, err := tx.CreateBucket([]byte("only"))
			return errors.Join(err, tx.DeleteBucket([]byte(file.BucketName)))
		}, func([]byte) {}},
	} {
		path, earlier := publish(t, catalogue.Tables(2, 4, 3), 1, 300), []byte("of an earlier repair")
		check(t, os.WriteFile(path+".damaged", earlier, 0o666))
		withBolt(t, path, true, c.add)
		before := damage(t, path, c.harm)
		_, err := rebuild(t, path, catalogue.Tables(2, 5, 3), 300)
		check(t, errors.Join(err, checkFile(t, path)))
		if !bytes.Equal(contents(t, path+".damaged-2"), before) || !bytes.Equal(contents(t, path+".damaged"), earlier) {
			t.Errorf("%s: a damaged file was not kept as it was", name)
		}
	}
}

func TestTextWrittenOverAPageIsRepaired(t *testing.T) {
	tables := catalogue.Tables(2, 4, 3)
	path := publish(t, tables, 1, 900)
	whole := contents(t, path)
	for at := 0; at < len(whole); at += file.PageSize {
		check(t, os.WriteFile(path, whole, 0o666))
		damage(t, path, func(data []byte) { copy(data[at:], strings.Repeat("some log", file.PageSize/8)) })
		if _, err := rebuild(t, path, tables, 900); err != nil || checkFile(t, path) != nil {
			t.Errorf("with text at %d: %v", at, err)
		}
	}
}

func TestWhatIsWrittenDuringAnUpdateIsNotOverwritten(t *testing.T) {
	path := publish(t, catalogue.Tables(2, 2, 1), 1, 300)
	u, err := update.Begin(t.Context(), path, update.Options{})
	check(t, err)
	defer u.Close()
	check(t, u.Add(filled(tableOf(3, 1, 0), 1, 300)))
	withBolt(t, path, true, addNotes)
	if err := u.Publish(t.Context()); !errors.Is(err, file.ErrBusy) || guestsOf(t, path)["notes/mine"] != "keep this" {
		t.Errorf("got %v, or the notes are gone", err)
	}
}

func TestMergeGoesByDigestsAndKeepsTheFirstCoding(t *testing.T) {
	tables, path := catalogue.Tables(2, 3, 2), filepath.Join(t.TempDir(), "out.db")
	first, recoded := publish(t, tables, 1, 300), publish(t, tables, 1, 500)
	added, _, err := update.Merge(t.Context(), path, []string{first, recoded}, update.Options{})
	if err != nil || added != len(tables) || !bytes.Equal(contents(t, path), contents(t, first)) {
		t.Errorf("%d tables were added, %v", added, err)
	}
}

func TestAFileThatIsOpenForWritingIsNotReplaced(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("here it is the system that refuses, after five seconds")
	}
	path, more := publish(t, catalogue.Tables(2, 2, 1), 1, 300), catalogue.Tables(3, 3, 1)
	writer, err := bbolt.Open(path, 0, nil)
	check(t, err)
	if _, err := rebuild(t, path, more, 300); !errors.Is(err, file.ErrBusy) {
		t.Errorf("a build gives %v", err)
	}
	check(t, errors.Join(writer.Update(addNotes), writer.Close()))
	want := guestsOf(t, path)
	_, err = rebuild(t, path, more, 300)
	if got := guestsOf(t, path); err != nil || len(got) < 3 || !maps.Equal(got, want) {
		t.Errorf("the writer's data is %v, and then %v: %v", want, got, err)
	}
}
