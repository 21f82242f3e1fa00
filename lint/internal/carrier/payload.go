package carrier

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/skim"
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// describing are the API groups whose objects describe pods and hold none.
var describing = []string{"apiextensions.k8s.io", "kyverno.io", "gatekeeper.sh", "admissionregistration.k8s.io", "kubewarden.io"}

// Describes reports whether a mapping is a schema or a policy. What looks like a
// pod spec in one is a pattern.
func Describes(n source.Node) bool {
	group, _, _ := strings.Cut(n.Get("apiVersion").Value(), "/")
	return group != "" && slices.ContainsFunc(describing, func(g string) bool { return strings.HasSuffix(group, g) })
}

// search looks for payloads under n, to which the entries in trail lead.
func (r *Reading) search(n source.Node, trail []source.Entry, origin Origin) {
	switch {
	case n.IsScalar():
		if len(n.Value()) >= shortest {
			r.open(n, trail, origin)
		}
	case n.IsAlias():
	case n.IsList():
		for _, item := range n.Items() {
			r.search(item, append(trail, source.Entry{}), origin)
		}
	case n.IsMapping() && !Describes(n):
		for _, e := range n.Written() {
			// kubectl's copy of an object would repeat each of its findings.
			if e.Name() != "kubectl.kubernetes.io/last-applied-configuration" {
				r.search(e.Value, append(trail, e), origin)
			}
		}
	}
}

// shortest is the length below which a string is not taken for a payload.
const shortest = 8

// A wrapping is how a payload is stored and where it goes.
type wrapping struct {
	route        Route
	base64, gzip bool
	url          bool
	checksum     bool
}

func (w wrapping) encoded() bool { return w.base64 || w.gzip || w.url }

var (
	contentKeys     = []string{"content", "contents", "inline", "source", "data"}
	destinationKeys = []string{"path", "dest"}
)

// wrappingOf reads the keys beside the scalar n, and beside the mapping that
// holds it. All known carriers name these things alike.
func wrappingOf(n source.Node, trail []source.Entry) wrapping {
	w := wrapping{base64: n.Tag() == "!!binary", url: strings.HasPrefix(n.Value(), "data:") && isDataURL(n.Value())}
	up := func(levels int) source.Entry {
		if levels >= len(trail) {
			return source.Entry{}
		}
		return trail[len(trail)-1-levels]
	}
	own := up(0)
	if own.Name() == "manifest" && up(2).Name() == "static-pods" {
		return wrapping{route: Declared, base64: true}
	}
	if isContent(own) {
		encoding := own.In.Get("encoding").Value() + own.In.Get("compression").Value()
		w.base64 = w.base64 || strings.Contains(encoding, "64") || own.In.Get("isBase64").True()
		w.gzip = strings.Contains(encoding, "gz")
	} else if !w.encoded() && !mayHoldDocuments(n.Value()) {
		return w
	}
	w.checksum = !own.In.Get("verification", "hash").Empty()
	for _, e := range []source.Entry{own, up(1)} {
		for _, key := range destinationKeys {
			if destination := e.In.LookupFold(key).Value; destination.IsScalar() && (e == own || isContent(e)) {
				w.route = RouteOf(destination.Value())
				return w
			}
		}
	}
	return w
}

func isContent(e source.Entry) bool {
	return slices.ContainsFunc(contentKeys, func(key string) bool { return strings.EqualFold(key, e.Name()) })
}

// carrying are the signs of a text that is worth opening.
const carrying = skim.Pod | skim.Workload | skim.Class | skim.Policy | skim.Payload

func mayHoldDocuments(value string) bool {
	return (value[0] == '{' || strings.Contains(value, "\n")) && skim.Scan([]byte(value)).Any(carrying)
}

var errChecksum = errors.New("the payload is under a checksum, which the change would break")

// open reads the documents in the scalar n, if it has any.
func (r *Reading) open(n source.Node, trail []source.Entry, origin Origin) {
	w := wrappingOf(n, trail)
	if route, opened := r.opened[n.Target()]; opened && (route == w.route || route.Static()) || !w.encoded() && !mayHoldDocuments(n.Value()) {
		return
	}
	if r.opened == nil {
		r.opened = map[source.Node]Route{}
	}
	r.opened[n.Target()] = w.route
	t := n.Content()
	if w.checksum {
		t.Frozen = errChecksum
	}
	r.unwrap(t, w, origin)
}

// unwrap decodes a payload and reads it.
func (r *Reading) unwrap(t *text.Text, w wrapping, origin Origin) {
	decoded, err := decode(t, w)
	_, tooLarge := errors.AsType[*source.LimitError](err)
	switch {
	case tooLarge && w.route.Static():
		r.Limit = err
	case tooLarge:
		if !text.Binary(decoded.Bytes) {
			r.limit(decoded, err)
		}
	case err != nil:
		// A payload that a template fills in is not in this file at all.
		if w.route.Static() && !bytes.Contains(t.Bytes, []byte(text.Filler)) {
			r.Faults = append(r.Faults, Fault{Text: t, Reason: fmt.Sprintf("the payload cannot be decoded: %v", err), Static: true})
		}
	case !text.Binary(decoded.Bytes):
		r.embedded(decoded, origin, w.route)
	}
}
