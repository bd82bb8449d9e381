//go:build !wasm

package coding_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/file"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

var fitTo = flag.String("fit", "", "write weights.bin afresh from these databases, joined by commas")

// A decision is one that the model made: the weights that it added up, and the outcome.
type decision struct {
	weights [5]int32
	n       uint8
	yes     bool
}

// decisionsOf returns those of some random blocks of each large table: about so many for
// each size and number of pieces, and a quarter of that where they are crowded or small.
func decisionsOf(t *testing.T, path string, r *rand.Rand, each int) (all []decision) {
	f, err := file.Open(path)
	fixture.Check(t, err)
	defer f.Close()
	for _, table := range f.Tables() {
		if table.Pieces < 3 || table.Size < 4 {
			continue
		}
		share := each / len(index.Exits(table.Size))
		if table.Pieces < 5 || table.Size < 6 {
			share /= 8
		}
		blocks, enough := catalogue.Blocks(table), len(all)+share
		for _, i := range r.Perm(len(blocks)) {
			block, err := f.Block(table, blocks[i])
			fixture.Check(t, err)
			coding.Observe(block, coding.Place{Table: table, Number: blocks[i]}, func(table int, contexts []uint16, yes bool) {
				d := decision{n: uint8(len(contexts)), yes: yes}
				for i, context := range contexts {
					d.weights[i] = int32((table+i)<<coding.ContextBits + int(context))
				}
				all = append(all, d)
			})
			if len(all) >= enough {
				break
			}
		}
	}
	return all
}

// TestFitWeights is how the weights were made: logistic regression, by Adagrad. They are
// part of the format, so it serves only as a start for another coding.
func TestFitWeights(t *testing.T) {
	if *fitTo == "" {
		t.Skip("it runs only with -fit")
	}
	r := rand.New(rand.NewPCG(1, 1))
	var decisions []decision
	for path := range strings.SplitSeq(*fitTo, ",") {
		decisions = append(decisions, decisionsOf(t, path, r, 4<<20)...)
	}
	r.Shuffle(len(decisions), func(i, j int) { decisions[i], decisions[j] = decisions[j], decisions[i] })
	unit := math.Log(17.0 / 16)
	weights := make([]struct{ value, squaredErrors float64 }, coding.WeightTables<<coding.ContextBits)
	for _, rate := range []float64{0.5, 0.3} {
		for _, d := range decisions {
			var logOdds float64
			for _, i := range d.weights[:d.n] {
				logOdds += weights[i].value
			}
			miss := -1 / (1 + math.Exp(-logOdds))
			if d.yes {
				miss++
			}
			for _, i := range d.weights[:d.n] {
				w := &weights[i]
				w.squaredErrors += miss * miss
				w.value = min(max(w.value+rate*miss/math.Sqrt(w.squaredErrors+0.3), -127*unit), 127*unit)
			}
		}
	}
	bytes := make([]byte, len(weights))
	for i, w := range weights {
		bytes[i] = byte(int8(math.Round(w.value / unit)))
	}
	fixture.Check(t, os.WriteFile("weights.bin", bytes, 0o666))
	t.Logf("fitted %d weights to %d decisions", len(weights), len(decisions))
}
