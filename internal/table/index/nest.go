package index

// A Nest lays sheets out in memory, each as early as its words fit between those of the sheets
// before it. Most words of a crowded sheet are illegal, and this way they take no room.
//
//	first    a a . . a . . . a
//	second       b b . b . . . . b
//	nested   a a b b a b . . a . b
type Nest struct {
	last  int // where the last sheet begins
	taken Set // the words from there on
}

// Place returns where a sheet with some words begins, in words.
func (n *Nest) Place(words Set) int {
	for n.taken&words != 0 {
		n.last, n.taken = n.last+1, n.taken>>1
	}
	n.taken |= words
	return n.last
}
