package chart

import (
	"slices"
	"text/template/parse"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A misread is an operand that takes a field which its dot cannot have, so that Helm stops.
type misread struct {
	operand parse.Node
	call    parse.Node // through which it was reached, or nil
	// aboutClass is set if it names a class, or is reached only once a class is set.
	aboutClass bool
	cause      cause
}

type cause int

const (
	reboundDot       cause = iota // .Values inside a with or a range
	fieldOfClass                  // .priorityClassName where the dot is the class itself
	misspelledValues              // .values or .Value
)

// node returns what stands for m in the template that is being checked.
func (m misread) node() parse.Node {
	if m.call != nil {
		return m.call
	}
	return m.operand
}

// contextFields are the fields that only the top-level context has.
var contextFields = []string{valuesField, "Release", "Chart", "Capabilities", "Template", "Files"}

func (k *sketch) selects(from value, keys []string, operand parse.Node) {
	if operand.Type() != parse.NodeField && operand.Type() != parse.NodeVariable {
		return
	}
	m := misread{operand: operand, call: k.outerCall}
	isChain := len(keys) > 1
	isSlip := slices.Contains([]string{"values", "Value", "value"}, keys[0])
	hasOnlyValues := from.isContext() && !from.opaque && len(from.fields) == 1
	isFromClass := operand.Type() == parse.NodeField && from.isClass() && hasClassSuffix(from.paths[0].last())
	switch {
	case isChain && from.isData() && slices.Contains(contextFields, keys[0]):
		m.cause = reboundDot
	case isChain && isSlip && hasOnlyValues:
		m.cause = misspelledValues
	case isFromClass && hasClassSuffix(keys[0]):
		m.cause = fieldOfClass
	default:
		return
	}
	m.aboutClass = from.isClass() || slices.ContainsFunc(keys, k8s.MayNameClass)
	if !slices.Contains(k.misreads, m) {
		k.misreads = append(k.misreads, m)
	}
}

// extendsDot matches a template that may add the context's fields to a value.
var extendsDot = pattern.Lazy(`"[Vv]alues?"|[mM]erge\w* +[.$]\w* `)

// misreadLoss returns the loss of a field whose value or test makes Helm stop.
func (k *sketch) misreadLoss(field) (Loss, bool) {
	misreads := slices.DeleteFunc(slices.Clone(k.misreads), func(m misread) bool { return !k.bearsOnSite(m) })
	f := k.template.file
	if len(misreads) == 0 || extendsDot().Match(f.data) {
		return Loss{}, false
	}
	first := misreads[0]
	loss := Loss{Cause: ReboundDot, Subject: first.operand.String(), Repair: f.readFromTop(misreads)}
	if first.cause == misspelledValues {
		loss.Cause = MisspelledValues
	}
	loss.At, _ = f.spanOf(first.node())
	return loss, true
}

// readFromTop returns the fix that puts "$" before each operand, if that mends them all.
func (f *file) readFromTop(misreads []misread) Repair {
	var edits []text.Edit
	for _, m := range misreads {
		isOwnField := m.call == nil && m.operand.Type() == parse.NodeField
		if !isOwnField || m.cause != reboundDot {
			return Repair{}
		}
		span, exact := f.spanOf(m.operand)
		if !exact {
			return Repair{}
		}
		edits = append(edits, text.Edit{Span: text.At(span.Start), New: "$"})
	}
	slices.SortFunc(edits, func(a, b text.Edit) int { return a.Start - b.Start })
	return Repair{Edits: edits, New: "$" + misreads[0].operand.String()}
}

// bearsOnSite reports whether a misread lies on the site's line, or is about a class and lies
// in a test that leads there.
func (k *sketch) bearsOnSite(m misread) bool {
	data := k.template.file.data
	at := m.node()
	site := k.siteSpan().Start
	isOnLine := text.LineStart(data, site) <= int(at.Position()) && int(at.Position()) < text.NextLine(data, site)
	if isOnLine {
		return m.call == nil || m.aboutClass
	}
	return m.aboutClass && slices.ContainsFunc(k.site.turns, func(t turn) bool {
		return slices.Contains(slices.Collect(descendants(t.branch.Pipe)), at)
	})
}
