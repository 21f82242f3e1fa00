package gopods

import (
	"go/ast"
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A pod is what one run has seen of a pod, or of a spec.
type pod struct {
	origin   place
	stack    []ast.Decl // the declarations that lead to its origin
	branches int        // around its origin
	fields   map[string][]setting
	marks    mark
	// spec is the literal of its spec, and anchor an assignment to a field of that. Either is zero if there is none.
	spec   place
	anchor setting
	// manifest is the string that it is decoded from, or zero.
	manifest place

	isSpec      bool
	isBuilt     bool // all that it has is seen to be given to it
	isParameter bool
	isPart      bool // of something else; it is a spec
	isOutOfView bool // a function that is not followed may change it
	// isOpen is set if its spec comes from elsewhere, or a caller's hook may change it. That may give it a class. But
	// where a line sets the class, it is that line's task to set the number.
	isOpen                                 bool
	isSerialised, goesToAPI, goesToKubelet bool
}

// A setting is an entry of a literal, or an assignment.
type setting struct {
	value
	file       *file
	key        ast.Expr
	expression ast.Expr
	// An assignment has a statement and a target.
	statement ast.Stmt
	target    *ast.SelectorExpr
	// isConditional is set if the pod may be built without it.
	isConditional bool
}

func (f *frame) newPod(kind string, at ast.Node, isPointer bool) value {
	p := &pod{origin: place{f.file, at}, stack: slices.Clone(f.stack), branches: f.branches, fields: map[string][]setting{}, isSpec: kind == specType}
	f.pods = append(f.pods, p)
	r := ref{pod: p, isPointer: isPointer}
	if p.isSpec {
		r.path = specField
	}
	return value{refs: []ref{r}}
}

// decode takes in that a pod is filled from a value.
func (f *frame) decode(p *pod, from value) {
	f.want(from, nil)
	p.isBuilt = false
	p.manifest = from.manifest
}

// setAll sets the fields that a literal has.
func (f *frame) setAll(r ref, l *ast.CompositeLit) {
	if r.path == specField {
		r.pod.spec = place{f.file, l}
	}
	for _, element := range l.Elts {
		entry, hasKey := element.(*ast.KeyValueExpr)
		if !hasKey {
			continue
		}
		if inner, isLiteral := entry.Value.(*ast.CompositeLit); isLiteral && lastName(entry.Key) == "ObjectMeta" {
			f.setAll(r, inner)
		} else {
			f.setField([]ref{r}, setting{key: entry.Key, expression: entry.Value}, f.eval(entry.Value))
		}
	}
}

// followed are the fields whose values are looked up.
var followed = []string{
	nameField, namespaceField, specField,
	specField + "." + classField, specField + "." + numberField, specField + "." + hostNetworkField, specField + "." + restartField,
}

// setField gives a value to a field of each of some pods, or of a part of those.
func (f *frame) setField(holders []ref, s setting, v value) {
	s.value = v
	s.file = f.file
	for _, holder := range holders {
		p := holder.pod
		field := holder.field(lastName(s.key))
		isConditional := f.branches > p.branches
		s.isConditional = isConditional
		marks := v.marks | f.marksOf(s.key, v)
		if isConditional {
			marks &^= tied
		}
		p.marks |= marks
		if slices.Contains(followed, field.path) {
			f.want(v, nil)
		}
		if holder.path == specField && s.target != nil && !isConditional && p.anchor.target == nil {
			p.anchor = s
		}
		switch {
		case field.path == specField:
			p.adopt(v, isConditional)
		case isConditional:
			p.fields[field.path] = append(p.fields[field.path], s)
		default:
			p.fields[field.path] = []setting{s}
		}
	}
}

// adopt makes a value the pod's spec.
func (p *pod) adopt(spec value, isConditional bool) {
	refs := slices.DeleteFunc(slices.Clone(spec.refs), func(r ref) bool { return r.path != specField })
	if len(refs) != 1 || isConditional {
		p.isOpen = true
	}
	for _, r := range refs {
		if r.pod == p {
			continue
		}
		for path, settings := range r.pod.fields {
			if strings.HasPrefix(path, specField+".") {
				p.fields[path] = slices.Clone(settings)
			}
		}
		p.marks |= r.pod.marks
		p.spec = r.pod.spec
		p.isOutOfView = p.isOutOfView || r.pod.isOutOfView
		p.isOpen = p.isOpen || r.pod.isOpen || !r.pod.isBuilt
		r.pod.isPart = r.pod.isPart || r.pod.isSpec
	}
}

// inSpec returns the settings of a field of the spec that may be its last, less those that leave it unset.
func (p *pod) inSpec(name string) []setting {
	return slices.DeleteFunc(slices.Clone(p.fields[specField+"."+name]), func(s setting) bool { return s.isUnset() })
}

func mayBe(settings []setting, test func(written string) bool) bool {
	return slices.ContainsFunc(settings, func(s setting) bool { return s.mayBe(test) })
}

// text returns the source of the pod's literal, or of the string that it is decoded from.
func (p *pod) text() []byte {
	from := p.origin
	if p.manifest.file != nil {
		from = p.manifest
	}
	return []byte(from.file.source(from.node))
}

// evidence returns what the module shows of how the pod is run.
func (a *analysis) evidence(p *pod) k8s.Evidence {
	e := program.EvidenceIn(p.text())
	if p.manifest.file == nil {
		e.SystemNamespace = mayBe(p.fields[namespaceField], func(written string) bool { return k8s.IsSystemNamespace(strings.Trim(written, `"`)) })
	}
	e.HostNetwork = e.HostNetwork || mayBe(p.inSpec(hostNetworkField), func(written string) bool { return written == "true" })
	e.HostPath = e.HostPath || p.marks&hasHostPath != 0
	e.ControlPlane = e.ControlPlane || p.marks&inControlPlane != 0

	// A file that speaks of static pods may have others too, so the pod has to look the part.
	home := p.origin.file
	classes := p.inSpec(classField)
	hasClass := slices.ContainsFunc(classes, func(s setting) bool { return s.isClosed })
	isNamedSo := home.says().InPath || slices.ContainsFunc(p.stack, func(d ast.Decl) bool {
		function, isFunction := d.(*ast.FuncDecl)
		return isFunction && program.SpeaksOfStaticPods([]byte(function.Name.Name))
	})
	isJob := mayBe(p.inSpec(restartField), func(written string) bool { return written == `"Never"` || written == `"OnFailure"` })
	hasContainers := len(p.inSpec(containersField)) > 0
	isDaemon := p.isBuilt && !isJob && (e.HostNetwork || (hasContainers && (isNamedSo || e.SystemNamespace)))
	e.CalledStatic = home.says().Anywhere && (hasClass || isDaemon || (!p.isBuilt && isNamedSo && len(classes) > 0))
	e.CalledStatic = e.CalledStatic || slices.ContainsFunc(classes, func(s setting) bool { return s.isClosed && s.file.says().InPath })

	switch {
	case a.Route(home.path) == k8s.ThroughAPI:
		e.Objection = "the user says that it is not static"
	case p.goesToKubelet:
		e.Route = k8s.KubeletDirectory
	case a.Route(home.path).Static() && (hasClass || hasContainers || e.HostNetwork) && !p.goesToAPI:
		e.Route = k8s.DeclaredStatic
	case p.marks&tied != 0 || a.sentToAPI[p.origin]:
		e.Objection = "it is meant for the API server"
	case !e.CalledStatic && (isJob || p.isSpec || (!p.isSerialised && a.hasAPIClient(home))):
		e.Objection = "its program may send it to the API server"
	}
	return e
}

// hasAPIClient reports whether the package of a file talks to an API server, by some way that may not have been followed.
func (a *analysis) hasAPIClient(f *file) bool {
	dir := path.Dir(f.path)
	return slices.ContainsFunc(a.List(dir), func(name string) bool {
		if path.Ext(name) != ".go" {
			return false
		}
		data := a.text(path.Join(dir, name))
		return text.Has(data, `"k8s.io/client-go/`) || text.Has(data, `"sigs.k8s.io/controller-runtime`) || text.Has(data, `/e2e/`)
	})
}
