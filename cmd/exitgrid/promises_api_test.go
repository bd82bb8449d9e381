package main

import (
	"cmp"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

var qualifiedName = regexp.MustCompile(`\b[a-z]+\.[A-Z]\w*`)

// addGoAPI adds the exported names of every package that another module can import.
func (o *offers) addGoAPI(t *testing.T) {
	// What the compiler has cached is far quicker to load than the source of every dependency.
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(pkg string) (io.ReadCloser, error) {
		file, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.Export}}", pkg).Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(file)))
	})
	var objects []types.Object
	exported := map[string]string{} // from an internal type to its exported alias
	for folder := range readImports(t) {
		if within(folder, "internal", "cmd") {
			continue
		}
		pkg, err := compiled.Import(module + folder)
		fixture.Check(t, err)
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				objects = append(objects, object)
				if alias, ok := object.Type().(*types.Alias); ok && alias.Obj() == object {
					exported[spell(alias.Rhs())] = spell(alias)
				}
			}
		}
	}
	var api offers
	for _, object := range objects {
		api.addObject(object.Pkg().Name()+"."+object.Name(), object)
	}
	// An alias and its target are one type, which callers know only by the alias.
	for _, line := range api {
		o.add("%s", qualifiedName.ReplaceAllStringFunc(line, func(name string) string { return cmp.Or(exported[name], name) }))
	}
}

func (o *offers) addObject(name string, object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		o.add("go %s %s = %s", name, spell(object.Type()), object.Val().ExactString())
	case *types.TypeName:
		o.addType(name, object.Type())
	default:
		o.add("go %s %s", name, spell(object.Type()))
	}
}

func (o *offers) addType(name string, t types.Type) {
	if types.Comparable(t) {
		o.add("go %s comparable", name)
	}
	ofValue := types.NewMethodSet(t)
	for _, methods := range []*types.MethodSet{ofValue, types.NewMethodSet(types.NewPointer(t))} {
		for method := range methods.Methods() {
			receiver := name
			if ofValue.Lookup(nil, method.Obj().Name()) == nil {
				receiver = "(*" + name + ")"
			}
			if method.Obj().Exported() {
				o.add("go %s.%s %s", receiver, method.Obj().Name(), spell(method.Type()))
			}
		}
	}
	fields, isStruct := t.Underlying().(*types.Struct)
	if !isStruct {
		o.add("go %s type %s", name, spell(t.Underlying()))
		return
	}
	o.add("go %s type struct", name)
	for i := range fields.NumFields() {
		if field := fields.Field(i); field.Exported() {
			o.add("go %s.%s %s", name, field.Name(), spell(field.Type()))
			if tag := fields.Tag(i); tag != "" {
				o.add("go %s.%s tag %s", name, field.Name(), tag)
			}
		}
	}
}

// spell writes a type without the names of parameters and results, which no caller sees.
func spell(t types.Type) string {
	text := types.TypeString(t, (*types.Package).Name)
	tree, err := parser.ParseExpr(strings.ReplaceAll(text, "#rv", "rv")) // the compiler names some results "#rv1"
	if err != nil {
		return text // such as "untyped int"
	}
	ast.Inspect(tree, func(node ast.Node) bool {
		if f, ok := node.(*ast.FuncType); ok {
			for _, list := range []*ast.FieldList{f.Params, f.Results} {
				for i := 0; list != nil && i < len(list.List); i++ {
					list.List[i].Names = nil // TypeString never lets two names share a type
				}
			}
		}
		return true
	})
	return types.ExprString(tree)
}

func TestSpellingIgnoresOnlyNames(t *testing.T) {
	for source, want := range map[string]string{
		"func(a, b int, f func(c ...string) (ok bool)) (n int, err error)": "func(int, int, func(...string) bool) (int, error)",
		"[]struct{ Field func(line int) }":                                 "[]struct{Field func(int)}",
	} {
		checked, err := types.Eval(token.NewFileSet(), nil, token.NoPos, source)
		fixture.Check(t, err)
		if got := spell(checked.Type); got != want {
			t.Errorf("%s is spelled %s", source, got)
		}
	}
}
