package astar

// A pairTable holds the detours that two pieces need by themselves, by the cells
// of the smaller and the larger. The worst pair bounds the detours of them all.
type pairTable [mostCells + 1][mostCells + 1]uint8

// hopeless is more detours than any win takes.
const hopeless = 20

var pairTables = map[[2]int]*pairTable{}

func pairsOfBoard() *pairTable {
	board := [2]int{size, int(exit)}
	if pairTables[board] == nil {
		pairTables[board] = newPairTable()
	}
	return pairTables[board]
}

// newPairTable searches backward from the smaller piece on the exit.
func newPairTable() *pairTable {
	t := new(pairTable)
	var now, later [][2]uint8
	for larger := range uint8(size * size) {
		for smaller := range size * size {
			t[smaller][larger] = hopeless
		}
		if apart[exit][larger] > 1 {
			now = append(now, [2]uint8{exit, larger})
		}
	}
	for detours := uint8(0); len(now) > 0; now, later, detours = later, now, detours+1 {
		for len(now) > 0 {
			pair := now[len(now)-1]
			if now = now[:len(now)-1]; t[pair[0]][pair[1]] != hopeless {
				continue
			}
			t[pair[0]][pair[1]] = detours
			for i, to := range pair {
				for _, from := range beside[to] {
					before := pair
					switch before[i] = from; {
					case apart[before[0]][before[1]] <= 1 || t[before[0]][before[1]] != hopeless:
					case steps(to) > steps(from):
						later = append(later, before)
					default:
						now = append(now, before)
					}
				}
			}
		}
	}
	return t
}

func (t *pairTable) bound(at cells) int {
	return int(max(t[at[0]][at[1]], t[at[0]][at[2]], t[at[0]][at[3]], t[at[1]][at[2]], t[at[1]][at[3]], t[at[2]][at[3]]))
}
