package suite

import (
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

func BenchmarkChoosingAClassesCases(b *testing.B) {
	db := fixture.Open(b, fixture.Build(b))
	for b.Loop() {
		_, err := First(4000, Stream(b.Context(), db, Request{Tables: db.Tables(), Seed: 1}))
		fixture.Check(b, err)
	}
}
