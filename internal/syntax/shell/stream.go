package shell

import (
	"iter"
	"slices"
)

// A stream is the text that may pass through a pipe, or lie in a file or a variable.
type stream []piece

// A piece is a part of a stream.
type piece struct {
	literal *literal // nil for text that is not in the script
	joined  bool     // other text comes before or after it
	guessed bool     // it was given to a program that may or may not print it
}

// unknown is a stream of text that is not in the script.
var unknown = stream{{}}

// maxPieces bounds a stream that is joined to itself again and again.
const maxPieces = 256

// either returns a stream that is one of two.
func (w *walker) either(a, b stream) stream {
	pieces := slices.Clone(a)
	for _, p := range b {
		if slices.Contains(pieces, p) {
			continue
		}
		if len(pieces) < maxPieces {
			pieces = append(pieces, p)
		} else if p.literal != nil && !p.guessed {
			p.literal.Partial = true // where it goes from here is not followed
		}
	}
	w.steps += len(pieces)
	return pieces
}

// join returns the streams as one.
func (w *walker) join(streams ...stream) stream {
	streams = slices.DeleteFunc(streams, func(s stream) bool { return len(s) == 0 })
	if len(streams) == 1 {
		return streams[0]
	}
	var all stream
	for _, s := range streams {
		all = w.either(all, s.joined())
	}
	return all
}

// joined returns s as a part of some longer text.
func (s stream) joined() stream {
	pieces := slices.Clone(s)
	for i := range pieces {
		pieces[i].joined = pieces[i].literal != nil
	}
	return pieces
}

// literals yields the script's own texts in s.
func (s stream) literals() iter.Seq[*literal] {
	return func(yield func(*literal) bool) {
		for _, p := range s {
			if p.literal != nil && !yield(p.literal) {
				return
			}
		}
	}
}

// markPartial records that the texts in s are not used as they stand.
func (s stream) markPartial() {
	for l := range s.literals() {
		l.Partial = true
	}
}

// consume records that s is taken as one whole text.
func (s stream) consume() {
	for _, p := range s {
		if p.joined {
			p.literal.Partial = true
		}
	}
}

// consumePrinted records that s is the script's own output, which its caller may
// take as one whole text.
func (s stream) consumePrinted() {
	slices.DeleteFunc(slices.Clone(s), func(p piece) bool { return p.guessed }).consume()
}

// guessed returns s as the output of a program that is not known.
func (s stream) guessed() stream {
	pieces := slices.Clone(s)
	for i := range pieces {
		pieces[i].guessed = true
	}
	return pieces
}
