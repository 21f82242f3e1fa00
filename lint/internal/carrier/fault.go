package carrier

import (
	"regexp"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/skim"
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A Fault is text that seems to hold a static pod or a priority field, and that
// could not be read.
type Fault struct {
	Text   *text.Text
	Offset int
	Reason string
	// Invalid is set if Kubernetes cannot read it either. Kind then says what
	// kind of object it was meant to be.
	Invalid bool
	Kind    string
	// Static is set if the text is known to go to a kubelet.
	Static bool
}

var (
	yamlKind = regexp.MustCompile(`(?m)^(?:\x{FEFF})?(?i:kind): *["']?(\w+)(?:[\s"',}]|$)`)
	flowKind = regexp.MustCompile(`(?s)^\x{FEFF}?(?:---|\s|#[^\n]*)*\{(?:.*?[\s{,"'])?(?i:kind)["']?\s*:\s*["']?(\w+)(?:[\s"',}]|$)`)
)

// fault records a document that does not parse, if it is any of our business.
func (r *Reading) fault(t *text.Text, err *source.SyntaxError, origin Origin, templated bool) {
	f := Fault{Text: t, Offset: err.Offset, Reason: err.Problem, Static: origin.Route.Static()}
	for _, pattern := range []*regexp.Regexp{flowKind, yamlKind} {
		if match := pattern.FindSubmatch(t.Bytes); match != nil && f.Kind == "" {
			f.Kind = string(match[1])
		}
	}
	checked := f.Kind == k8s.Pod || f.Kind == k8s.PriorityClass || k8s.KindOf(f.Kind).Category == k8s.Workloads
	f.Invalid = checked && origin.Manifest && err.Certain && !templated
	if templated {
		f.Reason = "the template cannot be read without running it: " + f.Reason
	}
	if f.Invalid || f.Kind == k8s.PriorityClass || seemsRelevant(skim.Scan(t.Bytes), origin.Route) {
		r.Faults = append(r.Faults, f)
	}
}

// seemsRelevant reports whether text seems to hold a static pod or a priority field.
func seemsRelevant(signs skim.Signs, route k8s.Route) bool {
	return signs.Any(skim.ClassKey) && signs.Any(skim.Containers|skim.Pod|skim.Workload|skim.Policy) ||
		signs.Any(skim.NumberKey) && signs.Any(skim.Containers) ||
		signs.Any(skim.Pod) && (route.Static() || signs.Any(skim.Host) && signs.Any(skim.Containers))
}
