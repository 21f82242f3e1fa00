package rules

import (
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/lint"
)

var misplacedField = lint.Rule{
	ID:           "misplaced-field",
	Severity:     lint.Error,
	Summary:      "A priority field sits at the wrong depth",
	Mends:        true,
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o := p.Object
		all := slices.Collect(homes(o))
		for _, place := range wrongPlaces(o) {
			h := all[len(all)-1]
			for _, f := range place.Fields() {
				key, near := h.meant(f.Name())
				if !near || !f.IsScalar() && (o.Custom || f.Name() != key) || o.Custom && f.Name() != classKey {
					continue
				}
				problem := lint.Problem{At: f, Message: fmt.Sprintf("%v has %q %s, %s; it belongs %s", o, f.Name(), under(place), dropped(o), belongs[o.Role])}
				p.Report(relocate(p, problem, h.Get(key), "Move it "+moves[o.Role]))
			}
		}
	},
}

var (
	belongs = map[lint.Role]string{lint.PodRole: "in the pod spec", lint.ClassRole: "at the top level", lint.PolicyRole: `in "spec.schedulePriority"`}
	moves   = map[lint.Role]string{lint.PodRole: "into the pod spec", lint.ClassRole: "to the top level", lint.PolicyRole: "into schedulePriority"}
)

// wrongPlaces returns the mappings in which a priority field may be put by mistake.
func wrongPlaces(o *lint.Object) (places []lint.Field) {
	switch o.Role {
	case lint.ClassRole:
		return []lint.Field{o.Root.Get("spec"), o.Root.Get("metadata")}
	case lint.PolicyRole:
		return []lint.Field{o.Root, o.Root.Get("metadata"), o.Spec}
	case lint.QuotaRole:
		return nil
	case lint.PodRole:
	}
	// The mappings around a custom resource's pod spec have fields of their own.
	for f, ok := o.Spec.Parent(); ok && !o.Custom; f, ok = f.Parent() {
		places = append(places, f, f.Get("metadata"))
	}
	if _, nested := o.Spec.Parent(); o.Custom && nested {
		places = append(places, o.Metadata())
	}
	places = append(places, o.Spec.Get("securityContext"))
	for _, container := range slices.Concat(o.Spec.Get("containers").Items(), o.Spec.Get("initContainers").Items(), o.Spec.Get("ephemeralContainers").Items()) {
		places = append(places, container, container.Get("securityContext"))
	}
	return places
}

// under says where a mapping is, as in `under "spec.template"`.
func under(place lint.Field) string {
	parent, nested := place.Parent()
	switch {
	case !nested:
		return "at the top level"
	case place.Name() == "":
		return "in a container"
	}
	path := place.Name()
	for ; parent.Name() != ""; parent, _ = parent.Parent() {
		path = parent.Name() + "." + path
	}
	return fmt.Sprintf("under %q", path)
}
