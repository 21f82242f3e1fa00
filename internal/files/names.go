package files

import (
	"path/filepath"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

var (
	// prose holds the extensions of text for people, in which a manifest is an example.
	prose = setOf(`.md .markdown .mdx .rst .adoc .asciidoc .org .tex .html .htm`)
	// others holds those of records, and of source that builds no pods.
	others = setOf(`.xml .svg .css .po .1 .patch .diff .rej .log .csv .tsv .ipynb .txtar .snap .sum .lock
		.jsx .tsx .vue .h .hpp .bats .sql .proto .rego .bazel`)
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func extensionOf(abs string) string {
	return strings.ToLower(filepath.Ext(strings.TrimSuffix(abs, ".gz")))
}

const proseOrSource = "it is prose or program source"

// PassOver returns the reason why a file of that name is not read, or "".
func PassOver(abs string) string {
	name := filepath.Base(abs)
	switch {
	case strings.HasPrefix(name, ".prioritylint"):
		return "it is prioritylint's own"
	case strings.HasPrefix(name, ".") && kubeletReadsBeside(abs):
		return "a kubelet does not read dot files"
	case prose[extensionOf(name)] && !kubeletReadsBeside(abs):
		return proseOrSource
	case program.IsSource(name) && program.IsTest(name) && !kubeletReadsBeside(abs):
		return "it is a test of a program"
	default:
		return ""
	}
}

func kubeletReadsBeside(abs string) bool {
	return k8s.IsKubeletDirectory(filepath.ToSlash(filepath.Dir(abs)))
}

// IsProseOrSource reports whether the name of a file says that it is no manifest. A search
// for what a file's neighbours define leaves such files out.
func IsProseOrSource(abs string) bool {
	extension := extensionOf(abs)
	hasExtension := prose[extension] || others[extension] || program.IsSource(extension)
	return hasExtension && !kubeletReadsBeside(abs)
}

// Unrelated returns the reason why a file for which [IsProseOrSource] holds is not checked, given
// its content. It returns "" for a manifest, and for source that may hold a pod.
func (e Entry) Unrelated(data []byte) string {
	data, _ = text.Decode(data)
	if !IsProseOrSource(e.Abs) || program.IsManifest(data, e.Abs) {
		return ""
	}
	if program.IsSource(e.Abs) && program.MayHoldPod(data, filepath.ToSlash(e.Abs)) {
		return ""
	}
	return proseOrSource
}

// isUnrelatedByStart reports whether the start of a file is enough to tell that it is unrelated.
func (e Entry) isUnrelatedByStart(head []byte) bool {
	return !program.IsSource(e.Abs) && e.Unrelated(head) != ""
}

// Foreign reports whether a directory of that name holds other projects' files.
func Foreign(name string) bool { return name == "vendor" || name == "node_modules" }
