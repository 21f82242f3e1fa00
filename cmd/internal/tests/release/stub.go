package main

import (
	"fmt"
	"go/format"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const module = "github.com/prioritylint/prioritylint"

var publicPackages = []string{"lint", "fix", "rules"}

// writeStubs writes a module with the exported declarations of the one in source.
// Unlike export data, it can be reviewed, and any later Go compiles it.
func writeStubs(source, header string) error {
	goVersion, err := output(source, "go", "list", "-m", "-f", "{{.GoVersion}}")
	if err != nil {
		return err
	}
	if err := writeFile(filepath.Join(stubDirectory, "go.mod"), "module "+module+"\n\ngo "+goVersion); err != nil {
		return err
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		file, err := output(source, "go", "list", "-export", "-f", "{{.Export}}", path)
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(file))
	})
	for _, name := range publicPackages {
		pkg, err := compiled.Import(module + "/" + name)
		if err != nil {
			return err
		}
		code, err := format.Source([]byte(header + "\n\n" + stubOf(pkg)))
		if err != nil {
			return fmt.Errorf("the stub of %s: %w", name, err)
		}
		if err := writeFile(filepath.Join(stubDirectory, name, name+".go"), string(code)); err != nil {
			return err
		}
	}
	_, err = output(stubDirectory, "go", "build", "./...")
	return err
}

// A stub is the source of one package's exported declarations.
type stub struct {
	pkg     *types.Package
	imports map[string]bool
}

const stubBody = ` { panic("stub") }`

func stubOf(pkg *types.Package) string {
	s := stub{pkg: pkg, imports: map[string]bool{}}
	var declarations []string
	for _, name := range pkg.Scope().Names() {
		if token.IsExported(name) {
			declarations = append(declarations, s.declaration(pkg.Scope().Lookup(name)))
		}
	}
	lines := []string{"package " + pkg.Name()}
	for _, path := range slices.Sorted(maps.Keys(s.imports)) {
		lines = append(lines, fmt.Sprintf("import %q", path))
	}
	return strings.Join(append(lines, declarations...), "\n")
}

// qualify returns the prefix for the names of a package, and imports it.
func (s stub) qualify(pkg *types.Package) string {
	if pkg == s.pkg {
		return ""
	}
	s.imports[pkg.Path()] = true
	return pkg.Name()
}

func (s stub) declaration(object types.Object) string {
	if constant, ok := object.(*types.Const); ok {
		return s.constant(constant)
	}
	if _, ok := object.(*types.Func); ok {
		return types.ObjectString(object, s.qualify) + stubBody
	}
	if named, ok := object.Type().(*types.Named); ok && named.Obj() == object {
		return "\n" + s.namedType(named) + "\n"
	}
	return types.ObjectString(object, s.qualify) // a variable or an alias
}

func (s stub) constant(c *types.Const) string {
	typeName := types.TypeString(c.Type(), s.qualify)
	if strings.HasPrefix(typeName, "untyped ") {
		typeName = ""
	}
	return fmt.Sprintf("const %s %s = %s", c.Name(), typeName, c.Val().ExactString())
}

func (s stub) namedType(named *types.Named) string {
	lines := []string{"type " + types.TypeString(named, s.qualify) + " " + s.definition(named.Underlying())}
	for method := range named.Methods() {
		if !method.Exported() {
			continue
		}
		receiver := types.TypeString(method.Signature().Recv().Type(), s.qualify)
		signature := strings.TrimPrefix(types.TypeString(method.Signature(), s.qualify), "func")
		lines = append(lines, fmt.Sprintf("func (%s) %s%s%s", receiver, method.Name(), signature, stubBody))
	}
	return strings.Join(lines, "\n")
}

// definition leaves out the unexported fields of a struct, but keeps what they
// decide for its users: whether it can be compared with ==.
func (s stub) definition(t types.Type) string {
	structure, ok := t.(*types.Struct)
	if !ok {
		return types.TypeString(t, s.qualify)
	}
	var fields []string
	for field := range structure.Fields() {
		switch {
		case !field.Exported():
		case field.Embedded():
			fields = append(fields, types.TypeString(field.Type(), s.qualify))
		default:
			fields = append(fields, field.Name()+" "+types.TypeString(field.Type(), s.qualify))
		}
	}
	switch {
	case len(fields) == structure.NumFields():
	case types.Comparable(structure):
		fields = append(fields, "_ int // unexported fields")
	default:
		fields = append(fields, "_ func() // unexported fields; not comparable")
	}
	return "struct {\n" + strings.Join(fields, "\n") + "\n}"
}
