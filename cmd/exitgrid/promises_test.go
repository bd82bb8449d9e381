package main

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/web"
)

var promise = flag.Bool("promise", false, "add what is new to testdata/promised.list")

// What a release has offered, every later one offers. Nothing leaves the list.
func TestEveryPromisedNameFlagAndRouteIsKept(t *testing.T) {
	const path = "testdata/promised.list"
	offered, promised := offers(t), strings.FieldsFunc(string(fixture.Read(t, path)), func(r rune) bool { return r == '\n' })
	if *promise {
		promised = slices.Compact(slices.Sorted(slices.Values(append(promised, offered...))))
		fixture.Check(t, os.WriteFile(path, []byte(strings.Join(promised, "\n")+"\n"), 0o666))
	}
	for _, line := range promised {
		if !slices.Contains(offered, line) {
			t.Errorf("a promise is broken: %s", line)
		}
	}
	for _, line := range offered {
		if !slices.Contains(promised, line) {
			t.Errorf("this is new; if it is meant to last, run this test with -promise: %s", line)
		}
	}
}

func offers(t *testing.T) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	for _, route := range web.Routes() {
		add("route %s %s", route.Method, route.Path)
	}
	for _, cmd := range new(app).rootCommand().Commands() {
		add("command %s", cmd.Name())
		cmd.Flags().VisitAll(func(f *pflag.Flag) { add("flag %s --%s %s", cmd.Name(), f.Name, f.Value.Type()) })
	}
	for meaning, code := range map[string]int{"done": exitDone, "fault": exitFault, "usage": exitUsage, "database": exitDatabase, "interrupted": exitInterrupted} {
		add("exit %d %s", code, meaning)
	}
	sources := importer.ForCompiler(token.NewFileSet(), "source", nil)
	for _, name := range []string{"game", "store", "builder", "query", "solver"} {
		pkg, err := sources.Import("github.com/exitgrid/exitgrid/" + name)
		fixture.Check(t, err)
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				describe(object, add)
			}
		}
	}
	return lines
}

func describe(object types.Object, add func(format string, args ...any)) {
	name := object.Pkg().Name() + "." + object.Name()
	spell := func(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
	if _, isType := object.(*types.TypeName); !isType {
		add("go %s %s", name, spell(object.Type()))
		return
	}
	add("go %s type", name)
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			add("go %s.%s %s", name, method.Obj().Name(), spell(method.Type()))
		}
	}
	if fields, ok := object.Type().Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Exported() {
				add("go %s.%s %s", name, field.Name(), spell(field.Type()))
			}
		}
	}
}
