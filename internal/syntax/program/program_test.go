package program_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// head is the start of a pod, on one line of source.
const head = "kind: Pod # containers: "

// read returns the value of each string that is read, with "§" for a placeholder.
func read(name, source string) []string {
	var values []string
	for _, s := range program.Read(&text.Text{Bytes: []byte(source)}, name, k8s.DeclaredStatic, skim.Shortcuts{}).Strings {
		value := strings.ReplaceAll(string(s.Text.Bytes), text.Filler, "§")
		values = append(values, strings.Replace(value, head, "POD", 1))
	}
	return values
}

// values has source in which POD stands for [head], and the value that its language gives the string.
var values = []struct{ name, source, want string }{
	{"a.go", "package a\nvar s = `POD\na\\n`", "POD\na\\n"},
	{"a.go", `package a; var s = "POD\n\t\x41\u00e9\"" + "b"`, "POD\n\tAé\"b"},
	{"a.go", "package a\nvar s = `POD\na: ` + f(\"x\", '`') + // `\n\t`\nb`", "POD\na: §\nb"},
	{"a.go", "package a\nvar s = fmt.Sprintf(`POD\na: %[1]s %3d%%`, b, c)", "POD\na: § §%"},
	{"a.go", "package a\nvar s = `POD\na: 10% %s`", "POD\na: 10% %s"},
	{"a.go", "package a\nvar s = dedent(`\n\t\tPOD\n\t\t  a\n\t`)", "\nPOD\n  a\n"},

	{"a.py", "s = '''\\\n  POD\n    a\\'\\d\n  '''", "POD\n  a'\\d\n"},
	{"a.py", "s = r'''POD\n\\n\\''''", "POD\n\\n\\'"},
	{"a.py", "s = f\"\"\"POD\n{{}} {a[\"}\"]!r:>{b}} {c:#x}\"\"\"", "POD\n{} § §"},
	{"a.py", "s = ('POD\\n'  # '\n     \"a\" + b.c(1) + 'd')", "POD\na§d"},
	{"a.py", "S = '''POD\n{{}} {} {0} {a.b}'''\nprint(S.format(1))", "POD\n{} § § §"},
	{"a.py", "s = '''POD\na: %(a)s 5%%''' % b", "POD\na: § 5%"},

	{"a.nix", "{ a' = ''\n  POD\n    ''${a} ''' ''\\t$${b} ${c ''${d}'' \"}\"}\n''; }", "POD\n  ${a} '' \t$${b} §\n"},
	{"a.nix", `/* " */ { a = "POD\n\${a}\d${b}" + c; } // d`, "POD\n${a}d§§"},

	{"a.tf", "a = <<-A\n  POD\n    $${a} %%{b} ${c(\"}\")} \\n\n  A\n", "POD\n  ${a} %{b} ${c(\"}\")} \\n\n"},
	{"a.tf", "a = <<A\nPOD\nAB\n${<<B\nA\nB\n}\nA\n", "POD\nAB\n${<<B\nA\nB\n}\n"},
	{"a.tf", "// \"\na = format(\"POD\\n\\\"%s\\\"\", b)", "POD\n\"§\""},
}

func TestValueOfAString(t *testing.T) {
	for _, c := range values {
		got := read(c.name, strings.Replace(c.source, "POD", head, 1))
		if diff := cmp.Diff([]string{c.want}, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.source, diff)
		}
	}
}

func TestSourceThatDoesNotParseHasNoStrings(t *testing.T) {
	for name, sources := range map[string][]string{
		"a.go":  {"package a\nvar s = `POD\n", "package a\nfunc { `POD\n` }"},
		"a.py":  {"s = '''POD\n", "s = 'POD\n'", "s = ('''POD\n'''", "s = f'''POD\n{a'''", "s = '''POD\n''')"},
		"a.nix": {"''POD\n", "''POD\n${a''", "''POD\n'' /*", "''POD\n''\\", strings.Repeat("''POD\n${", 1000)},
		"a.tf":  {"a = <<A\nPOD\n", "a = \"POD\n\"", "a = <<A\nPOD\n${\nA\n"},
	} {
		for _, source := range sources {
			if got := read(name, strings.ReplaceAll(source, "POD", head)); got != nil {
				t.Errorf("%s: %.40q gives %q", name, source, got)
			}
		}
	}
}

func TestIsTest(t *testing.T) {
	for name, want := range map[string]bool{
		"a_test.go": true, "test_a.py": true, "conftest.py": true, "a_spec.rb": true, "a.test.ts": true, "a.tftest.hcl": true,
		"PodTest.java": true, "pod_spec.go": false, "latest.py": false, "test_pod.go": false,
	} {
		if got := program.IsTest(name); got != want {
			t.Errorf("IsTest(%q) = %v", name, got)
		}
	}
}
