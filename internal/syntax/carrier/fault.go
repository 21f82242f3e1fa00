package carrier

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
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
	// Empty is set for a stream that has no text at all.
	Empty bool
	// Rejected is set for what looks like a pod, but is none to the kubelet that reads it.
	Rejected bool
	// FromProgram is set for a file of a kubelet whose content comes from a command, a URL or a Secret.
	FromProgram bool
	// Undecided is set for a pod of which it cannot be told whether it is static.
	Undecided bool
	// OfSettings is set for a pod whose node's settings could not be read.
	OfSettings bool
	// Damaged is set if the text has to be mended. Any other has to be finished by some program.
	Damaged bool

	Path string // see [Origin.Path]

	destination *destination
}

var (
	yamlKind = pattern.Lazy(`(?m)^(?i:kind): *["']?(\w+)(?:[\s"',}]|$)`)
	flowKind = pattern.Lazy(`(?s)^(?:---|\s|#[^\n]*)*\{(?:.*?[\s{,"'])?(?i:kind)["']?\s*:\s*["']?(\w+)(?:[\s"',}]|$)`)
)

// note records that the text at an offset was not checked.
func (r *Reading) note(t *text.Text, offset int, reason string) {
	r.Faults = append(r.Faults, Fault{Text: t, Offset: offset, Reason: reason})
}

// noteDamage records that the text at an offset was not checked, since it is not what it should be.
func (r *Reading) noteDamage(t *text.Text, offset int, reason string) {
	r.Faults = append(r.Faults, Fault{Text: t, Offset: offset, Reason: reason, Damaged: true})
}

// noteWrongKind notes the first document of a kubelet's file, if it looks like a pod and does not say that it is one.
func (d *documentReader) noteWrongKind(parsed *source.Document) {
	root := parsed.Root()
	hasPod := root.Get("spec", "containers").Exists() || root.Get("spec", "template", "spec", "containers").Exists()
	if d.origin.Route != k8s.KubeletDirectory || d.origin.Later || d.origin.List != "" || !hasPod {
		return
	}
	mayBeUnseen := len(parsed.Text.Gaps(parsed.Text.All())) > 0 || d.origin.Embedded()
	for _, want := range [][2]string{{"kind", k8s.Pod}, {"apiVersion", "v1"}} {
		written := root.LookupFold(want[0]).Value
		fault := Fault{Text: parsed.Text, Static: true, Rejected: true}
		switch {
		case written.Templated() || written.Value() == want[1] || (written.Empty() && mayBeUnseen && root.LookupFold("kind").Exists()):
			continue
		case written.Empty():
			fault.Offset = root.Start()
			fault.Reason = fmt.Sprintf("it lacks \"%s: %s\"", want[0], want[1])
		default:
			fault.Offset = written.Start()
			fault.Reason = fmt.Sprintf("its %s is %q and not %q", want[0], written.Value(), want[1])
		}
		d.Faults = append(d.Faults, fault)
		return
	}
}

// fault records a document that does not parse, if it is any of our business.
func (d *documentReader) fault(failed failure) {
	data := failed.Text.Bytes
	if skim.Describes(data) {
		return
	}
	f := Fault{
		Text:    failed.Text,
		Offset:  failed.err.Offset,
		Reason:  failed.err.Problem,
		Kind:    kindIn(data),
		Static:  d.origin.Route.Static(),
		Damaged: !d.templated && d.origin.Manifest,
		Path:    d.origin.Path(),

		destination: d.origin.destination,
	}
	if d.templated {
		f.Reason = "the template cannot be read without running it: " + f.Reason
	}
	signs := skim.Scan(data)
	holdsPod := f.Kind == k8s.Pod || k8s.KindOf(f.Kind).Category == k8s.Workloads
	// The syntax of any other workload is another linter's business.
	checked := f.Kind == k8s.PriorityClass || (holdsPod && (f.Static || signs.Any(skim.ClassKey|skim.NumberKey|skim.Host)))
	whole := !d.templated && d.origin.Added == k8s.AddsNothing
	f.Invalid = checked && whole && d.origin.Manifest && failed.err.Certain
	isSettings := f.Kind == k8s.KubeletConfiguration || k8s.IsDropIn(d.origin.Path()) ||
		(f.Kind == "" && f.Damaged && text.Has(data, k8s.KubeletConfiguration))
	setsShutdown := k8s.HoldsSettings(d.origin.Path()) || (isSettings && text.Has(data, k8s.TotalPeriodKey))
	if setsShutdown && !checked {
		f.Kind = k8s.KubeletConfiguration
		f.Damaged = whole
	}
	patchesPriority := d.origin.mayBePatch() && signs.Any(skim.ClassKey|skim.Pointer)
	if f.Invalid || f.Kind == k8s.PriorityClass || setsShutdown || patchesPriority || seemsRelevant(signs, d.origin.Route) {
		d.Faults = append(d.Faults, f)
	}
}

// kindIn returns the kind of a document that does not parse, or "".
func kindIn(data []byte) string {
	for _, kind := range []pattern.Pattern{flowKind, yamlKind} {
		if match := kind().FindSubmatch(data); match != nil {
			return string(match[1])
		}
	}
	return ""
}

// seemsRelevant reports whether text seems to hold a static pod or a priority field.
func seemsRelevant(signs skim.Signs, route k8s.Route) bool {
	class := signs.Any(skim.ClassKey) && signs.Any(skim.Containers|skim.Pod|skim.Workload|skim.Policy)
	number := signs.Any(skim.NumberKey) && signs.Any(skim.Containers)
	onHost := signs.Any(skim.Host) && signs.Any(skim.Containers)
	staticPod := signs.Any(skim.Pod) && (route.Static() || onHost)
	return class || number || staticPod
}
