package query_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"go.etcd.io/bbolt"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

var (
	copies    = flag.Int("copies", 200, "how many damaged copies to try")
	firstCopy = flag.Int("first-copy", 0, "the seed of the first damaged copy")
)

var damages = []struct {
	name string
	do   func(r *rand.Rand, file []byte, pageSize int) []byte
}{
	{"one bit flipped", func(r *rand.Rand, file []byte, _ int) []byte {
		file[r.IntN(len(file))] ^= 1 << r.IntN(8)
		return file
	}},
	{"one bit flipped in a page's header or elements", func(r *rand.Rand, file []byte, pageSize int) []byte {
		for {
			// A page begins with its own number, and an overflow page does not.
			if page := r.IntN(len(file) / pageSize); binary.LittleEndian.Uint64(file[page*pageSize:]) == uint64(page) {
				file[page*pageSize+r.IntN(80)] ^= 1 << r.IntN(8)
				return file
			}
		}
	}},
	{"truncated", func(r *rand.Rand, file []byte, _ int) []byte { return file[:r.IntN(len(file))] }},
	{"zeroed in part", func(r *rand.Rand, file []byte, _ int) []byte {
		at := r.IntN(len(file))
		clear(file[at:min(at+1+r.IntN(1<<r.IntN(17)), len(file))])
		return file
	}},
	{"one page written over another", func(r *rand.Rand, file []byte, pageSize int) []byte {
		from := r.IntN(len(file)/pageSize) * pageSize
		copy(file[r.IntN(len(file)/pageSize)*pageSize:], file[from:from+pageSize])
		return file
	}},
}

// A layout is a database's records as some writer lays them out in pages.
type layout struct {
	pageSize int
	file     []byte
}

// listWasHit reports whether damage touched the list of tables, or its page before it.
func (l layout) listWasHit(damaged []byte, tables int) bool {
	const key = "\x00tables"
	at := bytes.Index(l.file, []byte(key+"\x02\x01\x01\x01")) // with its first table, unlike in a branch
	from, to := at/l.pageSize*l.pageSize, at+len(key)+5*tables+4
	return len(damaged) < to || !bytes.Equal(damaged[from:to], l.file[from:to])
}

// layouts returns a database as it was written, and as bbolt compacts it in three ways.
func layouts(t *testing.T, path string) []layout {
	all := []layout{{1024, fixture.Read(t, path)}}
	from, err := bbolt.Open(path, 0, &bbolt.Options{ReadOnly: true})
	fixture.Check(t, err)
	defer from.Close()
	for _, options := range []bbolt.Options{{PageSize: 512, NoFreelistSync: true}, {PageSize: 4096}, {PageSize: 16384}} {
		path := filepath.Join(t.TempDir(), "compacted.db")
		to, err := bbolt.Open(path, 0o666, &options)
		fixture.Check(t, err)
		fixture.Check(t, bbolt.Compact(to, from, 0))
		fixture.Check(t, to.View(func(tx *bbolt.Tx) error {
			all = append(all, layout{options.PageSize, fixture.Read(t, path)[:tx.Size()]}) // without the padding
			return nil
		}))
		fixture.Check(t, to.Close())
	}
	return all
}

func refused(err error) bool {
	return errors.Is(err, store.ErrDamaged) || errors.Is(err, store.ErrForeign)
}

// A trial is a sound database, and what its damaged copies are held to.
type trial struct {
	*testing.T
	whole   []byte
	cases   []query.Case
	entries []store.Entry
	seed    int
}

// ask fails the test on a wrong number or an error of the wrong kind, and reports
// whether everything was answered.
func (t *trial) ask(db *query.DB, cases []query.Case) (all bool) {
	all = true
	judge := func(right bool, err error) {
		if err == nil && !right || err != nil && !refused(err) {
			t.Fatalf("seed %d: a wrong result, or the error %v", t.seed, err)
		}
		all = all && err == nil
	}
	for _, c := range cases {
		distance, err := db.Distance(c.Position)
		judge(distance == c.Distance, err)
	}
	for _, want := range t.entries {
		got, err := db.Entry(want.Table)
		judge(got.SHA256 == want.SHA256 && slices.Equal(got.ByDistance, want.ByDistance), err)
	}
	return all
}

