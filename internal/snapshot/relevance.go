package snapshot

import (
	"bytes"
	"compress/gzip"
	"io"
	"path/filepath"
	"strings"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

var (
	// prose holds the extensions of text for people, in which a manifest is an example.
	prose      = setOf(`.md .markdown .mdx .rst .adoc .asciidoc .org .tex .html .htm`)
	proseNames = setOf(`README CHANGELOG CHANGES HISTORY NEWS NOTES TODO`)
	// others holds those of records, and of source that builds no pods.
	others = setOf(`.xml .svg .css .map .po .1 .patch .diff .rej .log .csv .tsv .ipynb .txtar .snap .sum .lock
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

// ownPrefix starts the names of the configuration and of temporary files.
const ownPrefix = ".prioritylint"

func isProseOrOwn(abs string) bool {
	name := filepath.Base(abs)
	return prose[extensionOf(name)] || proseNames[strings.TrimSuffix(name, ".txt")] || strings.HasPrefix(name, ownPrefix)
}

// byName returns the reason why a file of that name is not read, or "".
func byName(abs string) string {
	name := filepath.Base(abs)
	switch {
	case strings.HasPrefix(name, ownPrefix):
		return "it is prioritylint's own"
	case strings.HasPrefix(name, ".") && kubeletReadsBeside(abs):
		return "a kubelet does not read dot files"
	case k8s.IsPassedOverDropIn(filepath.ToSlash(abs)):
		return "a kubelet reads only the drop-ins that end in .conf"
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

// byContent returns the reason why a file with some data is not checked, or "".
func (s *Snapshot) byContent(e files.Entry, data []byte) string {
	// Compressed text is text, and a kubelet tries to read whatever is in its directory.
	if text.Binary(data) && RouteOf(e) != k8s.KubeletDirectory && !isCompressedText(data) {
		return "it is binary"
	}
	if !IsProseOrSource(e.Abs) {
		return ""
	}
	data, _ = text.Decode(data)
	mayHoldPod := program.IsSource(e.Abs) && (!s.Shortcuts.On() || program.MayHoldPod(data, filepath.ToSlash(e.Abs)))
	mayRunCommand := extensionOf(e.Abs) == ".tf" && k8s.MentionsKubeletDirectory(data)
	if mayHoldPod || mayRunCommand || program.IsManifest(data, e.Abs) {
		return ""
	}
	return proseOrSource
}

// byStart reports whether the start of a file is enough to tell that it is not checked.
func (s *Snapshot) byStart(e files.Entry, start []byte) bool {
	return (text.Binary(start) || !program.IsSource(e.Abs)) && s.byContent(e, start) != ""
}

func isCompressedText(head []byte) bool {
	reader, err := gzip.NewReader(bytes.NewReader(head))
	if err != nil {
		return false
	}
	sample, _ := io.ReadAll(io.LimitReader(reader, text.Sample)) // head may end early
	return !text.Binary(sample)
}

// IsProse reports whether a file is text for people, which bears on nothing.
func IsProse(abs string) bool { return isProseOrOwn(abs) && !kubeletReadsBeside(abs) }
