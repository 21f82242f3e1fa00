package program

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// destinationAmong returns the path that tells most of where a string goes from its sites, or "".
func (c *code) destinationAmong(sites []run) string {
	best := ""
	for _, site := range sites {
		switch path := c.destinationOf(site); {
		case k8s.RouteOf(path).Static():
			return path
		case best == "", k8s.RouteOf(path) != k8s.UnknownRoute:
			best = path
		}
	}
	return best
}

// routeOf tells from its destination, and from the code around its sites, how a string reaches a node.
func (c *code) routeOf(destination string, sites []run) k8s.Route {
	route := k8s.RouteOf(destination)
	if route.Static() {
		return route
	}
	if route == k8s.UnknownRoute && c.route.Static() {
		return c.route
	}
	applies := func() bool { return !c.mentionsStatic && appliesThroughAPI(c.Bytes) }
	if slices.ContainsFunc(sites, c.isInAppliedResource) || c.applies.Get(applies) {
		return k8s.ThroughAPI
	}
	return route
}

// isInAppliedResource reports whether a value is part of a Terraform resource that goes to an API server.
func (c *code) isInAppliedResource(value run) bool {
	i := value.first
	for range farthest {
		if c.tokens[i].parent != none {
			i = c.tokens[i].parent
		}
	}
	first := c.tokens[i].first
	return c.is(first, "resource") && c.kind(first+1) == stringToken && appliesThroughAPI(c.written(run{first + 1, first + 1}))
}

// destinationOf returns the nearest path around a value, or "": its key, an
// argument or an attribute beside it, or the file whose method it is given to.
func (c *code) destinationOf(value run) string {
	i := value.first
	for range farthest {
		t := c.tokens[i]
		if path := c.keyPath(i); path != "" {
			return path
		}
		isStatement := c.is(t.parent, "{") && !c.language.declarative && !c.is(t.first+1, ":")
		if t.parent == none || isStatement {
			break
		}
		if path := c.pathIn(t.parent); path != "" {
			return path
		}
		i = t.parent
	}
	return ""
}

// keyPath returns the path that is the key of a token's item, or "".
func (c *code) keyPath(i int) string {
	const longestKey = 8 // tokens
	first := c.tokens[i].first
	for key := first; key < min(i, first+longestKey); key++ {
		if c.kind(key) != stringToken || !c.is(key+1, ":", "=", ".") || c.isMethodCall(key+1) {
			continue
		}
		path := c.pathValue(run{key, key}, 0)
		if c.isUnderEtc(key) {
			return "/etc/" + path
		}
		return asPath(path)
	}
	return ""
}

// isUnderEtc reports whether a key is one of NixOS's environment.etc.
func (c *code) isUnderEtc(key int) bool {
	operator := key - 1
	if !c.is(operator, ".") {
		operator = c.tokens[key].parent - 1
	}
	return c.language == nix && c.is(operator-1, "etc")
}

// pathKeys are the attributes that name the file which a block describes.
var pathKeys = []string{"path", "filename", "destination", "dest", "target"}

// pathIn returns the path among the items in a bracket, or of the file whose method they go to.
func (c *code) pathIn(open int) string {
	path, known := c.pathsIn[open]
	if !known {
		path = c.findPathIn(open)
		c.pathsIn[open] = path
	}
	return path
}

func (c *code) findPathIn(open int) string {
	for _, item := range c.items(open) {
		hasKey := c.is(item.first+1, ":", "=")
		key := strings.ToLower(strings.Trim(string(c.written(run{item.first, item.first})), `"'`))
		switch {
		case hasKey && slices.Contains(pathKeys, key):
			operator := item.first + 1
			return c.pathValue(run{operator + 1, item.last}, 0) // whatever it is, no path further out counts
		case !hasKey && c.callee(open) != "":
			if path := asPath(c.pathValue(item, 0)); path != "" {
				return path
			}
		}
	}
	return c.receiverPath(open)
}

// receiverPath returns the path of the file whose method a bracket calls to write to it, or "".
func (c *code) receiverPath(open int) string {
	last := c.receiverEnd(open)
	if last == none || !strings.HasPrefix(c.callee(open), "write") {
		return ""
	}
	receiver := run{c.tokens[last].partner, last}
	if c.callee(receiver.first) != "" {
		receiver.first--
	}
	return asPath(c.pathValue(receiver, 0))
}

func asPath(value string) string {
	if !strings.ContainsAny(value, `/\`) || strings.Contains(value, "\n") {
		return ""
	}
	return value
}
