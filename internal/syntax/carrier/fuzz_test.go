package carrier

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// fuzzWrappers put a payload into a carrier, with the standard encoders.
var fuzzWrappers = []func(payload string) string{
	func(p string) string { return p },
	func(p string) string { return "content: |2\n  " + strings.ReplaceAll(p, "\n", "\n  ") },
	func(p string) string { return "content: " + strconv.Quote(p) },
	func(p string) string { return "source: data:," + url.PathEscape(p) },
	func(p string) string {
		return "#!/bin/sh\ncat <<-END\n\t" + strings.ReplaceAll(p, "\n", "\n\t") + "\nEND\n"
	},
	func(p string) string {
		return "#!/bin/sh\necho " + base64.StdEncoding.EncodeToString([]byte(p)) + " | base64 -d >/etc/kubelet.d/a\n"
	},
	func(p string) string {
		return "Content-Type: multipart/mixed; boundary=B\n\n--B\nContent-Type: text/plain\n\n" + p + "\n--B--\n"
	},
	func(p string) string { return strings.ReplaceAll(p, "\n", "\r") },
	func(p string) string { return "content: !!binary " + base64.StdEncoding.EncodeToString([]byte(p)) },
	func(p string) string {
		var packed bytes.Buffer
		w, _ := gzip.NewWriterLevel(&packed, gzip.HuffmanOnly)
		_, _ = w.Write([]byte(p))
		_ = w.Close()
		return fmt.Sprintf(`{"encoding": "gz+b64", "content": %q}`, base64.StdEncoding.EncodeToString(packed.Bytes()))
	},
	func(p string) string {
		return fmt.Sprintf("[settings.kubernetes.static-pods.a]\nmanifest = %q\n", base64.StdEncoding.EncodeToString([]byte(p)))
	},
}

// FuzzCarriers wraps any text in up to two carriers. Each value "needle" that is
// found in it must be traced to the right bytes of the file, and an edit to it
// must come back through every layer and change no other value.
func FuzzCarriers(f *testing.F) {
	const pod = "kind: Pod\nspec:\n  containers:\n  - name: needle\n"
	for i, wrap := range fuzzWrappers {
		f.Add(wrap(pod), 0, 0)
		f.Add(pod, i, len(fuzzWrappers)-1-i)
	}
	f.Add("{{ if .A }}\r\nfiles:\r\n- path: /etc/kubelet.d/{{ .B }}\r\n  content: >\r\n    {kind: Pod, a:\r\n    needle}\r\n{{ end }}", 0, 2)
	f.Add("a: &a 'kind: Pod\n\n  b: needle'\nc: *a\n---\nverification: {hash: d}\nsource: data:;base64,a2luZDogUG9k\n", 0, 0)
	f.Add("D=/etc/kubelet.d\ntee \\\n $D/a <<'EOF'\n"+pod+"EOF\nbase64 -d <<X\nYTogbmVl\nZGxlCg==\nX\n", 1, 0)
	f.Fuzz(func(t *testing.T, data string, inner, outer int) {
		for _, layer := range []int{inner, outer} {
			data = fuzzWrappers[(layer&0xFF)%len(fuzzWrappers)](data)
		}
		file := File{Name: "fuzz.yaml", Data: []byte(data)}
		for _, unit := range file.Units() {
			reading := file.Read(unit)
			for _, fault := range reading.Faults {
				if at := fault.Text.Visible(text.Span{Start: fault.Offset, End: fault.Offset}); at.Start < 0 || at.End > len(file.Bytes(unit)) {
					t.Fatalf("a fault lies at %v, outside %q", at, file.Bytes(unit))
				}
			}
			values := leafScalars(reading)
			if i := slices.IndexFunc(values, func(n source.Node) bool { return spelling(n) == "needle" }); i >= 0 {
				checkNeedle(t, &file, unit, values, values[i])
			}
		}
	})
}

func checkNeedle(t *testing.T, file *File, unit Unit, before []source.Node, needle source.Node) {
	in := needle.Document().Text
	obscure := false
	for layer := in; layer != nil; layer = layer.Parent {
		obscure = obscure || layer.Obscure
	}
	// The edit is to one letter, so that no template tag lies within it.
	letter := text.Span{Start: needle.Span().Start + len("nee"), End: needle.Span().Start + len("need")}
	if at := in.Visible(letter); !obscure && string(file.Bytes(unit)[at.Start:at.End]) != "d" {
		t.Fatalf("the needle is shown at %v of %q", at, file.Bytes(unit))
	}
	change := []text.Edit{{Span: letter, New: "z"}}
	edits, _, err := text.Edits{in: change}.Lift()
	if foreseen := in.Editable(change); (err == nil) != (foreseen == nil) {
		t.Fatalf("Lift gives %v, but Editable gives %v", err, foreseen)
	}
	if err != nil {
		return
	}
	edited := text.Apply(file.Bytes(unit), edits)
	after := leafScalars(file.ReadAs(unit, edited))
	same := func(old, now source.Node) bool {
		untouched := old != needle && old.Value() == now.Value()
		changed := old.Value() == "needle" && now.Value() == "neezle"
		sameButForLetter := strings.ReplaceAll(now.Value(), "z", "d") == strings.ReplaceAll(old.Value(), "z", "d")
		return untouched || changed || (sameButForLetter && old.Document() != needle.Document())
	}
	if !slices.EqualFunc(before, after, same) {
		t.Fatalf("editing the needle turns %q into %q, which has other values", file.Bytes(unit), edited)
	}
}

func spelling(n source.Node) string {
	return string(n.Document().Text.Bytes[n.Span().Start:n.Span().End])
}

// leafScalars returns the values in all documents, but for those that hold others.
func leafScalars(r *Reading) (scalars []source.Node) {
	var gather func(source.Node)
	gather = func(n source.Node) {
		if n.IsAlias() || r.Opened(n) {
			return
		}
		if n.IsScalar() {
			scalars = append(scalars, n)
		}
		for _, item := range n.Items() {
			gather(item)
		}
		for _, e := range n.Written() {
			gather(e.Value)
		}
	}
	for _, d := range r.Documents {
		gather(d.Root())
	}
	return scalars
}
