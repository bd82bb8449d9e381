package problem

import (
	"encoding/base64"
	"regexp"
	"strings"
)

// translations turn the statement's LaTeX into HTML or Markdown, in this order. They know
// only the commands that the statement uses. The Markdown is Hydro's, which typesets the
// mathematics, shows input1 and output1 side by side, and serves a file:// beside the page.
var translations = []struct{ latex, html, markdown string }{
	{`(?m)^ +|\\medskip\n|\\noindent|\\centering\n|\\begin\{figure\}.*\n|\\end\{figure\}\n`, "", ""},
	{`\\problemname\{(.*)\}\n\n`, pageHead + "<title>$1</title>\n<h1>$1</h1>\n\n", ""},
	{`\\section\*\{The sample`, "\\section*{Sample}\n<pre>@INPUT@</pre>\n<pre>@OUTPUT@</pre>\n\n$0", "\\section*{Sample}\n\n@SAMPLE@\n\n$0"},
	{`\\section\*\{(.*)\}`, "<h2>$1</h2>", "## $1"},
	{`\\begin\{itemize\}\n`, "<ul>\n", ""},
	{`\\end\{itemize\}\n`, "</ul>\n", ""},
	{`\\item `, "<li>", "- "},
	{`\\includegraphics.*\{(.*)\}`, `<p><img src="data:image/png;base64,@FIGURE@" alt="The boards of the sample, move by move">`, "![](file://$1)"},
	{`\\caption\{(.*)\}`, "<p><em>$1</em>", "\n*$1*"},
	{`\\emph\{([^}]*)\}`, "<em>$1</em>", "*$1*"},
	{`\\texttt\{([^}]*)\}`, "<code>$1</code>", "`$1`"},
	{"``(.*)''", "“$1”", "“$1”"},
	{`\$([^$]*)\$`, "$1", "$0"},
	{`\\le\b`, "≤", "$0"},
	{`\n\n([^<]|<em>)`, "\n\n<p>$1", "$0"},
	{`@SAMPLE@`, "", "```input1\n@INPUT@```\n\n```output1\n@OUTPUT@```"},
}

const pageHead = `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<style>
body { max-width: 45em; margin: auto; padding: 1em; font-family: sans-serif; line-height: 1.4 }
img { max-width: 100% }
pre { padding: 0.5em; background: #eee }
</style>
`

// translate returns the statement in the markup of a file's extension. Whoever typesets
// LaTeX adds the sample, but the others must hold it, and a web page its figure too.
func translate(statement, extension string, sampleInput, sampleOutput, figure []byte) string {
	if extension == ".tex" {
		return statement
	}
	for _, t := range translations {
		with := t.markdown
		if extension == ".html" {
			with = t.html
		}
		statement = regexp.MustCompile(t.latex).ReplaceAllString(statement, with)
	}
	return strings.NewReplacer("@INPUT@", string(sampleInput), "@OUTPUT@", string(sampleOutput),
		"@FIGURE@", base64.StdEncoding.EncodeToString(figure)).Replace(statement)
}
