package carrier

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// A wrapping is how a payload is stored and where it goes.
type wrapping struct {
	route k8s.Route
	paths []string     // of the files that it is written to
	added k8s.Addition // on its way there

	isPatch     bool
	patchTarget string

	url             bool
	quotedPrintable bool
	base64          bool
	unpadded        bool // its base64 must have no padding
	gzip            bool
	checksum        bool
}

func (w wrapping) encoded() bool { return w.url || w.base64 || w.gzip }

// siblings are the keys of one mapping, which may say how a payload in it is stored
// and where it goes. All known carriers name these things alike, so none of them
// needs code of its own.
type siblings struct {
	mapping source.Node
	hints   *hints // nil until they are needed
}

type hints struct {
	destination source.Node
	encoding    string
	isBase64    bool // as kops says it
	checksum    bool
}

// read returns what the keys say. For a list's item, s is nil and they say nothing.
func (s *siblings) read() hints {
	if s == nil {
		return hints{}
	}
	if s.hints == nil {
		s.hints = &hints{
			destination: destinationIn(s.mapping),
			encoding:    s.mapping.Get("encoding").Value() + s.mapping.Get("compression").Value(),
			isBase64:    s.mapping.Get("isBase64").True(),
			checksum:    !s.mapping.Get("verification", "hash").Empty(),
		}
	}
	return *s.hints
}

// destinationIn returns the value that names the file which a mapping describes.
func destinationIn(mapping source.Node) source.Node {
	if path := mapping.LookupFold("path").Value; path.IsScalar() {
		return path
	}
	return mapping.Get("dest")
}

// contentKeys are the keys that a sibling "encoding" speaks of.
var contentKeys = []string{"content", "contents", "inline", "source", "data"}

func isContent(key string) bool {
	return slices.ContainsFunc(contentKeys, func(name string) bool {
		return len(name) == len(key) && strings.EqualFold(name, key)
	})
}

// wrappingOf reports whether the scalar n may hold documents, and if so, how.
func (r *Reading) wrappingOf(n source.Node, above trail) (wrapping, bool) {
	own := above.up(0)
	if own.key == manifestKey && above.up(2).key == staticPodsKey { // Bottlerocket's settings, as eksctl has them
		return bottlerocketWrapping, true
	}
	w := wrapping{base64: n.Tag() == "!!binary", url: isDataURL(n.Value())}
	if isContent(own.key) {
		beside := own.beside.read()
		w.base64 = w.base64 || beside.isBase64 || strings.Contains(beside.encoding, "64")
		w.unpadded = beside.isBase64
		w.gzip = strings.Contains(beside.encoding, "gz")
	}
	mayBePatch := (isContent(own.key) || mayHoldDocuments(n)) && mayBePatchPath(above.destination().Value())
	if !w.encoded() && !mayBePatch && (!mayHoldDocuments(n) || r.lacks([]byte(n.Value()), carrying)) {
		return w, false
	}
	w.checksum = own.beside.read().checksum
	w.isPatch = own.key == "patch" || above.up(1).key == "patchesStrategicMerge"
	if own.key == "patch" {
		w.patchTarget = own.beside.mapping.Get("target", "kind").Value()
	}
	if destination := above.destination(); destination.Value() != "" {
		w.route = k8s.RouteOf(destination.Value())
		w.paths = []string{destination.Display()}
	} else if key := above.pathKey(); key != "" {
		w.route = k8s.RouteOf(key)
		w.paths = []string{key}
	} else if above.up(2).key == "inlineManifests" { // Talos applies these
		w.route = k8s.ThroughAPI
	}
	return w, true
}

// destination returns the value that names the file for the text at the trail's end.
func (t trail) destination() source.Node {
	own := t.up(0).beside.read().destination
	switch {
	case t.up(1).key == "inline" && isContent(t.up(2).key): // as in Gardener's content.inline.data
		return t.up(2).beside.read().destination
	case own.IsScalar():
		return own
	case isContent(t.up(1).key): // as in Ignition's contents.source
		return t.up(1).beside.read().destination
	case t.up(2).key == appendKey: // as in Ignition's append[].source
		return t.up(2).beside.read().destination
	default:
		return source.Node{}
	}
}

// pathKey returns the nearest key that is a path, as in a Salt state, or "".
func (t trail) pathKey() string {
	const farthest = 4 // the path, the function, an item of its arguments, and the argument
	for levels := range farthest {
		if key := t.up(levels).key; strings.HasPrefix(key, "/") {
			return key
		}
	}
	return ""
}

// carrying are the signs of a text that is worth opening.
const carrying = skim.Pod | skim.Workload | skim.Containers | skim.Class | skim.Policy | skim.Kubelet | skim.ClassName | skim.Pointer | skim.Payload

func mayHoldDocuments(scalar source.Node) bool {
	value := scalar.Value()
	structured := scalar.IsBlock() || strings.ContainsRune("{[-", rune(value[0])) || strings.Contains(value, "\n") || strings.Contains(value, "\r")
	return structured || strings.Contains(value, base64Command)
}
