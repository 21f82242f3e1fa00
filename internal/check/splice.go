package check

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/check/splice"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// spliceChanges turns changes to the fields of an object into a plan for its bytes.
func spliceChanges(o *Object, changes []Change) (*splice.Plan, error) {
	plan := &splice.Plan{Text: o.object.Document.Text, InPatch: o.object.MayBePatch()}
	if plan.InPatch {
		prune(plan, changes)
	}
	for _, c := range changes {
		switch {
		case isGrafted(c.from.field) || isGrafted(c.to.field):
			if err := spliceOperation(plan, c); err != nil {
				return nil, err
			}
		case c.verb == set && isItem(c.to.field):
			plan.SetItem(c.to.field.Node(), c.value)
		case c.verb == set:
			plan.Set(targetOf(c.to.field), c.value)
		case c.verb == move:
			spliceMove(plan, o, c)
		case c.verb == drop:
			plan.Drop(c.from.field.Entry(), c.to.field.Entry())
		case c.verb == remove:
			plan.Delete(c.from.field.Entry())
		}
	}
	return plan, plan.Err()
}

// prune has each mapping go that the changes leave empty.
func prune(plan *splice.Plan, changes []Change) {
	kept := map[source.Node]bool{}
	for _, c := range changes {
		for holder, ok := c.to.field.Parent(); ok; holder, ok = holder.Parent() {
			kept[holder.Node()] = true
		}
	}
	for _, c := range changes {
		for holder, ok := c.from.field.Parent(); ok; holder, ok = holder.Parent() {
			if holder.Entry().Exists() && !kept[holder.Node()] {
				plan.Prune(holder.Entry())
			}
		}
	}
}

func isItem(f object.Field) bool {
	parent, _ := f.Parent()
	return parent.Node().IsList() && f.Name() == ""
}

func spliceMove(plan *splice.Plan, o *Object, c Change) {
	from := c.from.field
	to := targetOf(c.to.field)
	holder, _ := from.Parent()
	changesValue := c.value.Type != source.Null
	isRename := !c.relocates() && !to.Entry.Exists()
	switch {
	case changesValue && isRename:
		plan.Move(from.Entry(), to)
		plan.Set(targetOf(from), c.value)
	case changesValue:
		plan.Set(to, c.value)
		plan.Delete(from.Entry())
	case o.Role == ClassRole && holder.Name() == "spec":
		// A PriorityClass has no spec, so none is left behind.
		plan.Hoist(from.Entry(), holder.Entry(), to)
	default:
		plan.Move(from.Entry(), to)
	}
	if c.relocates() && !plan.MovesConditional() {
		plan.MoveComments(from.Entry(), to)
	}
}

// targetOf returns where a field is, or would go. It is zero if no key can go there.
func targetOf(f object.Field) splice.Target {
	var missing []string // from the field's own key outwards
	parent := f
	for len(missing) == 0 || !parent.Node().Exists() {
		if parent.Name() == "" {
			return splice.Target{}
		}
		missing = append(missing, parent.Name())
		parent, _ = parent.Parent()
	}
	target := splice.Target{Name: f.Name(), Entry: f.Entry(), Mapping: parent.Node(), Owner: parent.Entry(), Parents: missing[1:]}
	slices.Reverse(target.Parents)
	if f.Name() == k8s.NumberKey && len(target.Parents) == 0 {
		target.After = classEntry(parent)
	}
	return target
}

// classEntry returns the entry of a mapping that has the class, or will have it
// once its key is renamed.
func classEntry(mapping object.Field) source.Entry {
	if written := mapping.Node().Lookup(k8s.ClassKey); written.Exists() {
		return written
	}
	if renamed := mapping.Get(k8s.ClassKey).Entry(); renamed.In == mapping.Node().Target() {
		return renamed
	}
	return source.Entry{}
}
