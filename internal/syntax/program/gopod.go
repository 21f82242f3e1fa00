package program

import (
	"errors"
	"go/ast"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// The fields of Kubernetes's Go types.
const (
	specField   = "Spec"
	classField  = "PriorityClassName"
	numberField = "Priority"

	nameField        = "Name"
	namespaceField   = "Namespace"
	hostNetworkField = "HostNetwork"
	containersField  = "Containers"
	restartField     = "RestartPolicy"
)

// InGoTerms rewords a message about a pod, so that it names the fields of a Go struct.
var InGoTerms = strings.NewReplacer(
	`"`+k8s.ClassKey+`"`, `"`+classField+`"`,
	`"`+k8s.NumberKey+`"`, `"`+numberField+`"`,
).Replace

// A goPod is what one function sets in a pod.
type goPod struct {
	function *goFunction
	at       ast.Node
	fields   map[string][]goField // by path, in the order in which they are set

	isSpec    bool // it is a pod spec alone
	built     bool // the function has its literal
	excluded  bool // it is a pod spec that is part of something else
	tied      bool // to an API server
	delegated bool // it is handed to a function that may set its priority
}

// A goField is an entry of a literal, or an assignment.
type goField struct {
	key      ast.Node
	value    ast.Expr // nil if it is not in view
	assigned bool
}

// reference returns all of p, which may be nil.
func (p *goPod) reference() reference {
	if p != nil && p.isSpec {
		return reference{p, specField}
	}
	return reference{p, ""}
}

// adopt makes a pod spec that was built by itself part of p.
func (p *goPod) adopt(spec *goPod) {
	const mostValues = 8 // of one field; a further one tells nothing more
	for _, name := range []string{classField, numberField, hostNetworkField, containersField, restartField} {
		path := specField + "." + name
		values := spec.fields[path]
		p.fields[path] = append(p.fields[path], values[max(0, len(values)-mostValues):]...)
	}
	p.tied = p.tied || spec.tied
	p.delegated = p.delegated || spec.delegated
	spec.excluded = true
}

func (p *goPod) spec(name string) []goField { return p.fields[specField+"."+name] }

// known returns the last of some fields whose value the file shows.
func (p *goPod) known(fields []goField) (field goField, value string, ok bool) {
	for _, field := range slices.Backward(fields) {
		if value, ok := p.function.constant(field.value, p.function.local); ok && !isUnset(value) {
			return field, value, true
		}
	}
	return goField{}, "", false
}

const reasonOutOfView = "Go builds it, and the function does not show its class and number"

// addTo adds a static pod as a manifest or, if its priority is out of view, as a note.
func (p *goPod) addTo(source *Source) {
	if p.excluded {
		return
	}
	class, _, hasClass := p.known(p.spec(classField))
	if p.isSpec && !slices.ContainsFunc(p.spec(classField), func(f goField) bool { return f.assigned }) {
		return // a literal that is returned may be for a pod template
	}
	numberIsElsewhere := p.delegated && len(p.spec(numberField)) == 0
	switch {
	case !p.evidence(hasClass).Weigh().Static():
	case hasClass && !numberIsElsewhere:
		source.Structs = append(source.Structs, p.manifest(class))
	default:
		source.Notes = append(source.Notes, Note{Offset: p.function.span(p.at).Start, Reason: reasonOutOfView})
	}
}

// evidence returns what the function shows of how the pod is run.
func (p *goPod) evidence(hasClass bool) k8s.Evidence {
	f := p.function
	literal := f.span(p.at)
	e := evidenceIn(f.Bytes[literal.Start:literal.End])
	_, hostNetwork, _ := p.known(p.spec(hostNetworkField))
	_, namespace, _ := p.known(p.fields[namespaceField])
	e.HostNetwork = hostNetwork == "true"
	e.SystemNamespace = k8s.IsSystemNamespace(strings.Trim(namespace, `"`))

	// A file that speaks of static pods may have others too, so the pod has to look the part.
	isNamedSo := f.namedStatic || speaksOfStaticPods([]byte(f.name))
	isJob := slices.ContainsFunc(p.spec(restartField), runsOnce)
	isDaemon := p.built && !isJob && (e.HostNetwork || (len(p.spec(containersField)) > 0 && (isNamedSo || e.SystemNamespace)))
	getsClass := hasClass || (!p.built && isNamedSo && len(p.spec(classField)) > 0)
	e.CalledStatic = f.mentionsStatic && (getsClass || isDaemon)
	// Other files are not read, and one of them may send the pod to an API server.
	staysHere := p.built && !p.isSpec && !isJob && f.serialises()
	if p.tied || (!e.CalledStatic && !staysHere) {
		e.Objection = goesToAPI
	}
	return e
}

// runsOnce reports whether a restart policy is that of a job.
func runsOnce(policy goField) bool {
	name := lastName(policy.value)
	return name == "RestartPolicyNever" || name == "RestartPolicyOnFailure"
}

var errStruct = errors.New("the pod is a Go struct, which is not edited")

// manifest writes the pod as YAML, in which each field lies where the program sets it.
func (p *goPod) manifest(class goField) *text.Text {
	f := p.function
	// Whatever concerns the whole pod lies at its class, since that is what each pod has.
	whole := f.span(class.key)
	out := f.Derive(whole)
	write := func(key string, fields []goField) {
		if len(fields) == 0 {
			return
		}
		field, value, ok := p.known(fields)
		if !ok {
			field = fields[len(fields)-1]
			value = f.placeholderFor(field.value)
		}
		at := f.span(field.key)
		out.Put(at, "  "+key+": ")
		if field.value != nil {
			at = f.span(field.value)
		}
		out.Put(at, value)
		out.Put(at, "\n")
	}
	out.Put(whole, "apiVersion: v1\nkind: "+k8s.Pod+"\nmetadata:\n")
	write("name", p.fields[nameField])
	write("namespace", p.fields[namespaceField])
	out.Put(whole, "spec:\n  containers: [{image: unknown}]\n")
	write("hostNetwork", p.spec(hostNetworkField))
	write(k8s.ClassKey, []goField{class})
	write(k8s.NumberKey, p.number())
	out.Text().Frozen = errStruct
	return out.Text()
}

// placeholderFor returns what stands for a value that is not in view.
func (g *goFile) placeholderFor(value ast.Expr) string {
	if value != nil {
		span := g.span(bare(value))
		if code := g.Bytes[span.Start:span.End]; selectorChain().Match(code) {
			return asPlaceholder(code)
		}
	}
	return "${...}"
}

var selectorChain = pattern.Lazy(`^[\w.]+$`)

// number returns the field with the pod's number, if it has one. Where branches give the pod
// several classes or numbers, it is not known which go together.
func (p *goPod) number() []goField {
	numbers := slices.DeleteFunc(slices.Clone(p.spec(numberField)), func(f goField) bool { return lastName(f.value) == "nil" })
	if len(numbers) > 1 || (len(numbers) == 1 && len(p.spec(classField)) > 1) {
		return []goField{{key: numbers[len(numbers)-1].key}}
	}
	return numbers
}
