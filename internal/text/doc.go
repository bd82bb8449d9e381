// Package text reads square grids of characters from text as people save, paste and
// type it. It knows what a cell looks like and how grids are laid out in a file, but
// no rule of the game: game.Reader turns its grids into positions.
//
// Text passes through four stages:
//
//	bytes  → lines    source.go, encoding.go
//	lines  → plain    plain.go: one spelling for each character
//	plain  → tokens   token.go, with markdown.go, json.go and table.go for what wraps them
//	tokens → grids    reader.go: a title, a count, then cases or one-line notation
//
// Two ways go round them: clean.go takes a well-formed case straight from the bytes,
// and strict.go takes nothing but the exact format.
//
// Where text could mean two things it is refused. A skipped board would shift every
// later answer, which costs far more than an error.
package text
