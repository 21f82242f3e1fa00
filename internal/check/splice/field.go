package splice

import (
	"slices"
	"strings"
)

// A field is a new key, with either a value or new keys under it.
type field struct {
	name     string
	value    *value
	children []*field
	above    []string // the comment lines before it
}

// child returns the child with a name, or nil.
func (f *field) child(name string) *field {
	for _, child := range f.children {
		if child.name == name {
			return child
		}
	}
	return nil
}

// add puts a value at a path of keys under f.
func (f *field) add(path []string, v value) error {
	for _, name := range path {
		if f.value != nil {
			return errClash
		}
		child := f.child(name)
		if child == nil {
			child = &field{name: name}
			f.children = append(f.children, child)
		}
		f = child
	}
	if len(f.children) > 0 {
		return errClash
	}
	f.value = &v
	return nil
}

// A style is the way in which the entries of a mapping are written.
type style struct {
	flow     bool
	ownLines bool   // each entry starts a line, as it always does in block style
	compact  bool   // no space follows a colon or a comma
	quote    string // around keys
	margin   string // before a key that starts a line
	step     string // what a nested mapping adds to the margin
}

// nested returns the style of a mapping under one of these entries.
func (s style) nested() style {
	s.margin += s.step
	return s
}

// separator returns what stands between two entries.
func (s style) separator() string {
	switch {
	case !s.flow:
		return "\n" + s.margin
	case s.ownLines:
		return ",\n" + s.margin
	case s.compact:
		return ","
	default:
		return ", "
	}
}

// entries writes the children of a field, from the first key to the last value.
func (s style) entries(parent *field) string {
	written := make([]string, len(parent.children))
	for i, f := range parent.children {
		lines := append(slices.Clip(f.above), quoted(f.name, s.quote)+":"+s.afterColon(f))
		written[i] = strings.Join(lines, "\n"+s.margin)
	}
	return strings.Join(written, s.separator())
}

func (s style) afterColon(f *field) string {
	space := " "
	if s.compact {
		space = ""
	}
	inner := s.nested()
	switch {
	case f.value != nil && f.value.written == "" && !s.flow:
		return f.value.comment
	case f.value != nil:
		return space + f.value.written + f.value.comment
	case !s.flow:
		return "\n" + inner.margin + inner.entries(f)
	case s.ownLines:
		return space + "{\n" + inner.margin + inner.entries(f) + "\n" + s.margin + "}"
	default:
		return space + "{" + inner.entries(f) + "}"
	}
}
