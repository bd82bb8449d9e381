package query_test

import (
	"bytes"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

var copies = flag.Int("copies", 120, "how many damaged copies to try")

const pageSize = 1024

var damages = []struct {
	name string
	do   func(r *rand.Rand, file []byte) []byte
}{
	{"one bit flipped", func(r *rand.Rand, file []byte) []byte {
		file[r.IntN(len(file))] ^= 1 << r.IntN(8)
		return file
	}},
	{"one bit flipped in a page's header or elements", func(r *rand.Rand, file []byte) []byte {
		for {
			// A page begins with its own number, and an overflow page does not.
			if page := r.IntN(len(file) / pageSize); int(file[page*pageSize]) == page && file[page*pageSize+1] == 0 {
				file[page*pageSize+r.IntN(80)] ^= 1 << r.IntN(8)
				return file
			}
		}
	}},
	{"truncated", func(r *rand.Rand, file []byte) []byte { return file[:r.IntN(len(file))] }},
	{"zeroed in part", func(r *rand.Rand, file []byte) []byte {
		at := r.IntN(len(file))
		clear(file[at:min(at+1+r.IntN(1<<r.IntN(17)), len(file))])
		return file
	}},
	{"one page written over another", func(r *rand.Rand, file []byte) []byte {
		from := r.IntN(len(file)/pageSize) * pageSize
		copy(file[r.IntN(len(file)/pageSize)*pageSize:], file[from:from+pageSize])
		return file
	}},
}

func refused(err error) bool {
	return errors.Is(err, store.ErrDamaged) || errors.Is(err, store.ErrForeign)
}

// ask fails the test on a wrong number or an error of the wrong kind, and reports
// whether everything was answered.
func ask(t *testing.T, db, sound *query.DB, cases []query.Case) (all bool) {
	all = true
	judge := func(right bool, err error) {
		if err == nil && !right || err != nil && !refused(err) {
			t.Fatalf("a wrong result, or the error %v", err)
		}
		all = all && err == nil
	}
	for _, c := range cases {
		distance, err := db.Distance(c.Position)
		judge(distance == c.Distance, err)
	}
	for _, table := range sound.Tables() {
		want, _ := sound.Entry(table)
		got, err := db.Entry(table)
		judge(got.SHA256 == want.SHA256 && slices.Equal(got.ByDistance, want.ByDistance), err)
	}
	return all
}

func TestDamageNeverGivesAWrongAnswer(t *testing.T) {
	sound, cases := fixture.Open(t, fixture.Build(t)), fixture.Answers(t, "contest")
	whole, path := fixture.Read(t, sound.Path()), filepath.Join(t.TempDir(), "damaged.db")
	type outcome struct{ harmless, answered, refused, repaired, foreign int }
	outcomes := make([]outcome, len(damages))
	for seed := range *copies {
		o := &outcomes[seed%len(damages)]
		damaged := damages[seed%len(damages)].do(rand.New(rand.NewPCG(uint64(seed), 0)), slices.Clone(whole))

		// First under an open database, as cp does it; then as a new reader finds it.
		fixture.Check(t, os.WriteFile(path, whole, 0o666))
		db, err := query.Open(path)
		fixture.Check(t, err)
		ask(t, db, sound, cases[:seed%100])
		fixture.Check(t, os.WriteFile(path, damaged, 0o666))
		ask(t, db, sound, cases)
		fixture.Check(t, db.Close())

		answered := false
		if db, err = query.Open(path); err == nil {
			answered, err = ask(t, db, sound, cases), db.Check(t.Context())
			fixture.Check(t, db.Close())
		}
		switch {
		case err == nil && answered:
			o.harmless++
			continue
		case !refused(err):
			t.Fatalf("seed %d: a lookup failed, and the check says %v", seed, err)
		case answered:
			o.answered++
		default:
			o.refused++
		}

		_, err = builder.Build(t.Context(), path, builder.Options{})
		switch after := fixture.Read(t, path); {
		case err == nil && bytes.Equal(after, whole):
			o.repaired++
		case errors.Is(err, store.ErrForeign) && bytes.Equal(after, damaged):
			o.foreign++
		default:
			t.Fatalf("seed %d: the repair gives %v, or other bytes", seed, err)
		}
	}
	for i, o := range outcomes {
		if t.Logf("%s: %+v", damages[i].name, o); o.repaired == 0 {
			t.Errorf("%s: nothing was damaged", damages[i].name)
		}
	}
}
