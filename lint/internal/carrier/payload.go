package carrier

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/skim"
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A step is one entry on the way down to a value. For a list's item it is zero.
type step struct {
	key    string
	beside *hints
}

// search looks for payloads under n, to which trail leads.
func (r *Reading) search(n source.Node, trail []step, origin Origin) {
	switch {
	case n.IsScalar():
		if len(n.Value()) >= shortest {
			r.open(n, trail, origin)
		}
	case n.IsAlias():
	case n.IsList():
		for _, item := range n.Items() {
			r.search(item, append(trail, step{}), origin)
		}
	case n.IsMapping() && !k8s.Describes(n.Get("apiVersion").Value()):
		beside := &hints{mapping: n}
		for _, e := range n.Written() {
			// kubectl's copy of an object would repeat each of its findings.
			if e.Name() != "kubectl.kubernetes.io/last-applied-configuration" {
				r.search(e.Value, append(trail, step{e.Name(), beside}), origin)
			}
		}
	}
}

// shortest is the length below which a string is not taken for a payload.
const shortest = 8

var errChecksum = errors.New("the payload is under a checksum, which the change would break")

// open reads the documents in the scalar n, if it has any.
func (r *Reading) open(n source.Node, trail []step, origin Origin) {
	w, carries := wrappingOf(n, trail)
	if route, opened := r.opened[n.Target()]; !carries || opened && (route == w.route || route.Static()) {
		return
	}
	if r.opened == nil {
		r.opened = map[source.Node]k8s.Route{}
	}
	r.opened[n.Target()] = w.route
	t := n.Content()
	if w.checksum {
		t.Frozen = errChecksum
	}
	r.unwrap(t, w, origin)
}

// These bound what the payloads of one unit may grow to between them: all of them,
// which takes time, and those that have to be read, which takes memory.
const maxDecoded, maxHeld = 256 << 20, 32 << 20

var (
	errDecodedSize = &source.LimitError{Limit: "256 MiB of decoded payloads in a document"}
	errHeldSize    = &source.LimitError{Limit: "32 MiB of decoded manifests in a document"}
)

// unwrap decodes a payload and reads it.
func (r *Reading) unwrap(t *text.Text, w wrapping, origin Origin) {
	switch {
	case r.held > maxHeld:
		r.Limit = cmp.Or(r.Limit, error(errHeldSize))
		return
	case r.decoded > maxDecoded:
		r.Limit = cmp.Or(r.Limit, error(errDecodedSize))
		return
	}
	decoded, err := decode(t, w)
	if decoded != nil {
		r.decoded += len(decoded.Bytes)
	}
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
	case !text.Binary(decoded.Bytes) && skim.Scan(decoded.Bytes) != 0:
		if decoded.Encoded() {
			r.held += len(decoded.Bytes)
		}
		r.embedded(decoded, origin, w.route)
	}
}
