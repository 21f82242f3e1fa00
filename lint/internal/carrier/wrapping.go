package carrier

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/skim"
	"github.com/prioritylint/prioritylint/lint/internal/source"
)

// A wrapping is how a payload is stored and where it goes.
type wrapping struct {
	route        k8s.Route
	base64, gzip bool
	url          bool
	checksum     bool
}

// hints are what the keys of one mapping say about a payload in it. All known
// carriers name these things alike, so none of them needs code of its own.
type hints struct {
	mapping source.Node

	loaded      bool
	destination source.Node
	encoding    string
	checksum    bool
}

func (h *hints) load() hints {
	if h == nil {
		return hints{}
	}
	if m := h.mapping; !h.loaded {
		h.loaded, h.checksum = true, !m.Get("verification", "hash").Empty()
		if h.destination = m.LookupFold("path").Value; !h.destination.IsScalar() {
			h.destination = m.Get("dest")
		}
		if h.encoding = m.Get("encoding").Value() + m.Get("compression").Value(); m.Get("isBase64").True() {
			h.encoding = "base64"
		}
	}
	return *h
}

// isContent reports whether a key is one that a sibling "encoding" speaks of.
func isContent(key string) bool {
	return slices.ContainsFunc([]string{"content", "contents", "inline", "source", "data"}, func(name string) bool {
		return len(name) == len(key) && strings.EqualFold(name, key)
	})
}

// wrappingOf reports whether the scalar n may hold documents, and if so, how.
func wrappingOf(n source.Node, trail []step) (wrapping, bool) {
	up := func(levels int) step {
		if levels >= len(trail) {
			return step{}
		}
		return trail[len(trail)-1-levels]
	}
	own, outer := up(0), up(1)
	if own.key == "manifest" && up(2).key == "static-pods" { // Bottlerocket's settings, as eksctl has them
		return wrapping{route: k8s.DeclaredStatic, base64: true}, true
	}
	w := wrapping{base64: n.Tag() == "!!binary", url: strings.HasPrefix(n.Value(), "data:") && dataURL.MatchString(n.Value())}
	if isContent(own.key) {
		encoding := own.beside.load().encoding
		w.base64, w.gzip = w.base64 || strings.Contains(encoding, "64"), strings.Contains(encoding, "gz")
	}
	if !w.base64 && !w.gzip && !w.url && !mayHoldDocuments(n.Value()) {
		return w, false
	}
	beside := own.beside.load()
	if !beside.destination.IsScalar() && isContent(outer.key) { // as in Ignition's contents.source
		beside.destination = outer.beside.load().destination
	}
	destination := beside.destination.Value()
	for levels := 0; destination == "" && levels < 4; levels++ {
		if key := up(levels).key; strings.HasPrefix(key, "/") { // as in a Salt state
			destination = key
		}
	}
	w.route, w.checksum = k8s.RouteOf(destination), beside.checksum
	return w, true
}

// carrying are the signs of a text that is worth opening.
const carrying = skim.Pod | skim.Workload | skim.Class | skim.Policy | skim.Payload

func mayHoldDocuments(value string) bool {
	return (value[0] == '{' || strings.Contains(value, "\n")) && skim.Scan([]byte(value)).Any(carrying)
}
