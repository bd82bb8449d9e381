// Package text reads square grids of characters from text as people save, paste and
// type it. It knows what a cell looks like and how grids are laid out in a file, but
// no rule of the game: game.Reader turns its grids into positions.
//
// Text passes through three stages:
//
//	bytes → lines    source.go
//	lines → words    scanner.go, with plain.go for spellings, markdown.go, json.go and table.go
//	words → grids    reader.go, with title.go, count.go, case.go and bare.go
//
// Only resemble.go weighs likeness, to tell other text from a mistyped case.
//
// Two ways go round them: clean.go takes a well-formed case straight from the bytes,
// and strict.go takes nothing but the exact format.
//
// Where text could mean two things it is refused. A skipped board would shift every
// later answer, which costs far more than an error.
package text
