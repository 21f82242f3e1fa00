package text

import (
	"bytes"
	"encoding/hex"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// find returns the span of the first s in t.
func find(t *Text, s string) Span {
	at := bytes.Index(t.Bytes, []byte(s))
	return Span{at, at + len(s)}
}

// rendering returns "a: <Filler>\nb: 2\nc: 3\n", made from a template.
func rendering() (file, rendered *Text) {
	file = &Text{Bytes: []byte("a: {{ x }}\n{{ if y }}\nb: 2\n{{ end }}\nc: 3\n")}
	b := file.Render(file.All())
	b.Copy(find(file, "a: "))
	b.Put(find(file, "{{ x }}"), Filler)
	b.Copy(find(file, "\n"))
	b.Branch = 1
	b.Copy(find(file, "b: 2\n"))
	b.Branch = 0
	b.Copy(find(file, "c: 3\n"))
	return file, b.Text()
}

func TestRenderingIsTracedToItsTemplate(t *testing.T) {
	file, rendered := rendering()
	for s, want := range map[string]string{"a": "a", Filler: "{{ x }}", "b: 2\n": "b: 2\n", "2\nc": "2\n{{ end }}\nc"} {
		if got := rendered.Visible(find(rendered, s)); got != find(file, want) {
			t.Errorf("%q is shown at %v, want %v", s, got, find(file, want))
		}
	}
	branch := func(s string) Branch { return rendered.Branch(find(rendered, s).Start) }
	if branch("a") != (Branch{}) || branch("b") == (Branch{}) || branch("c") != (Branch{}) {
		t.Errorf("got the branches %v, %v and %v, want only the second in a conditional", branch("a"), branch("b"), branch("c"))
	}
	if got := rendered.Restore("<"+Filler+">", rendered.All()); got != "<{{ x }}>" {
		t.Errorf("Restore gives %q", got)
	}
}

func TestLiftKeepsTemplateText(t *testing.T) {
	file, rendered := rendering()
	beforeC := Span{find(rendered, "c").Start, find(rendered, "c").Start}
	for _, c := range []struct {
		name  string
		edits []Edit
		want  string
		err   error
	}{
		{"trailing insertion", []Edit{{Span: beforeC, New: "d: 4\n"}}, "d: 4\n{{ end }}\nc", nil},
		{"leading insertion", []Edit{{Span: beforeC, New: "d: 4\n", Leading: true}}, "{{ end }}\nd: 4\nc", nil},
		{"across a tag", []Edit{{Span: find(rendered, "2\nc")}}, "", errTemplate},
		{"writing a filler", []Edit{{Span: beforeC, New: Filler}}, "", errTemplate},
		{"overlap", []Edit{{Span: find(rendered, "b: ")}, {Span: find(rendered, ": 2")}}, "", errOverlap},
	} {
		edits, _, err := Edits{rendered: c.edits}.Lift()
		if got := string(Apply(file.Bytes, edits)); !errors.Is(err, c.err) || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q and the error %v, want %q in it and the error %v", c.name, got, err, c.want, c.err)
		}
	}
}

func TestLiftEncodesAPayloadOnce(t *testing.T) {
	file := &Text{Bytes: []byte("key: ABC\n")}
	payload := file.Decoded(find(file, "ABC"), []byte("abc"), bytes.ToUpper)
	first := payload.Slice(Span{0, 1})
	last := payload.Slice(Span{2, 3})
	all := Edits{first: {{Span: first.All(), New: "x"}}, last: {{Span: last.All(), New: "yz"}}}
	edits, rewrites, err := all.Lift()
	if diff := cmp.Diff([]Edit{{Span: find(file, "ABC"), New: "XBYZ"}}, edits); diff != "" || err != nil {
		t.Errorf("got the error %v, and the edits differ (-want +got):\n%s", err, diff)
	}
	if len(rewrites) != 1 || string(rewrites[0].After) != "xbyz" {
		t.Errorf("got the rewrites %v, want one to xbyz", rewrites)
	}
	file.Frozen = errUTF16
	if _, _, err := all.Lift(); !errors.Is(err, errUTF16) || !errors.Is(first.Editable(nil), errUTF16) {
		t.Errorf("got %v and %v, want the reason why the file is frozen", err, first.Editable(nil))
	}
}

