package chart

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// layoutLoss returns the loss of a field whose text is written, but is no field of a pod spec.
func (k *sketch) layoutLoss(f field) (Loss, bool) {
	if !f.isInBlockMapping() {
		return Loss{}, false
	}
	if k.repeatsKey(f) {
		name, _ := calleeOf(k.site.call)
		return k.atSite(RepeatedKey, name), true
	}
	var joins []Loss
	for _, check := range []func(field) (Loss, bool){k.joinAbove, k.joinAtColon, k.joinBelow} {
		if loss, found := check(f); found {
			joins = append(joins, loss)
		}
	}
	if len(joins) > 0 {
		return combined(joins), true
	}
	if loss, found := k.indentLoss(f); found {
		return loss, true
	}
	return k.shiftBelow(f)
}

// combined returns the first of some losses on one line, with the edits of them all.
func combined(losses []Loss) Loss {
	first := losses[0]
	for _, other := range losses[1:] {
		if len(first.Repair.Edits) > 0 {
			first.Repair.Edits = append(first.Repair.Edits, other.Repair.Edits...)
		}
	}
	slices.SortFunc(first.Repair.Edits, func(a, b text.Edit) int { return a.Start - b.Start })
	first.Repair.Edits = slices.Compact(first.Repair.Edits)
	return first
}

func (k *sketch) atSite(cause Cause, subject string) Loss {
	return Loss{Cause: cause, Subject: subject, At: k.siteSpan()}
}

// atMark returns a loss that ends once a trim mark is removed.
func atMark(cause Cause, mark text.Span) Loss {
	return Loss{Cause: cause, At: mark, Repair: Repair{Edits: []text.Edit{{Span: mark}}}}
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
func (k *sketch) joinAbove(f field) (Loss, bool) {
	if strings.Trim(f.before, " \t-"+someText+someValue) == "" {
		return Loss{}, false
	}
	if mark, found := k.markBeforeKey(); found {
		return atMark(TrimJoinsAbove, mark), true
	}
	// Unknown text may end with the line break and the indentation.
	isCertain := !strings.HasSuffix(strings.TrimRight(f.before, " "), someText)
	if k.site.call != nil && isCertain && k.template.file.startsLine(k.tagStart()) {
		return k.atSite(CallJoinsAbove, ""), true
	}
	return Loss{}, false
}

// tagStart returns the offset of the tag that has the site's call.
func (k *sketch) tagStart() int {
	return max(0, bytes.LastIndex(k.template.file.data[:k.site.call.Position()], []byte("{{")))
}

// joinAtColon finds a value that follows the colon without a space.
func (k *sketch) joinAtColon(f field) (Loss, bool) {
	isApart := f.after == "" || text.Space(f.after[0]) || strings.HasPrefix(f.after, someText)
	if isApart || k.site.call != nil {
		return Loss{}, false
	}
	afterColon := k.site.offset + len(keyAndColon)
	if mark, found := k.template.file.markAfter(afterColon); found {
		return atMark(TrimJoinsValue, mark), true
	}
	loss := k.atSite(NoSpace, "")
	loss.Repair = Repair{Edits: []text.Edit{{Span: text.At(afterColon), New: " "}}}
	return loss, true
}

var entryStart = pattern.Lazy(`^(- |---|[\w./-]+:(\s|$))`)

// joinBelow finds a line that is written at the end of the field's.
func (k *sketch) joinBelow(f field) (Loss, bool) {
	file := k.template.file
	value := ""
	for _, p := range k.between(f.key+len(keyAndColon), f.end) {
		value = strings.TrimLeft(value, " ")
		// A comment may follow a closing quote at once, but not a bare word.
		spoilsValue := strings.HasPrefix(p.text, "#") && strings.HasSuffix(value, someValue)
		isLine := entryStart().MatchString(p.text) || spoilsValue
		if p.isOwnText() && isLine && file.startsLine(p.offset) && !strings.HasSuffix(value, someText) {
			if mark, found := file.markBefore(p.offset); found {
				return atMark(TrimJoinsBelow, mark), true
			}
		}
		value += p.text
	}
	return Loss{}, false
}

// indentLoss finds a field on a line of its own that is indented wrongly.
func (k *sketch) indentLoss(f field) (Loss, bool) {
	if startsLine := strings.Trim(f.before, " \t-") == ""; !startsLine {
		return Loss{}, false
	}
	parent, isLost := lostUnder(f)
	_, _, movesNext := k.markBelow(f)
	var loss Loss
	switch {
	case strings.Contains(f.before, "\t"):
		loss = k.atSite(Tab, "")
	case f.breaksIndentation(), movesNext && !fits(f.own, f.lines):
		loss = k.atSite(BadIndent, strconv.Itoa(f.own.indent))
	case isLost:
		loss = k.atSite(WrongParent, parent.key)
		loss.isPlain = parent.isPlain && !k.isShifted(f) && !movesNext
	default:
		return Loss{}, false
	}
	if mark, found := k.markBeforeKey(); found && k.isShifted(f) {
		return atMark(TrimTakesIndent, mark), true
	}
	return loss, true
}

var endTag = pattern.Lazy(`^\s*\{\{-? *end +$`)

// shiftBelow finds a trim mark at the end of the field's test that moves the next field out of
// the field's mapping.
func (k *sketch) shiftBelow(f field) (Loss, bool) {
	mark, column, found := k.markBelow(f)
	if !found || f.below[0].indent == f.own.indent {
		return Loss{}, false
	}
	if column != f.own.indent && column != k.template.file.columnOf(k.siteSpan().Start) {
		return Loss{}, false
	}
	return atMark(TrimShiftsBelow, mark), true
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
