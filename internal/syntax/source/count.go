package source

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// hasMoreNodes reports whether the YAML in data has more than limit nodes. kyaml
// cannot be stopped part of the way, so they are counted before it starts.
func hasMoreNodes(data []byte, limit int) bool {
	const mostPerByte = 3 // as in "?", which is a mapping, a key and a value
	return mostPerByte*len(data) > limit && countNodes(data) > limit
}

// outweighs reports whether d takes the memory of more than limit nodes. Each key
// of a wide mapping counts twice, since it is indexed and listed too.
func (d *Document) outweighs(limit int) bool {
	weight := d.nodes
	if 2*weight <= limit || d.root == nil {
		return false
	}
	visit(d.root, func(y *yaml.Node) bool {
		if y.Kind == yaml.MappingNode && len(y.Content) > wide {
			weight += len(y.Content) / 2
		}
		return true
	})
	return weight > limit
}

// A counter tells the number of nodes from the indicators between them: each
// item of a list is one, and each entry of a mapping is two. It passes over
// scalars, whose punctuation makes no nodes.
type counter struct {
	data  []byte
	at    int
	nodes int

	lineStart int
	start     int    // the column at which the node at hand starts, or -1 before it does
	parent    int    // the column of the last key or dash, or -1 before the first
	open      []byte // the brackets that are open
}

// countNodes returns the number of nodes in a YAML document, or somewhat more.
// Comments count too, by the memory that they take.
func countNodes(data []byte) int {
	first := text.AfterBOM(data)
	c := counter{data: data, at: first, nodes: 1, lineStart: first, start: -1, parent: -1}
	for c.at < len(data) {
		c.token()
	}
	return c.nodes
}

// token moves past one token, or past some white space.
func (c *counter) token() {
	rest := c.data[c.at:]
	column := c.at - c.lineStart
	switch first := rest[0]; {
	case first == ' ' || first == '\t':
		c.at++
	case first == '#':
		c.comment()
	case breakLength(rest) > 0, first == '%' && column == 0:
		c.nextLine()
	case column == 0 && isMarker(rest):
		c.at += len("---")
	case c.isIndicator():
		c.indicator(column)
	default:
		if c.start < 0 {
			c.start = column
		}
		c.content()
	}
}

// comment moves past a run of comments, of which kyaml keeps one large record.
func (c *counter) comment() {
	const weight = 3
	c.nodes += weight
	next := nextToken(c.data, c.at)
	c.nextLine()
	for c.at < next {
		if _, following := lineEnd(c.data, c.at); following > next {
			return
		}
		c.nextLine()
	}
}

func (c *counter) nextLine() {
	_, c.at = lineEnd(c.data, c.at)
	c.lineStart = c.at
	c.start = -1
}

// isIndicator reports whether the byte at hand introduces an item, a key or a value.
func (c *counter) isIndicator() bool {
	switch c.data[c.at] {
	case '-':
		return c.blankAt(c.at + 1)
	case '?', ':':
		return c.inFlow() || c.blankAt(c.at+1)
	case ',':
		return c.inFlow()
	default:
		return false
	}
}

func (c *counter) indicator(column int) {
	indicator := c.data[c.at]
	c.at++
	if c.inFlow() {
		inList := c.open[len(c.open)-1] == '['
		if indicator == ',' {
			c.member()
		} else if inList {
			c.nodes += 2 // the item is a mapping of one entry
		}
		return
	}
	c.nodes++
	if indicator != '-' {
		c.nodes++
	}
	c.parent = column
	if c.start >= 0 {
		c.parent = c.start
	}
	c.start = -1
}

// member counts the next member of the innermost flow collection.
func (c *counter) member() {
	c.nodes++
	if c.open[len(c.open)-1] == '{' {
		c.nodes++
	}
}

// content moves past a bracket, a scalar, an alias, an anchor or a tag.
func (c *counter) content() {
	switch first := c.data[c.at]; first {
	case '[', '{':
		c.open = append(c.open, first)
		c.member()
		c.at++
	case ']', '}':
		c.open = c.open[:max(0, len(c.open)-1)]
		c.at++
	case '"', '\'':
		c.at = text.QuoteEnd(c.data, c.at)
	case '&', '!':
		c.at += len(property().Find(c.data[c.at:]))
	case '*':
		c.at += len(aliasName().Find(c.data[c.at:]))
	case '|', '>':
		c.nestedLines()
	default:
		c.plain()
	}
}

var aliasName = pattern.Lazy(`^\*[\w-]*`)

// plain moves past a scalar that has no quotes.
func (c *counter) plain() {
	for c.at++; c.at < len(c.data); c.at++ {
		switch next := c.data[c.at]; {
		case next == ':' && c.blankAt(c.at+1):
			return
		case next == '#' && c.afterBlank():
			return
		case c.inFlow() && strings.IndexByte(",?[]{}", next) >= 0:
			return
		case !c.inFlow() && breakLength(c.data[c.at:]) > 0:
			c.nestedLines()
			return
		}
	}
}

// nestedLines moves past this line and those that continue its scalar.
func (c *counter) nestedLines() {
	for c.nextLine(); c.at < len(c.data); c.nextLine() {
		indent := text.Indent(c.data[c.at:])
		content := bytes.TrimLeft(c.data[c.at:], " \t")
		if indent <= c.parent && breakLength(content) == 0 {
			return
		}
	}
}

func (c *counter) inFlow() bool { return len(c.open) > 0 }

// blankAt reports whether white space, a line break or the end of data is at offset.
func (c *counter) blankAt(offset int) bool {
	return offset == len(c.data) || text.Space(c.data[offset]) || breakLength(c.data[offset:]) > 0
}

// afterBlank reports whether white space or a line break ends at the byte at hand.
func (c *counter) afterBlank() bool {
	_, size := utf8.DecodeLastRune(c.data[:c.at])
	return c.blankAt(c.at - size)
}
