package chart

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

const lost = "so Helm fails, or writes the pod without its class"

// layoutFault returns the fault of a field whose text is written, but is no field of a pod spec.
func (k *sketch) layoutFault(f field) (Fault, bool) {
	if !f.isInBlockMapping() {
		return Fault{}, false
	}
	if k.repeatsKey(f) {
		name, _ := calleeOf(k.site.call)
		return k.brokenAtSite(fmt.Sprintf("the template %q writes the key %s a second time, %s", name, k8s.ClassKey, lost)), true
	}
	var joins []Fault
	for _, check := range []func(field) (Fault, bool){k.joinAbove, k.joinAtColon, k.joinBelow} {
		if fault, found := check(f); found {
			joins = append(joins, fault)
		}
	}
	if len(joins) > 0 {
		return combined(joins), true
	}
	if fault, found := k.indentFault(f); found {
		return fault, true
	}
	return k.shiftBelow(f)
}

// combined returns the first of some faults on one line, with the edits of them all.
func combined(faults []Fault) Fault {
	first := faults[0]
	for _, other := range faults[1:] {
		if len(first.Fix.Edits) > 0 {
			first.Fix.Edits = append(first.Fix.Edits, other.Fix.Edits...)
			first.Fix.Title = "Remove the trim marks"
		}
	}
	slices.SortFunc(first.Fix.Edits, func(a, b text.Edit) int { return a.Start - b.Start })
	first.Fix.Edits = slices.Compact(first.Fix.Edits)
	return first
}

func (k *sketch) brokenAtSite(message string) Fault {
	return Fault{Kind: BrokenTemplate, At: k.siteSpan(), Message: message}
}

func trimFault(mark text.Span, does string) Fault {
	return Fault{
		Kind:    BrokenTemplate,
		At:      mark,
		Message: fmt.Sprintf("this trim mark %s, %s", does, lost),
		Fix:     Fix{Title: "Remove the trim mark", Edits: []text.Edit{{Span: mark}}},
	}
}

// repeatsKey reports whether a helper writes the whole field where only its value is wanted.
func (k *sketch) repeatsKey(f field) bool {
	if k.site.call == nil {
		return false
	}
	if strings.Contains(f.before, keyAndColon) {
		return true
	}
	if len(f.lines) == 0 {
		return false
	}
	above := f.lines[len(f.lines)-1]
	return above.content == keyAndColon && above.column != f.own.column
}

// markBeforeKey returns the trim mark that takes the indentation of the site's key.
func (k *sketch) markBeforeKey() (text.Span, bool) {
	if k.site.call != nil {
		return text.Span{}, false
	}
	file := k.template.file
	mark, found := file.markBefore(k.site.offset)
	return mark, found && file.startsLine(k.site.offset)
}

// joinAbove finds a key that is written at the end of the line above.
func (k *sketch) joinAbove(f field) (Fault, bool) {
	if strings.Trim(f.before, " \t-"+someText+someValue) == "" {
		return Fault{}, false
	}
	does := "joins " + k8s.ClassKey + " to the line above"
	if mark, found := k.markBeforeKey(); found {
		return trimFault(mark, does), true
	}
	// Unknown text may end with the line break and the indentation.
	isCertain := !strings.HasSuffix(strings.TrimRight(f.before, " "), someText)
	if k.site.call != nil && isCertain && k.template.file.startsLine(k.tagStart()) {
		return k.brokenAtSite(fmt.Sprintf("this call %s, %s", does, lost)), true
	}
	return Fault{}, false
}

// tagStart returns the offset of the tag that has the site's call.
func (k *sketch) tagStart() int {
	return max(0, bytes.LastIndex(k.template.file.data[:k.site.call.Position()], []byte("{{")))
}

// joinAtColon finds a value that follows the colon without a space.
func (k *sketch) joinAtColon(f field) (Fault, bool) {
	isApart := f.after == "" || text.Space(f.after[0]) || strings.HasPrefix(f.after, someText)
	if isApart || k.site.call != nil {
		return Fault{}, false
	}
	afterColon := k.site.offset + len(keyAndColon)
	if mark, found := k.template.file.markAfter(afterColon); found {
		return trimFault(mark, "joins "+k8s.ClassKey+" and its value into one word"), true
	}
	fault := k.brokenAtSite(fmt.Sprintf("no space follows the colon of %s, %s", k8s.ClassKey, lost))
	fault.Fix = Fix{Title: "Add a space", Edits: []text.Edit{{Span: text.At(afterColon), New: " "}}}
	return fault, true
}

