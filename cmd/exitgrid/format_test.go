package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// Each file was written when its format was new, and is never written again. Both have the
// same tables: of every number of pieces, and of both ways to cut slabs into blocks. In
// format 2 those of size 2 have the default coding, and the others are compact.
func TestADatabaseOfEachFormatOpensWhole(t *testing.T) {
	t.Parallel()
	for format := 1; format <= store.CompactFormatVersion; format++ {
		t.Run(strconv.Itoa(format), func(t *testing.T) { testFormat(t, format) })
	}
}

func testFormat(t *testing.T, format int) {
	path := fmt.Sprintf("testdata/format-%d.db", format)
	db := fixture.Open(t, path)
	fixture.Check(t, db.Check(t.Context()))
	if proved, err := db.Prove(t.Context(), db.Tables(), query.ProofOptions{}); err != nil || proved != 3_354_295 || db.Format() != format {
		t.Errorf("proved %d positions in format %d, %v", proved, db.Format(), err)
	}
	fresh := fixture.Open(t, fixture.Build(t, db.Tables()...))
	for _, table := range db.Tables() {
		then, _ := db.Entry(table)
		if now, err := fresh.Entry(table); err != nil || now.SHA256 != then.SHA256 {
			t.Errorf("the digest of %v has changed: %v", table, err)
		}
	}
	extended := filepath.Join(t.TempDir(), "tables.db")
	fixture.Check(t, os.WriteFile(extended, fixture.Read(t, path), 0o666))
	if s, err := builder.Build(t.Context(), extended, builder.Options{Tables: store.Tables(2, 4, 2)}); err != nil || s.Built != 4 {
		t.Errorf("adding to it: %+v, %v", s, err)
	}
	fixture.Check(t, fixture.Open(t, extended).Require(db.Tables()...))
}
