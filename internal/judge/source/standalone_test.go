package source

import (
	"strings"
	"testing"
)

func TestASubmissionIsWhatAJudgeWouldRun(t *testing.T) {
	const body = " { public static void main(String[] a) {} }"
	for _, c := range []struct{ name, text, wantName, wantText, wantError string }{
		{name: "题目.cxx", text: "\ufeffint main() {}", wantName: "solution.cpp", wantText: "int main() {}"},
		{name: "a.c", text: "// \xb2\xbd\r\nint main() {}\r\n", wantName: "a.c", wantText: "// ?\nint main() {}"},
		{name: "a.b.c", text: "__int64 n; int main() {}", wantName: "a_b.c", wantText: "long long n; int main() {}"},
		{name: "a.c", text: "int main() { return !ONLINE_JUDGE; }", wantName: "a.c", wantText: "#define ONLINE_JUDGE 1\nint main() { return !ONLINE_JUDGE; }"},
		{name: "a.java", text: "class Game" + body, wantName: "Game.java", wantText: "class Game" + body},
		{name: "a.java", text: "package p; public class Main" + body, wantError: "no package"},
		{name: "a.java", text: "public class A {} class B" + body, wantError: "main in its public class"},
		{name: "a.java", text: `class Main { String s = System.getProperty("ONLINE_JUDGE"); void main() {} }`, wantError: "not every judge sets"},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := saved(t, c.name, c.text)
			s, err := compiled(t, path, Options{}).Standalone()
			if c.wantError != "" {
				if err == nil || !strings.Contains(err.Error(), c.wantError) {
					t.Errorf("%q: %v", c.text, err)
				}
			} else if err != nil || s.Name != c.wantName || s.Text != c.wantText+"\n" {
				t.Errorf("%q gives %+v, %v", c.text, s, err)
			}
		})
	}
}
