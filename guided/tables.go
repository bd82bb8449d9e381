package guided

import (
	"fmt"
	"math/bits"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A key names a group by its cells. They are its digits, the smallest piece's last, and
// count from 1 to size² with no 0. So the keys of n pieces come right after those of n-1.
type key uint64

// tables reads the tables of one board at a time. A lookup works its way up through a
// group's subsets, while a search meets the same groups again and again. So what is read
// is cached, and a small table that is read often is unpacked to a byte for each key.
type tables struct {
	db        *query.DB
	maxPieces int
	memory    int64 // an eighth for the cache, and three quarters for unpacked tables

	size    int
	exit    game.Cell
	largest int                      // the most pieces of a group on this board
	powers  [game.MaxOnBoard + 1]key // of size²
	digits  [index.SetCells]key      // of the cells
	room    [1 << 3]key              // the power that makes room for some of three pieces

	unpacked       []uint8 // detours, by key
	unpackedPieces int
	lookups        key // since the board changed

	// Each word of the cache is a key, its board and its detours.
	cache []uint64
	shift uint // from a hash to a word
	board uint64
	// err is why some detours are not to be believed.
	err error
}

const (
	// mostCacheBits gives 128 KiB, which stays in the processor's cache. More saves few lookups.
	mostCacheBits = 14
	// keysForALookup is how many keys are unpacked in about the time of one lookup.
	keysForALookup = 64
	// leastKeys is what it costs to begin.
	leastKeys = 1 << 16

	cellBits   = 6
	boardBits  = 4 + cellBits
	detourBits = 8
	// noWin is the detours of a group with no win. It is more than any sum of others.
	noWin = coding.NoWin
	// mostInGroup is the most pieces whose key fits in a word of the cache.
	mostInGroup = (64 - detourBits - boardBits - 1) / cellBits
)

func (t *tables) isFor(p game.Position) bool {
	return t.cache != nil && p.Size() == t.size && p.Exit() == t.exit
}

// setBoard finds out what tables there are for a position's board.
func (t *tables) setBoard(p game.Position) error {
	if p.Size() == 0 {
		return fmt.Errorf("%w: the zero Position has no board", game.ErrInvalid)
	}
	largest := 0
	for ; largest < min(t.maxPieces, mostInGroup, store.MostPieces(p.Size())); largest++ {
		if err := t.db.Require(store.TableFor(p.Size(), largest+1, p.Exit())); err != nil {
			if largest == 0 {
				return err
			}
			break
		}
	}
	if t.cache == nil {
		cacheBits := min(bits.Len64(uint64(t.memory/8/16)), mostCacheBits)
		t.cache, t.shift = make([]uint64, 1<<cacheBits), uint(64-cacheBits)
	}
	t.size, t.exit, t.largest = p.Size(), p.Exit(), largest
	t.board = uint64(t.size)<<cellBits | uint64(t.exit)
	t.unpacked, t.unpackedPieces, t.lookups = append(t.unpacked[:0], 0), 0, 0
	for i, power := 0, key(1); i < len(t.powers); i, power = i+1, power*key(t.size*t.size) {
		t.powers[i] = power
	}
	for some := range t.room {
		t.room[some] = t.powers[group(some).pieces()]
	}
	for c := range t.digits {
		t.digits[c] = key(index.Ordinal(t.size, game.Cell(c)) + 1)
	}
	return nil
}

// unpackIfDue unpacks the next table once lookups have cost as much as that will, so
// that an easy search never pays for it, and a hard one at most twice.
func (t *tables) unpackIfDue() error {
	pieces, fewer := t.unpackedPieces+1, len(t.unpacked)
	keys := t.powers[pieces]
	room := t.memory / 4 * 3
	if pieces > t.largest || t.lookups*keysForALookup < keys+leastKeys || key(fewer)+keys > key(room) {
		return nil
	}
	if cap(t.unpacked) < fewer+int(keys) {
		t.unpacked = append(make([]uint8, 0, fewer+int(keys)), t.unpacked...)
	}
	all := t.unpacked[:fewer+int(keys)]
	slabs, err := t.db.Slabs(store.Table{Size: t.size, Pieces: pieces, Exit: t.exit}, room)
	if err == nil {
		err = slabs.Unpack(pieces, all[fewer:])
	}
	if err != nil {
		return err
	}
	t.unpacked, t.unpackedPieces = all, pieces
	return nil
}