var entryStart = pattern.Lazy(`^(- |---|[\w./-]+:(\s|$))`)

// joinBelow finds a line that is written at the end of the field's.
func (k *sketch) joinBelow(f field) (Fault, bool) {
	file := k.template.file
	value := ""
	for _, p := range k.between(f.key+len(keyAndColon), f.end) {
		value = strings.TrimLeft(value, " ")
		// A comment may follow a closing quote at once, but not a bare word.
		spoilsValue := strings.HasPrefix(p.text, "#") && strings.HasSuffix(value, someValue)
		isLine := entryStart().MatchString(p.text) || spoilsValue
		if p.isOwnText() && isLine && file.startsLine(p.offset) && !strings.HasSuffix(value, someText) {
			if mark, found := file.markBefore(p.offset); found {
				return trimFault(mark, "joins the line below to "+k8s.ClassKey), true
			}
		}
		value += p.text
	}
	return Fault{}, false
}

// indentFault finds a field on a line of its own that is indented wrongly.
func (k *sketch) indentFault(f field) (Fault, bool) {
	const unparsable = "so Helm cannot parse the manifest"
	if startsLine := strings.Trim(f.before, " \t-") == ""; !startsLine {
		return Fault{}, false
	}
	parent, isLost := lostUnder(f)
	_, _, movesNext := k.markBelow(f)
	var fault Fault
	switch {
	case strings.Contains(f.before, "\t"):
		fault = k.brokenAtSite(fmt.Sprintf("%s is indented with a tab, %s", k8s.ClassKey, unparsable))
	case f.breaksIndentation(), movesNext && !fits(f.own, f.lines):
		problem := fmt.Sprintf("is indented by %d, which does not fit the lines around it", f.own.indent)
		fault = k.brokenAtSite(fmt.Sprintf("%s %s, %s", k8s.ClassKey, problem, unparsable))
	case isLost:
		fault = k.brokenAtSite(parent.message())
		fault.isPlain = parent.isPlain && !k.isShifted(f) && !movesNext
	default:
		return Fault{}, false
	}
	if mark, found := k.markBeforeKey(); found && k.isShifted(f) {
		return trimFault(mark, "takes the indentation of "+k8s.ClassKey), true
	}
	return fault, true
}

var endTag = pattern.Lazy(`^\s*\{\{-? *end +$`)

// shiftBelow finds a trim mark at the end of the field's test that moves the next field out of
// the field's mapping.
func (k *sketch) shiftBelow(f field) (Fault, bool) {
	mark, column, found := k.markBelow(f)
	if !found || f.below[0].indent == f.own.indent {
		return Fault{}, false
	}
	if column != f.own.indent && column != k.template.file.columnOf(k.siteSpan().Start) {
		return Fault{}, false
	}
	return trimFault(mark, "takes the indentation of the line below "+k8s.ClassKey), true
}

// markBelow returns a trim mark at the end of the field's test that changes the indentation of
// the next field, and the column in which the template shows that.
func (k *sketch) markBelow(f field) (mark text.Span, column int, found bool) {
	if len(f.below) == 0 {
		return text.Span{}, 0, false
	}
	file := k.template.file
	pieces := k.between(f.end, math.MaxInt)
	next := pieces[slices.IndexFunc(pieces, func(p piece) bool { return !text.Blank([]byte(p.text)) })]
	if !next.isOwnText() || !entryStart().MatchString(next.text) {
		return text.Span{}, 0, false
	}
	mark, found = file.markBefore(next.offset)
	afterField := text.NextLine(file.data, k.siteSpan().Start)
	endsTest := found && mark.Start >= afterField && endTag().Match(file.data[afterField:mark.Start])
	column = file.columnOf(next.offset)
	return mark, column, endsTest && column != f.below[0].indent
}

// isShifted reports whether the key is written in another column than the template shows.
func (k *sketch) isShifted(f field) bool {
	return k.site.call != nil || f.own.column != k.template.file.columnOf(k.site.offset)
}
