package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAPathKeepsItsBackslashes(t *testing.T) {
	got, err := Split(`-IC:\lib\acl -I"C:\my work" -O0`)
	if err != nil || !slices.Equal(got, []string{`-IC:\lib\acl`, `-IC:\my work`, "-O0"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestExpand(t *testing.T) {
	top := t.TempDir()
	t.Chdir(top)
	for name := range strings.FieldsSeq(`1.in 2.IN ._1.in 1.ans -3.txt [old]\4.in new\4.in new\5.in`) {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for word, want := range map[string][]string{
		"*.in": {"1.in", "2.IN"}, "?.ans": {"1.ans"}, "*.txt": {`.\-3.txt`}, ".*": {"._1.in"},
		`NEW\*`: {`NEW\4.in`, `NEW\5.in`}, "*/4.in": {"[old]/4.in", "new/4.in"}, `[old]\*`: {`[old]\4.in`}, `[o*\5.in`: {`[o*\5.in`},
		`*\`: {`[old]\`, `new\`}, top + `\*.ans`: {top + `\1.ans`}, `\\?\` + top + `\*.ans`: {`\\?\` + top + `\1.ans`},
		"*.db": {"*.db"}, "x?o/ooo/oo1": {"x?o/ooo/oo1"}, "-": {"-"}, "": {""},
	} {
		if got := Expand(word); !slices.Equal(got, want) {
			t.Errorf("%s is %q", word, got)
		}
	}
}
