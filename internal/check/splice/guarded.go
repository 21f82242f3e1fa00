package splice

import (
	"bytes"
	"errors"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/template"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A guardedMove takes a field to another mapping together with the conditional around it. It
// edits the template itself, where any other change edits one of its renderings.
type guardedMove struct {
	template *text.Text
	block    text.Span // the conditional, in the template
	name     string    // of the field, once it is moved
	// owner is the key of the mapping that it goes into. It is missing for the top level.
	owner source.Entry
}

var errNotAlone = errors.New("a conditional is moved only while nothing else changes")

// MovesConditional reports whether the plan moves a template's tags along with a field.
func (p *Plan) MovesConditional() bool { return p.guarded != nil }

// moveGuarded moves a field with the conditional that holds it and nothing else. The field goes
// first in its new mapping, or before the target's Before.
func (p *Plan) moveGuarded(from source.Entry, to Target) error {
	neighbour := to.Before
	if !neighbour.Exists() {
		neighbour = to.Owner
	}
	isBlock := !from.In.IsFlow() && !to.Mapping.IsFlow() && !to.Mapping.Empty()
	if len(p.Edits) > 0 || !isBlock || !neighbour.Exists() || !to.lacksOnlyKey() {
		return errBranches
	}
	if from.Key.Shared() || to.Mapping.Target().Shared() {
		return source.ErrShared
	}
	if p.InPatch && from.In.Len() == 1 {
		return errBranches // its mapping would be null in every branch
	}
	key, found := from.Key.Range().In(from.Key.Branch().Template())
	beside, besideFound := neighbour.Key.Range().In(key.Text)
	if !found || !besideFound {
		return errBranches
	}
	guard, found := template.GuardOf(key.Text, key.Start, beside.Start)
	if !found {
		return errBranches
	}
	data := key.Text.Bytes
	if p.crossesAssignment(from, to) && mayUseVariable(data[guard.Start:guard.End]) {
		return errScope
	}
	shift := p.column(to.model()) - p.column(from)
	moved, found := reindented(data, guard, key.Span, quoted(to.Name, from.Key.Quote()), shift)
	if !found {
		return errBranches
	}

	insertAt := text.LineStart(data, beside.Start)
	if !to.Before.Exists() {
		insertAt = text.NextLine(data, beside.Start)
	}
	p.Text = key.Text
	p.edit(text.Edit{Span: text.At(insertAt), New: moved})
	p.edit(text.Edit{Span: vacated(data, guard.Span)})
	p.intend(intent{action: remove, at: from.Key.Address()})
	p.guarded = &guardedMove{template: key.Text, block: guard.Span, name: to.Name, owner: to.Owner}
	return nil
}

// vacated returns what is deleted for some whole lines to go. A text that has no final
// line break gets none.
func vacated(data []byte, lines text.Span) text.Span {
	if data[lines.End-1] != '\n' {
		lines.Start = text.LineEnd(data, text.LineStart(data, lines.Start-1))
	}
	return lines
}

var goVariable = pattern.Lazy(`\$\w`)

// mayUseVariable reports whether some tags may read what an assignment sets. Only Go marks its variables.
func mayUseVariable(tags []byte) bool {
	return goVariable().Match(tags) || bytes.Contains(tags, []byte("%"))
}

// reindented returns the lines of a guard, shifted by some columns and with the key renamed. It
// reports false unless each line is a tag, a comment or that key.
func reindented(data []byte, guard template.Guard, key text.Span, name string, shift int) (string, bool) {
	oldKey := string(data[key.Start:key.End]) + ":"
	var moved strings.Builder
	for _, line := range guard.Lines {
		written := string(data[line.Start:line.End])
		content := strings.TrimLeft(written, " ")
		indent := len(written) - len(content)
		if value, isField := strings.CutPrefix(content, oldKey); isField {
			content = name + ":" + value
		} else if !line.IsTag && content[0] != '#' {
			return "", false
		}
		if indent > 0 || !line.IsTag {
			indent = max(0, indent+shift)
		}
		moved.WriteString(strings.Repeat(" ", indent) + content + "\n")
	}
	return moved.String(), true
}
