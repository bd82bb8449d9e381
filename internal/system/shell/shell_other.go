//go:build !windows

package shell

import (
	"strings"

	"github.com/kballard/go-shellquote"
)

func quote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

// Split splits a text into words, as a shell does.
func Split(text string) ([]string, error) { return shellquote.Split(text) }

// Expand returns the word: the shell has expanded what was meant to be.
func Expand(word string) []string { return []string{word} }
