package lint

import "slices"

// A quota is the part of a ResourceQuota that selects classes.
type quota struct {
	namespace string // "" if it is not stated, and so may be any
	all       bool
	in        []string
	notIn     [][]string
}

func quotaOf(o *Object) quota {
	q := quota{}
	q.namespace, _ = o.Root.Get("metadata", "namespace").Str()
	q.all = slices.ContainsFunc(o.Spec.Get("scopes").Items(), func(f Field) bool { return f.Text() == "PriorityClass" })
	for _, expression := range o.Spec.Get("scopeSelector", "matchExpressions").Items() {
		if expression.Get("scopeName").Text() != "PriorityClass" {
			continue
		}
		var names []string
		values := expression.Get("values")
		for _, value := range values.Items() {
			names, q.all = append(names, value.Text()), q.all || value.State() == Templated
		}
		switch expression.Get("operator").Text() {
		case "In":
			q.in, q.all = append(q.in, names...), q.all || values.State() == Templated
		case "NotIn":
			q.notIn = append(q.notIn, names)
		case "Exists":
			q.all = true
		}
	}
	return q
}

func (q quota) covers(namespace, class string) bool {
	return (q.namespace == "" || q.namespace == namespace) &&
		(q.all || slices.Contains(q.in, class) || slices.ContainsFunc(q.notIn, func(names []string) bool { return !slices.Contains(names, class) }))
}
