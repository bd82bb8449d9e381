package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/web/api"
)

// The runs whose JSON keys or columns are promised. The first builds the tables
// of the others. Each is a promise's name too, so add to them and change none.
var (
	sampleCommands = []string{
		"build --size 3 --pieces 3 --json",
		"build --size 4 --pieces 1 --dry-run --json",
		"query --json x2o/ooo/oo1",
		"query --json --moves x2o/ooo/oo1",
		"solve --json x2o/ooo/oo1",
		"solve --json --moves x2o/ooo/oo1",
		"solve --json --stats x2o/ooo/oo1",
		"explain --json x2o/ooo/oo1",
		"crosscheck --size 3 --pieces 2 --cases 10 --json",
		"crosscheck --input x2o/ooo/oo1 --timeout 5m --json wrong.go broken.go",
		"crosscheck --input x2o/ooo/oo1 --csv broken.go",
		"hardest --json",
		"hardest --json --by detours",
		"stats --json",
		"stats --tsv",
		"export --size 3 --pieces 2",
		"export --size 3 --pieces 2 --wide",
	}
	// A class for those runs. It is in Go, whose compiler is sure to be there.
	sampleSources = map[string]string{
		"wrong.go":  `package main; import "os"; func main() { os.Stdout.WriteString("2\n") }`,
		"broken.go": "package",
	}
	// A method, a path and any body.
	sampleRequests = []string{
		"GET /healthz",
		"GET /api/v1/position?p=x2o/1oo/ooo",
		"GET /api/v1/position?p=x2o",
		"GET /api/v1/position?p=x1oo/oooo/oooo/oooo",
		"POST /api/v1/query x2o/ooo/oo1",
		"POST /api/v1/query x21/ooo/ooo",
		"POST /api/v1/read x2o/ooo/oo1",
		"POST /api/v1/read x21/ooo/ooo",
		"GET /api/v1/stats",
		"GET /api/v1/hardest",
		"GET /api/v1/random?seed=1",
		"GET /api/v1/game?p=x2o/1oo/ooo&moves=2R",
		"GET /api/v1/puzzles?seed=1",
		"GET /api/v1/table?size=3&pieces=2",
		"GET /api/v1/play?p=x2o/1oo/ooo&moves=2R",
		"GET /api/v1/solve?p=x2o/1oo/ooo&moves=2R",
		"GET /api/v1/levels?size=3&pieces=2",
		"GET /api/v1/gallery?size=3&pieces=2",
		"POST /api/v1/deal?size=3&pieces=2&seed=1",
	}
)

func TestEveryOutputForProgramsHasASample(t *testing.T) {
	for _, cmd := range new(app).rootCommand().Commands() {
		for _, format := range []string{"json", "tsv", "csv"} {
			isSample := func(run string) bool {
				return strings.HasPrefix(run, cmd.Name()+" ") && slices.Contains(strings.Fields(run), "--"+format)
			}
			if cmd.Flags().Lookup(format) != nil && !slices.ContainsFunc(sampleCommands, isSample) {
				t.Errorf("add %s --%s to sampleCommands", cmd.Name(), format)
			}
		}
	}
	for _, route := range api.Routes() {
		if !slices.ContainsFunc(sampleRequests, func(request string) bool { return strings.HasPrefix(request, route.Method+" "+route.Path) }) {
			t.Errorf("add %s %s to sampleRequests", route.Method, route.Path)
		}
	}
}

// addOutputs runs the samples.
func (o *offers) addOutputs(t *testing.T) {
	home := t.TempDir()
	for name, text := range sampleSources {
		fixture.Check(t, os.WriteFile(filepath.Join(home, name), []byte(text), 0o666))
	}
	// In a new home, Go would compile its library afresh.
	cache, err := exec.CommandContext(t.Context(), "go", "env", "GOCACHE").Output()
	fixture.Check(t, err)
	settings := []string{"EXITGRID_DB=tables.db", "GOCACHE=" + strings.TrimSpace(string(cache))}
	exitgrid := func(line string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "exitgrid", strings.Fields(line)...)
		cmd.Dir, cmd.Env = home, slices.Concat(os.Environ(), homeIn(home), settings)
		return cmd
	}
	for _, line := range sampleCommands {
		output, err := exitgrid(line).Output()
		if foundAFault := exitCode(err) == exitFault && strings.Contains(line, "broken.go"); err != nil && !foundAFault {
			t.Fatalf("%s: %v", line, err)
		}
		if strings.Contains(line, "--json") {
			o.addJSON(t, line, output)
			continue
		}
		header, _, _ := strings.Cut(string(output), "\n")
		separator := "\t"
		if strings.Contains(line, "--csv") {
			separator = ","
		}
		for i, name := range strings.Split(header, separator) {
			o.add("column %s: %d %s", line, i+1, name)
		}
	}
	address := startServer(t, exitgrid("serve --addr 127.0.0.1:0"))
	for _, request := range sampleRequests {
		o.addReply(t, address, request)
	}
}

// startServer returns the URL of a server that runs until the test ends.
func startServer(t *testing.T, cmd *exec.Cmd) string {
	stderr, err := cmd.StderrPipe()
	fixture.Check(t, err)
	fixture.Check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it by then
	line, err := bufio.NewReader(stderr).ReadString('\n')
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(line)
	if address == "" {
		t.Fatalf("serve began with %q, %v", line, err)
	}
	return address
}

func (o *offers) addReply(t *testing.T, address, sample string) {
	words := strings.Fields(sample)
	request, err := http.NewRequestWithContext(t.Context(), words[0], address+words[1], strings.NewReader(strings.Join(words[2:], " ")))
	fixture.Check(t, err)
	reply, err := http.DefaultClient.Do(request)
	fixture.Check(t, err)
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	fixture.Check(t, err)
	contentType := reply.Header.Get("Content-Type")
	o.add("reply %s: %d %s", sample, reply.StatusCode, contentType)
	if contentType == "application/json" {
		o.addJSON(t, sample, body)
	}
}

// beforeKeys parts an object's place from its keys, in a line of offers.
const beforeKeys = " has "

// addJSON adds the keys of every object in some JSON values, in order and with their kinds.
func (o *offers) addJSON(t *testing.T, source string, text []byte) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	next := func() json.Token {
		token, err := decoder.Token()
		fixture.Check(t, err)
		return token
	}
	var kindOf func(place string) string
	kindOf = func(place string) string {
		switch token := next(); token {
		case json.Delim('{'):
			var keys []string
			for decoder.More() {
				key, _ := next().(string)
				keys = append(keys, key+":"+kindOf(place+"."+key))
			}
			next()
			o.add("json %s: %s%s%s", source, place, beforeKeys, strings.Join(keys, " "))
			return "object"
		case json.Delim('['):
			for decoder.More() {
				o.add("json %s: %s holds %s", source, place, kindOf(place+"[]"))
			}
			next()
			return "array"
		default:
			return scalarKind(token)
		}
	}
	for decoder.More() {
		kindOf("$")
	}
}

func scalarKind(token json.Token) string {
	switch token.(type) {
	case string:
		return "string"
	case float64:
		return "number"
	case bool:
		return "boolean"
	}
	return "null"
}
