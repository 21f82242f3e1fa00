package gopods

import (
	"go/ast"
	"go/constant"
	"slices"
	"strconv"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
)

// A site is the line to change for some static pods: the one that sets their class, or else their spec.
type site struct {
	*loader
	place
	// pod is the first of them that is worst off, and names are those of all that are as it is.
	pod      *pod
	names    []string
	evidence k8s.Evidence
	// These are zero if there is none. isNumberOpen is set if it has a number that is not known.
	class, number setting
	isNumberOpen  bool
}

func (s *site) lacksNumber() bool { return s.number.file == nil && !s.isNumberOpen }

// sites weighs each pod, and gathers the static ones by their sites.
func (a *analysis) sites(pods []*pod) map[string]*program.Structs {
	byFile := map[string]*program.Structs{}
	in := func(f *file) *program.Structs {
		if byFile[f.path] == nil {
			byFile[f.path] = &program.Structs{}
		}
		return byFile[f.path]
	}
	var all []*site
	byPlace := map[place]*site{}
	for _, p := range pods {
		evidence := a.evidence(p)
		if p.manifest.file != nil && len(p.inSpec(classField))+len(p.inSpec(numberField)) > 0 {
			in(p.manifest.file).Amended = append(in(p.manifest.file).Amended, p.manifest.file.span(p.manifest.node))
		}
		if !evidence.Weigh().Static() {
			continue
		}
		found, isInView := p.sites()
		if at := p.origin.file.span(p.origin.node).Start; !isInView && !slices.Contains(in(p.origin.file).OutOfView, at) {
			in(p.origin.file).OutOfView = append(in(p.origin.file).OutOfView, at)
		}
		for _, s := range found {
			s.loader = a.loader
			s.evidence = evidence
			switch other := byPlace[s.place]; {
			case other == nil:
				byPlace[s.place] = s
				all = append(all, s)
			case s.lacksNumber() && !other.lacksNumber():
				*other = *s
			case s.lacksNumber() == other.lacksNumber() && yamlOf(s.class) == yamlOf(other.class):
				other.names = addNew(other.names, s.names)
			}
		}
	}
	for _, s := range all {
		in(s.file).Pods = append(in(s.file).Pods, s.asStruct())
	}
	return byFile
}

var nameInManifest = pattern.Lazy(`(?s)metadata:.*?\sname: *"?([\w.-]+)`)

// sites returns a site for each class that the pod may end with. It reports false if its priority is out of view.
func (p *pod) sites() (sites []*site, isInView bool) {
	classes := p.inSpec(classField)
	numbers := p.inSpec(numberField)
	common := site{pod: p, names: []string{""}}
	if names := p.fields[nameField]; len(names) > 0 {
		common.names[0] = textOf(names[len(names)-1])
	}
	if match := nameInManifest().FindSubmatch(p.text()); match != nil && p.manifest.file != nil && !k8s.ValidName(common.names[0]) {
		common.names[0] = string(match[1])
	}
	// Where branches give the pod several classes or numbers, it is not known which go together.
	if len(numbers) == 1 && len(classes) <= 1 && yamlOf(numbers[0]) != "" {
		common.number = numbers[0]
	} else {
		common.isNumberOpen = len(numbers) > 0 || (p.manifest.file != nil && k8s.WritesNumber(p.text()))
	}

	switch {
	case p.manifest.file != nil && len(classes) == 0:
		return nil, true // the string is checked by itself
	case p.isOutOfView && (len(classes) == 0 || len(numbers) == 0), len(classes) == 0 && (!p.isBuilt || p.isOpen || common.isNumberOpen):
		return nil, false
	case len(classes) == 0:
		common.place = p.origin
		if p.spec.file == p.origin.file {
			common.place = p.spec
		}
		return []*site{&common}, true
	}
	mayLackNumber := len(numbers) == 1 && numbers[0].isConditional && !classes[0].isConditional
	isInView = !mayLackNumber
	for _, class := range classes {
		if yamlOf(class) == "" {
			isInView = false
			continue
		}
		s := common
		s.class = class
		s.place = place{class.file, class.key}
		sites = append(sites, &s)
	}
	return sites, isInView
}

// yamlOf returns the value of a setting as YAML writes it, or "" if it is not known.
func yamlOf(s setting) string {
	switch c, isKnown := s.known(); {
	case isKnown && c.Kind() == constant.String:
		return strconv.Quote(constant.StringVal(c))
	case isKnown && c.Kind() == constant.Int:
		return c.ExactString()
	default:
		return ""
	}
}

var selectorChain = pattern.Lazy(`^[\w.]+$`)

// textOf returns the string that a setting gives, or a placeholder for it.
func textOf(s setting) string {
	if known, err := strconv.Unquote(yamlOf(s)); err == nil {
		return known
	}
	if code := s.file.source(bare(s.expression)); selectorChain().MatchString(code) {
		return "${" + code + "}"
	}
	return "${...}"
}

func (s *site) asStruct() *program.Struct {
	at := s.file.span(s.node)
	if literal, isLiteral := s.node.(*ast.CompositeLit); isLiteral {
		at.End = int(literal.Lbrace - s.file.FileStart)
		at.End = max(at.End, at.Start+1)
	}
	// What another file sets is shown at the site.
	field := func(from setting) program.Field {
		if from.file != s.file {
			return program.Field{Key: at, Value: at, YAML: yamlOf(from)}
		}
		return program.Field{Key: s.file.span(from.key), Value: s.file.span(from.expression), YAML: yamlOf(from)}
	}
	pod := &program.Struct{At: at, Names: s.names, Evidence: s.evidence, Class: field(s.class), Number: field(s.number), Edit: s.edit, Prove: s.prove}
	if s.isNumberOpen {
		pod.Number.YAML = "${...}"
	}
	if namespaces := s.pod.fields[namespaceField]; len(namespaces) == 1 {
		pod.Namespace = textOf(namespaces[0])
	}
	return pod
}
