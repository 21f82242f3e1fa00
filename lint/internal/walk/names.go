package walk

import (
	"path/filepath"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// notManifests holds the extensions of prose and of program source. A manifest
// in such a file is an example, or a string that the program goes on to change.
var notManifests = func() map[string]bool {
	set := map[string]bool{}
	for extension := range strings.FieldsSeq(`
		.md .markdown .mdx .rst .adoc .asciidoc .org .tex .html .htm .xml .svg .css .po .1
		.patch .diff .rej .log .csv .tsv .ipynb .txtar .snap .sum .lock
		.go .py .rb .rs .java .kt .scala .groovy .js .mjs .cjs .jsx .ts .tsx .vue .c .h .cc .cpp .hpp .cs
		.php .pl .pm .lua .swift .ex .exs .hs .clj .ps1 .bats .sql .proto
		.jsonnet .libsonnet .cue .dhall .nix .pkl .rego .star .bzl .bazel .tf .hcl .bicep .pp`) {
		set[extension] = true
	}
	return set
}()

// PassOver returns the reason why a file of that name is not read, or "".
func PassOver(abs string) string {
	dir, name := filepath.Split(abs)
	kubeletReads := k8s.IsKubeletDirectory(filepath.ToSlash(dir))
	extension := strings.ToLower(filepath.Ext(strings.TrimSuffix(name, ".gz")))
	switch {
	case strings.HasPrefix(name, ".prioritylint"):
		return "it is prioritylint's own"
	case kubeletReads && strings.HasPrefix(name, "."):
		return "a kubelet does not read dot files"
	case !kubeletReads && notManifests[extension]:
		return "it is prose or program source"
	default:
		return ""
	}
}

// Foreign reports whether a directory of that name holds other projects' files.
func Foreign(name string) bool { return name == "vendor" || name == "node_modules" }
