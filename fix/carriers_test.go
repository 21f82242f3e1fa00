package fix_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"
)

// A carrier puts a text into another file, with the standard encoders.
type carrier struct {
	name string
	// opaque is set if the text keeps line ends and a BOM of its own.
	opaque bool
	wrap   func(text string) string
}

// drawCarrier returns a carrier that can hold the text.
func drawCarrier(t *rapid.T, text string, level int) carrier {
	margin := strings.Repeat(" ", rapid.IntRange(3, 7).Draw(t, "margin"))
	width := pick(t, "width", 76, 64, 20)
	packed := packer(pick(t, "compression", gzip.DefaultCompression, gzip.BestSpeed, gzip.BestCompression))
	word := fmt.Sprint("END", level)
	file := func(entries string) string { return "write_files:\n- " + entries + "  path: /opt/file\n" }
	carriers := []carrier{
		{"literal", false, func(s string) string { return file("content: |\n" + indented(s, margin)) }},
		{"here-document", false, func(s string) string { return "#!/bin/sh\ncat >pod <<'" + word + "'\n" + s + word + "\necho done\n" }},
		{"double-quoted", true, func(s string) string { return file("content: " + strconv.Quote(s) + "\n") }},
		{"base64", true, func(s string) string { return file("encoding: b64\n  content: " + encoded(s) + "\n") }},
		{"wrapped base64", true, func(s string) string {
			return file("content: !!binary |\n" + indented(wrapped(encoded(s), width), margin))
		}},
		{"folded base64", true, func(s string) string {
			return file("isBase64: true\n  content: >-\n" + indented(wrapped(strings.TrimRight(encoded(s), "="), width), margin))
		}},
		{"gzip", true, func(s string) string { return file("encoding: gzip+base64\n  content: '" + encoded(packed(s)) + "'\n") }},
		{"data URL", true, func(s string) string {
			return `{"contents": {"source": "data:,` + strings.ReplaceAll(url.QueryEscape(s), "+", "%20") + "\"}}\n"
		}},
		{"gzip in a data URL", true, func(s string) string {
			return file("contents:\n    compression: gzip\n    source: data:;base64," + encoded(packed(s)) + "\n")
		}},
	}
	if level == 0 {
		carriers = append(carriers,
			carrier{"Talos", false, func(s string) string { return "machine:\n  pods:\n    - " + indented(s, "      ")[6:] }},
			carrier{"TOML", true, func(s string) string {
				return "[settings.kubernetes.static-pods.etcd]\nmanifest = \"" + encoded(s) + "\"\nenabled = true\n"
			}})
	}
	if !topLevelField.MatchString(text) { // the blank line that follows it would stay
		carriers = append(carriers, carrier{"folded", false, func(s string) string {
			return "data:\n  pod: >-\n" + indented(unfolded(s), margin)
		}})
	}
	if !strings.Contains(text, "\n\t") { // the shell would strip the text's own tabs too
		carriers = append(carriers, carrier{"here-document with tabs", false, func(s string) string {
			return "#!/bin/sh\n\tcat >pod <<-" + word + "\n" + indented(s, "\t") + "\t" + word + "\n"
		}})
	}
	if text[0] == '{' && strings.Count(text, "\n") == 1 {
		carriers = append(carriers, carrier{"single-quoted", false, func(s string) string {
			return file("content: '" + strings.ReplaceAll(strings.TrimSpace(s), "'", "''") + "'\n")
		}})
	}
	c := pick(t, "carrier", carriers...)
	t.Log("carrier:", c.name)
	return c
}

var topLevelField = regexp.MustCompile(`(?m)^["']?priority`)

// drawEncoding returns a way to save a text.
func drawEncoding(t *rapid.T, bom bool) func(string) string {
	lineEnd := pick(t, "line end", "\n", "\r\n")
	trim := pick(t, "final line end", "", "\n")
	mark := ""
	if bom {
		mark = pick(t, "BOM", "", "\uFEFF")
	}
	return func(s string) string { return mark + strings.ReplaceAll(strings.TrimSuffix(s, trim), "\n", lineEnd) }
}

func indented(s, margin string) string {
	return margin + strings.ReplaceAll(strings.TrimSuffix(s, "\n"), "\n", "\n"+margin) + "\n"
}

// unfolded doubles the line breaks that a folded scalar would turn into spaces. JSON
// does not mind them.
func unfolded(s string) string {
	if s[0] == '{' {
		return s
	}
	lines := strings.SplitAfter(s, "\n")
	folds := func(line string) bool { return line != "" && strings.TrimLeft(line, " \t\n") == line }
	for i := range lines[1:] {
		if folds(lines[i]) && folds(lines[i+1]) {
			lines[i] += "\n"
		}
	}
	return strings.Join(lines, "")
}

func encoded(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }

func wrapped(s string, width int) string {
	return string(bytes.Join(slices.Collect(slices.Chunk([]byte(s), width)), []byte("\n")))
}

func packer(level int) func(string) string {
	return func(s string) string {
		// Neither a valid level nor a buffer gives an error.
		var out bytes.Buffer
		w, _ := gzip.NewWriterLevel(&out, level)
		w.Name = "pod.yaml"
		_, _ = w.Write([]byte(s))
		_ = w.Close()
		return out.String()
	}
}
