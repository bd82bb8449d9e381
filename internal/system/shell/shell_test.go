package shell

import (
	"slices"
	"testing"
)

func TestAQuotedWordSplitsIntoItself(t *testing.T) {
	for _, word := range []string{"a.db", "", "my work", `C:\my work\`, `-DNAME="a b"`, `a\"b\\`, "it's", "a&b", "题解.cpp"} {
		if got, err := Split(Quote(word) + " next"); err != nil || !slices.Equal(got, []string{word, "next"}) {
			t.Errorf("%s is quoted as %s, which splits into %q: %v", word, Quote(word), got, err)
		}
	}
}