func TestLiftLeavesBinaryLayersAlone(t *testing.T) {
	const packed = "\r\n\x8b\n"
	file := &Text{Bytes: []byte("key: hex\r\n")}
	binary := file.Decoded(find(file, "hex"), []byte("\x1f\r\n"), func(b []byte) []byte { return hex.AppendEncode(nil, b) })
	payload := binary.Decoded(binary.All(), []byte("a"), func([]byte) []byte { return []byte(packed) })
	edits, _, err := Edits{payload: {{Span: payload.All(), New: "b"}}}.Lift()
	if got := string(Apply(file.Bytes, edits)); got != "key: 0d0a8b0a\r\n" || err != nil {
		t.Errorf("got %q and the error %v", got, err)
	}
}

func TestDeletionTakesAnEmptiedLine(t *testing.T) {
	for data, want := range map[string]string{
		"a\n  x \nb\n": "a\nb\n",
		"a\n  x # c\n": "a\n   # c\n",
		"a\r\nx\r\nx":  "a",
		"x\r\nb\n":     "b\n",
	} {
		file := &Text{Bytes: []byte(data)}
		var deletions []Edit
		for at, c := range file.Bytes {
			if c == 'x' {
				deletions = append(deletions, Edit{Span: Span{at, at + 1}, Line: true})
			}
		}
		edits, _, err := Edits{file: deletions}.Lift()
		if got := string(Apply(file.Bytes, edits)); got != want || err != nil {
			t.Errorf("%q: got %q and the error %v, want %q", data, got, err, want)
		}
	}
}

func TestCursorMovesBetweenAnyTwoOffsets(t *testing.T) {
	const shown = "aé\r\n\n\t😀b\u2028c\nd"
	cursor := Cursor{Data: []byte(shown)}
	for from := range shown {
		for to := range shown {
			cursor.Position(from)
			lines := strings.Split(shown[:to], "\n")
			want := [2]int{len(lines), 1 + utf8.RuneCountInString(lines[len(lines)-1])}
			if line, column := cursor.Position(to); [2]int{line, column} != want {
				t.Errorf("from %d to %d: got %d:%d, want %v", from, to, line, column, want)
			}
		}
	}
}

func TestUTF16IsText(t *testing.T) {
	for _, data := range []string{"\xff\xfea\x00\x3d\xd8\x00\xde", "\xfe\xff\x00a\xd8\x3d\xde\x00"} {
		if got, mark := Decode([]byte(data)); string(got) != "a😀" || mark.Frozen() == nil || Binary([]byte(data)) {
			t.Errorf("%q: got %q, the mark %q and binary %v", data, got, mark, Binary([]byte(data)))
		}
	}
	if !Binary([]byte("a\x00")) {
		t.Error("a NUL without a byte order mark is taken for text")
	}
}

func TestGapsOfOuterTextsAreSeenFromInside(t *testing.T) {
	file := &Text{Bytes: []byte("k: |\n  a\n  b\n\nz\n")}
	outer := file.Render(file.All())
	for i, line := range []string{"k: |\n  a\n", "  b\n", "\n", "z\n"} {
		end := len(outer.Text().Bytes)
		outer.Copy(Span{end, end + len(line)})
		outer.LeaveOut(Span{}, Unseen{}, []int{4, 1, 0, 0}[i])
	}
	rendered := outer.Text()
	block := rendered.Derive(find(rendered, "  a\n  b\n"))
	block.Copy(find(rendered, "a\n"))
	block.Copy(find(rendered, "b\n"))
	inner := block.Text()
	// The second gap is left of the block's margin, and the last is past its end.
	if diff := cmp.Diff([]Gap{{Offset: 2, Column: 2}, {Offset: 4}}, inner.Gaps(inner.All()), cmpopts.IgnoreFields(Gap{}, "Source")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if got := inner.Gaps(Span{0, 1}); len(got) > 0 {
		t.Errorf("the first line has the gaps %v", got)
	}
}
