// Package shell holds what differs between the command lines of Unix and Windows: how
// words are quoted, and who expands a pattern such as *.in.
package shell

import "strings"

// Quote quotes a word so that a command can be pasted as it stands.
func Quote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@"
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	return quote(word)
}
