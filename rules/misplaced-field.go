package rules

import (
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var misplacedField = lint.Rule{
	ID:       "misplaced-field",
	Severity: lint.Error,
	Summary:  "A priority field sits at the wrong depth",
	Mends:    true,
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		right, keys := innermostMapping(o)
		for _, wrong := range wrongMappings(o) {
			for _, f := range wrong.Fields() {
				key, near := keys.Meant(f.Name())
				if !near || !isMisplaced(o, f, key) {
					continue
				}
				words := destinations[o.Role]
				remedy := "it belongs " + words.in
				if disagrees(right.Get(key), f) {
					remedy = "the one " + words.in + " differs"
				}
				message := fmt.Sprintf("%v has %q %s, %s; %s", o, f.Name(), under(wrong), dropped(o), remedy)
				p.Report(relocate(p, lint.Problem{At: f, Message: message}, right.Get(key), "Move it "+words.into))
			}
		}
	},
}

// destinations say where the priority fields of each role belong.
var destinations = map[lint.Role]struct{ in, into string }{
	lint.PodRole:    {"in the pod spec", "into the pod spec"},
	lint.ClassRole:  {"at the top level", "to the top level"},
	lint.PolicyRole: {`in "spec.schedulePriority"`, "into schedulePriority"},
}

// isMisplaced reports whether a field whose name is near a key was meant as that key.
func isMisplaced(o *lint.Object, f lint.Field, key string) bool {
	if o.Custom { // it may have a field of its own by any other name
		return f.Name() == k8s.ClassKey && f.IsScalar()
	}
	return f.Name() == key || f.IsScalar()
}

// wrongMappings returns the mappings in which a priority field may be put by mistake.
func wrongMappings(o *lint.Object) []lint.Field {
	switch o.Role {
	case lint.ClassRole:
		return []lint.Field{o.Root.Get("spec"), o.Root.Get("metadata")}
	case lint.PolicyRole:
		return []lint.Field{o.Root, o.Root.Get("metadata"), o.Spec}
	case lint.PodRole:
		return slices.Concat(aroundSpec(o), insideSpec(o), otherKindsSpec(o))
	default:
		return nil
	}
}

func aroundSpec(o *lint.Object) []lint.Field {
	var mappings []lint.Field
	for f, ok := o.Spec.Parent(); ok; f, ok = f.Parent() {
		if o.Custom { // the mappings around its pod spec have fields of their own
			return []lint.Field{o.Metadata()}
		}
		mappings = append(mappings, f, f.Get("metadata"))
	}
	return mappings
}

// otherKindsSpec returns the mapping where a Deployment has its pod spec, if a patch
// writes there in a kind that has it elsewhere.
func otherKindsSpec(o *lint.Object) []lint.Field {
	usual := o.Root.Get("spec").Get("template").Get("spec")
	hasItElsewhere := o.Kind == k8s.Pod || o.Kind == "CronJob"
	if o.Custom || !hasItElsewhere || usual.Get("containers").Written() {
		return nil
	}
	return []lint.Field{usual}
}

func insideSpec(o *lint.Object) []lint.Field {
	mappings := []lint.Field{o.Spec.Get("securityContext")}
	for _, list := range k8s.ContainerLists {
		for _, container := range o.Spec.Get(list).Items() {
			mappings = append(mappings, container, container.Get("securityContext"))
		}
	}
	return mappings
}

// under says where a mapping is, as in `under "spec.template"`.
func under(mapping lint.Field) string {
	parent, nested := mapping.Parent()
	switch {
	case !nested:
		return "at the top level"
	case mapping.Name() == "":
		return "in a container"
	}
	path := mapping.Name()
	for ; parent.Name() != ""; parent, _ = parent.Parent() {
		path = parent.Name() + "." + path
	}
	return fmt.Sprintf("under %q", path)
}
