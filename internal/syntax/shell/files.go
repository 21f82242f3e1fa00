package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// write records that content goes to the file that a word names.
func (w *walker) write(c *chunk, file value, mode Mode, content stream) {
	paths := w.paths(file)
	if len(content) == 0 || len(paths) == 0 || strings.HasPrefix(paths[0], "/dev/") {
		return
	}
	at := text.Range{Text: c.Text, Span: c.span(file.word)}
	w.writes = append(w.writes, Write{Paths: paths, Mode: mode, At: at, Adds: content.adds(), FromProgram: content.isProgramOutput()})
	if mode == Edit {
		return
	}
	content.consume()
	for l := range content.literals() {
		if len(l.Paths) < maxPieces && !slices.Contains(l.Paths, paths[0]) {
			l.Paths = append(l.Paths, paths[0])
		}
	}
	if mode == Append {
		content = w.join(w.files[paths[0]], content)
	}
	w.files[paths[0]] = content
}

// read returns the content of the file that a word names.
func (w *walker) read(file value) stream {
	if len(file.content) > 0 && file.pipe {
		return file.content
	}
	for _, name := range w.paths(file) {
		if content, ok := w.files[name]; ok {
			return content
		}
	}
	return unknown
}

// paths returns the names that a file may have.
func (w *walker) paths(file value) (paths []string) {
	for _, name := range file.texts {
		if name == "" {
			continue
		}
		// What starts with an expansion or a tag may well be absolute.
		relative := !strings.ContainsAny(name[:1], "/~${<")
		if relative {
			name = path.Join(w.directory, name)
		}
		paths = append(paths, path.Clean(name))
	}
	return paths
}

// input returns what a redirection gives to its command, if it gives anything.
func (w *walker) input(c *chunk, r *syntax.Redirect) (in stream, ok bool) {
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		if r.Hdoc != nil {
			w.expand(c, r.Hdoc.Parts).content.consume()
		}
		return w.useHereDocument(c, r), true
	case syntax.WordHdoc:
		return w.print(c, w.word(c, r.Word)), true
	case syntax.RdrIn:
		return w.read(w.word(c, r.Word)), true
	default:
		return nil, false
	}
}

// output records where a redirection sends what its command prints, and reports whether it does.
func (w *walker) output(c *chunk, r *syntax.Redirect, out stream) bool {
	if r.N != nil && r.N.Value != "1" {
		return false
	}
	switch r.Op {
	case syntax.RdrOut, syntax.RdrClob, syntax.RdrAll:
		w.write(c, w.word(c, r.Word), Replace, out)
	case syntax.AppOut, syntax.AppAll:
		w.write(c, w.word(c, r.Word), Append, out)
	case syntax.DplOut:
	default:
		return false
	}
	return true
}