// read damages a database that is open, as cp does, and then opens it afresh. It
// returns whether that answered everything, and what its check says.
func (t *trial) read(path string, sound, damaged []byte) (answered bool, check error) {
	fixture.Check(t, os.WriteFile(path, sound, 0o666))
	db, err := query.Open(path)
	fixture.Check(t, err)
	if !t.ask(db, t.cases[:t.seed%23]) {
		t.Fatalf("seed %d: the sound file does not answer", t.seed)
	}
	fixture.Check(t, os.WriteFile(path, damaged, 0o666))
	t.ask(db, t.cases)
	fixture.Check(t, db.Close())

	if db, err = query.Open(path); err != nil {
		return false, err
	}
	defer db.Close()
	return t.ask(db, t.cases), db.Check(t.Context())
}

// repair reports whether the file is as it was built again. It asks for one table, so
// that the build must find out the others, unless the list of them is gone.
func (t *trial) repair(path string, l layout, damaged []byte, tables []store.Table) bool {
	_, err := builder.Build(t.Context(), path, builder.Options{Tables: tables[:1], Jobs: 1})
	if err == nil && !bytes.Equal(fixture.Read(t, path), t.whole) && l.listWasHit(damaged, len(tables)) {
		_, err = builder.Build(t.Context(), path, builder.Options{Tables: tables, Jobs: 1})
	}
	after := fixture.Read(t, path)
	repaired := err == nil && bytes.Equal(after, t.whole)
	if leftAlone := errors.Is(err, store.ErrForeign) && bytes.Equal(after, damaged); !repaired && !leftAlone {
		t.Errorf("seed %d: the repair gives %v, or other bytes", t.seed, err)
	}
	fixture.Check(t, os.RemoveAll(path+".damaged"))
	return repaired
}

func TestDamageNeverGivesAWrongAnswer(t *testing.T) {
	t.Run("default", func(t *testing.T) { testDamage(t, fixture.Build) })
	t.Run("compact", func(t *testing.T) { testDamage(t, fixture.BuildCompact) })
}

func testDamage(test *testing.T, build func(testing.TB, ...store.Table) string) {
	tables := slices.DeleteFunc(store.Tables(2, 4, 5), func(t store.Table) bool { return t.Size == 4 && t.Exit != game.At(1, 1) })
	sound := fixture.Open(test, build(test, tables...))
	t := &trial{T: test, whole: fixture.Read(test, sound.Path())}
	var err error
	t.entries, err = sound.Entries(tables)
	fixture.Check(t, err)
	// A few cases from all over each table, and more of the larger ones.
	for _, e := range t.entries {
		seen, every := 0, int(e.Starts())/(e.Pieces*(e.Size-1))+1
		for c, err := range sound.Starts(t.Context(), e.Table, query.Filter{}) {
			if fixture.Check(t, err); seen%every == every/2 {
				t.cases = append(t.cases, c)
			}
			seen++
		}
	}

	files, path := layouts(test, sound.Path()), filepath.Join(t.TempDir(), "damaged.db")
	type outcome struct{ harmless, answered, refused, repaired, leftAlone int }
	outcomes := make([]outcome, len(damages))
	if testing.Short() {
		*copies = 2 * len(damages)
	}
	for t.seed = *firstCopy; t.seed < *firstCopy+*copies; t.seed++ {
		kind, l := t.seed%len(damages), files[t.seed/len(damages)%len(files)]
		o, damaged := &outcomes[kind], damages[kind].do(rand.New(rand.NewPCG(uint64(t.seed), 0)), slices.Clone(l.file), l.pageSize)
		switch answered, err := t.read(path, l.file, damaged); {
		case err == nil && answered:
			o.harmless++
			continue
		case !refused(err):
			t.Fatalf("seed %d: a lookup failed, and the check says %v", t.seed, err)
		case answered:
			o.answered++
		default:
			o.refused++
		}
		if t.repair(path, l, damaged, tables) {
			o.repaired++
		} else {
			o.leftAlone++
		}
	}
	t.Logf("%d tables in %d bytes, and %d cases", len(tables), len(t.whole), len(t.cases))
	for i, o := range outcomes {
		if t.Logf("%s: %+v", damages[i].name, o); o.repaired == 0 {
			t.Errorf("%s: nothing was damaged", damages[i].name)
		}
	}
}
