package source

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

// A Standalone is a source in the form that any judge compiles as it was compiled here.
type Standalone struct {
	Name    string // of its file
	Text    string
	Changes []string // what, if anything, makes the text differ from the user's
}

// judgesFlags are the dialects' flags that today's judges have too, or a newer form of them.
var judgesFlags = []string{"-std=gnu++17", "-std=gnu++2a", "-std=gnu++2b", "-std=gnu17"}

// definesOnlineJudge has a first line for each language whose compiler is told ONLINE_JUDGE
// here. Not every judge defines it.
var definesOnlineJudge = map[string]string{
	"C++": "#define ONLINE_JUDGE 1\n", "C": "#define ONLINE_JUDGE 1\n", "Pascal": "{$DEFINE ONLINE_JUDGE}\n",
}

var notInNames = lazy.Regexp(`[^A-Za-z0-9]+`)

// Standalone returns the program's source for a judge, or says why a judge would not run it
// as it runs here.
func (p *Program) Standalone() (s Standalone, _ error) {
	l, path := p.made.language, p.made.Name()
	if flags := p.made.dialect.flags; flags != "" && flags != l.dialects[0].flags && !slices.Contains(judgesFlags, flags) {
		return s, fmt.Errorf("%s compiles only as %s, and a judge will not try that; make it compile without those flags", path, p.Dialect)
	}
	s.Text, s.Changes = p.made.version.texts[p.made.Entry], slices.Clone(p.made.version.replaced)
	if tidy := tidied(s.Text); tidy != s.Text {
		s.Text, s.Changes = tidy, append(s.Changes, "saved as UTF-8, with LF at the end of every line")
	}
	usesOnlineJudge := strings.Contains(s.Text, "ONLINE_JUDGE")
	if line, ok := definesOnlineJudge[l.name]; ok && usesOnlineJudge {
		s.Text, s.Changes = line+s.Text, append(s.Changes, "ONLINE_JUDGE defined")
	}

	// Judges are strict about names, and know only a language's usual extension.
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	stem = cmp.Or(strings.Trim(notInNames().ReplaceAllString(stem, "_"), "_"), "solution")
	if l.name == "Java" {
		public, main := javaClasses(s.Text)
		if stem = cmp.Or(main, public); stem != cmp.Or(public, main) || !plainClass().MatchString(stem) {
			return s, fmt.Errorf("judges run the class that the file is named after, so %s needs main in its public class, a plain name for that, and no package", path)
		}
		if usesOnlineJudge {
			return s, fmt.Errorf("%s looks at the property ONLINE_JUDGE, which not every judge sets; make it always read stdin", path)
		}
	}
	s.Name = stem + l.extensions[0]
	return s, nil
}

// tidied returns a text as the package format wants it.
func tidied(text string) string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(text, "?"))
	return strings.TrimSuffix(text, "\n") + "\n"
}

var plainClass = lazy.Regexp(`^\w+$`)
