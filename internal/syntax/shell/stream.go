package shell

import (
	"iter"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// A stream is the text that may pass through a pipe, or lie in a file or a variable.
type stream []piece

// A piece is a part of a stream.
type piece struct {
	literal *literal // nil for text that is not in the script
	guessed bool     // it is what a program prints that is not known, or was given to one

	// These say what it does to a pod before it; see [k8s.AdditionOf].
	adds      k8s.Addition
	separates bool

	preceded bool         // other text comes before it
	added    k8s.Addition // by the text after it
	closed   bool         // another document follows it
}

// unknown is a stream of text that is not in the script.
var unknown = stream{{adds: k8s.AddsText}}

// pieceOf returns the piece for some text, which may be that of a literal.
func pieceOf(l *literal, data []byte) piece {
	p := piece{literal: l}
	p.adds, p.separates = k8s.AdditionOf(data)
	return p
}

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
			p.literal.add(k8s.AddsText) // where it goes from here is not followed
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
	var after k8s.Addition
	var closes bool
	for i, s := range slices.Backward(streams) {
		streams[i] = s.between(i > 0, after, closes)
		if s.startsDocument() {
			after = k8s.AddsNothing
			closes = true
		} else {
			after = max(after, s.adds())
		}
	}
	var all stream
	for _, s := range streams {
		all = w.either(all, s)
	}
	return all
}

// between returns s as a part of some longer text, given what follows it up to the next document.
func (s stream) between(preceded bool, after k8s.Addition, closes bool) stream {
	pieces := slices.Clone(s)
	for i := range pieces {
		p := &pieces[i]
		p.preceded = p.preceded || preceded
		if p.literal != nil && !p.closed {
			p.added = max(p.added, after)
			p.closed = closes
		}
	}
	return pieces
}

func (s stream) startsDocument() bool {
	return slices.ContainsFunc(s, func(p piece) bool { return p.separates && !p.preceded })
}

// adds returns what s does to a pod that it follows.
func (s stream) adds() (most k8s.Addition) {
	if s.startsDocument() {
		return k8s.AddsNothing
	}
	for _, p := range s {
		most = max(most, p.adds)
	}
	return most
}

// isProgramOutput reports whether s has what an unknown program prints, and no manifest of the script's.
func (s stream) isProgramOutput() bool {
	isOwn := func(p piece) bool { return p.literal != nil && (p.literal.hereDocument || p.literal.Base64) }
	return !slices.ContainsFunc(s, isOwn) && slices.ContainsFunc(s, func(p piece) bool { return p.guessed })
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

// consume records that s is taken as one whole text.
func (s stream) consume() {
	for _, p := range s {
		if p.literal != nil {
			p.literal.add(p.added)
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
