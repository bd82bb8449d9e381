package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/dev/wine"
	"github.com/exitgrid/exitgrid/internal/web/api"
)

var promise = flag.Bool("promise", false, "add what is new to testdata/promised.list")

// offers are what a program may rely on, a line each.
type offers []string

func (o *offers) add(format string, args ...any) { *o = append(*o, fmt.Sprintf(format, args...)) }

// keeps reports whether a promised line is still offered. A JSON object may gain keys
// so long as the promised ones stay in their order.
func (o *offers) keeps(promised string) bool {
	object, keys, isObject := strings.Cut(promised, beforeKeys)
	return slices.ContainsFunc(*o, func(offered string) bool {
		if now, ok := strings.CutPrefix(offered, object+beforeKeys); ok && isObject {
			wanted := strings.Fields(keys)
			return slices.Equal(wanted, slices.DeleteFunc(strings.Fields(now), func(key string) bool { return !slices.Contains(wanted, key) }))
		}
		return offered == promised
	})
}

// What a release has offered, every later one offers. Nothing leaves the list.
func TestEveryPromiseIsKept(t *testing.T) {
	wine.Skip(t, "it has no Go toolchain of its own, whose files this reads")
	const path = "testdata/promised.list"
	var offered offers
	offered.addCommandLine()
	offered.addGoAPI(t)
	offered.addOutputs(t)
	offered = slices.Compact(slices.Sorted(slices.Values(offered)))

	promised := strings.FieldsFunc(string(fixture.Read(t, path)), func(r rune) bool { return r == '\n' })
	if *promise {
		promised = slices.Compact(slices.Sorted(slices.Values(append(promised, offered...))))
		fixture.Check(t, os.WriteFile(path, []byte(strings.Join(promised, "\n")+"\n"), 0o666))
	}
	for _, line := range promised {
		if !offered.keeps(line) {
			t.Errorf("a promise is broken: %s", line)
		}
	}
	for _, line := range offered {
		if !slices.Contains(promised, line) {
			t.Errorf("this is new; if it is meant to last, run this test with -promise: %s", line)
		}
	}
}

func (o *offers) addCommandLine() {
	for _, route := range api.Routes() {
		o.add("route %s %s", route.Method, route.Path)
	}
	for _, cmd := range new(app).rootCommand().Commands() {
		o.add("command %s", cmd.Name())
		cmd.Flags().VisitAll(func(f *pflag.Flag) { o.add("flag %s --%s %s", cmd.Name(), f.Name, f.Value.Type()) })
	}
	for meaning, code := range map[string]int{"done": exitDone, "fault": exitFault, "usage": exitUsage, "database": exitDatabase, "interrupted": exitInterrupted} {
		o.add("exit %d %s", code, meaning)
	}
}

func TestAnObjectMayGainKeysAndDoNothingElse(t *testing.T) {
	describe := func(document string) (o offers) {
		o.addJSON(t, "sample", []byte(document))
		return o
	}
	promised := describe(`{"a":1,"b":[{"c":"text"}]}`)
	for document, want := range map[string]bool{
		`{"a":2,"b":[{"c":""}]}`:              true,
		`{"z":0,"a":1,"b":[{"c":"","d":[]}]}`: true,
		`{"b":[{"c":"text"}],"a":1}`:          false,
		`{"b":[{"c":"text"}]}`:                false,
		`{"a":"1","b":[{"c":"text"}]}`:        false,
		`{"a":1,"b":[{"renamed":"text"}]}`:    false,
		`{"a":1,"b":["no longer an object"]}`: false,
	} {
		now := describe(document)
		if broken := slices.ContainsFunc(promised, func(line string) bool { return !now.keeps(line) }); broken == want {
			t.Errorf("%s keeps the promises: %v", document, !broken)
		}
	}
}
