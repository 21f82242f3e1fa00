package chart

import (
	"maps"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// A keyPath leads from the top of the outermost chart's values to one of them.
type keyPath []string

// anyKey is a step of a path that is computed, or that a range takes.
const anyKey = "*"

// String returns the path as --set takes it.
func (p keyPath) String() string { return strings.Join(p, ".") }

// identity tells paths apart, even if their keys have dots.
func (p keyPath) identity() string { return strings.Join(p, "\x01") }

func (p keyPath) child(key string) keyPath { return append(slices.Clip(p), key) }

func (p keyPath) last() string {
	if len(p) == 0 {
		return ""
	}
	return p[len(p)-1]
}

// mayLeadTo reports whether other may be p, or lie under it.
func (p keyPath) mayLeadTo(other keyPath) bool {
	mayBeEqual := func(a, b string) bool { return a == b || a == anyKey || b == anyKey }
	return len(p) <= len(other) && slices.EqualFunc(p, other[:len(p)], mayBeEqual)
}

// A value is all that an expression may stand for. The zero value is a constant.
type value struct {
	paths []keyPath // the chart's values that it may be
	// fields are those of a mapping that Helm or the template has made. The items of a
	// list lie under anyKey.
	fields map[string]value
	// opaque is set if it may also be something that was not traced.
	opaque bool

	literal string  // its text, if it is a string that is written out
	output  []piece // what printing it gives, if that is known
	truth   truth
}

// A truth is how a test comes out while every class is set.
type truth int

const (
	never  truth = -1
	maybe  truth = 0
	always truth = 1
)

var opaque = value{opaque: true}

// The fields of the top-level context that hold the values, and the contexts of the subcharts.
const (
	valuesField    = "Values"
	subchartsField = "Subcharts"
)

// contextOf returns the "." with which a chart's templates start.
func contextOf(values value) value { return value{fields: map[string]value{valuesField: values}} }

func (v value) isContext() bool {
	_, hasValues := v.fields[valuesField]
	return hasValues
}

// isPlainContext reports whether v is a context with no more fields than a chart's own has.
func (v value) isPlainContext() bool {
	const ownFields = 2 // valuesField and subchartsField
	return v.isContext() && len(v.fields) <= ownFields
}

// isData reports whether v is certain to be one of the chart's values.
func (v value) isData() bool { return len(v.paths) > 0 && len(v.fields) == 0 && !v.opaque }

// isClass reports whether v is certain to be a value that names a class.
func (v value) isClass() bool {
	return v.isData() && !slices.ContainsFunc(v.paths, func(p keyPath) bool { return !k8s.MayNameClass(p.last()) })
}

// get returns a field of v.
func (v value) get(key string) value {
	got := value{opaque: v.opaque}
	for _, p := range v.paths {
		got.paths = append(got.paths, p.child(key))
	}
	for name, field := range v.fields {
		if name == key || name == anyKey || key == anyKey {
			got = either(got, field)
		}
	}
	if len(got.paths) == 0 && len(got.fields) == 0 {
		got.opaque = true
	}
	if k8s.MayNameClass(key) {
		got.truth = always
	}
	return got
}

// either returns a value that may be any of some others.
func either(values ...value) value {
	var union value
	for _, v := range values {
		union.opaque = union.opaque || v.opaque
		for _, p := range v.paths {
			if !slices.ContainsFunc(union.paths, func(known keyPath) bool { return slices.Equal(known, p) }) {
				union.paths = append(union.paths, p)
			}
		}
		for name, field := range v.fields {
			if union.fields == nil {
				union.fields = map[string]value{}
			}
			if known, ok := union.fields[name]; ok {
				field = either(known, field)
			}
			union.fields[name] = field
		}
	}
	return union
}

// size counts the paths and fields in v, and gives up once there are more than limit.
func (v value) size(limit int) int {
	size := len(v.paths)
	for _, field := range v.fields {
		if size > limit {
			break
		}
		size += 1 + field.size(limit-size-1)
	}
	return size
}

// identity is equal for two values through which a template reads the same.
func (v value) identity() string {
	var b strings.Builder
	b.WriteString(v.literal)
	for _, p := range v.paths {
		b.WriteString("\x00" + p.identity())
	}
	for _, name := range slices.Sorted(maps.Keys(v.fields)) {
		b.WriteString("\x02" + name + "\x02" + v.fields[name].identity() + "\x03")
	}
	return b.String()
}
