package gopods

import (
	"context"
	"go/ast"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
)

// An analysis is the work on one module.
type analysis struct {
	*loader
	// wanted has the names and the calls that are looked up.
	wanted map[ast.Expr]bool
	roots  []root
	runs   map[root]*run
	// sentToAPI has the origins of the pods that any run hands to an API server.
	sentToAPI map[place]bool
}

// Follow returns the static pods of a module, by the file that has the line to change.
func Follow(ctx context.Context, m Module) map[string]*program.Structs {
	if len(m.Seeds) == 0 {
		return nil
	}
	a := &analysis{loader: newLoader(m), wanted: map[ast.Expr]bool{}, runs: map[root]*run{}, sentToAPI: map[place]bool{}}
	for _, name := range m.Seeds {
		if ctx.Err() != nil || !m.mayHandlePod(a.text(name)) {
			continue
		}
		f := a.parsed(name)
		if f == nil || f.isTest {
			continue
		}
		namesDirectory := k8s.MentionsKubeletDirectory(f.data)
		for _, d := range f.Decls {
			if function, isFunction := d.(*ast.FuncDecl); ctx.Err() != nil || (isFunction && function.Body == nil) {
				continue
			}
			if namesDirectory || m.mayHandlePod(f.data[f.span(d).Start:f.span(d).End]) {
				a.climb(root{f, d}, 0)
			}
		}
	}
	byFile := a.sites(a.finalPods())
	for _, name := range m.Seeds {
		if data := a.text(name); len(data) > largestFile && program.MayHoldStruct(data) {
			byFile[name] = &program.Structs{OutOfView: []int{0}}
		}
	}
	*a.loader = loader{Module: m, goMod: a.goMod} // the sites need no tree but their own
	return byFile
}

func (m Module) mayHandlePod(source []byte) bool {
	return !m.Shortcuts.On() || program.MayHandlePod(source)
}

// mostRuns bounds the runs of one root. Each looks up what the one before it wanted.
const mostRuns = 8

// climb interprets a root, which lies some calls above a seed, and then the callers that have a say in its pods.
func (a *analysis) climb(from root, height int) {
	var r *run
	var results []value
	for i := 0; i < mostRuns && (r == nil || r.again); i++ {
		r = &run{analysis: a, deepest: deepest + height}
		results = r.enter(from, nil, nil)
	}
	for _, p := range r.pods {
		p.isOutOfView = p.isOutOfView || r.steps > mostSteps
	}
	if a.runs[from] == nil {
		a.roots = append(a.roots, from)
	}
	a.runs[from] = r

	function, isFunction := from.declaration.(*ast.FuncDecl)
	if !isFunction || height == deepest || from.file.isTest {
		return
	}
	var returned []*pod
	if types := fieldsOf(function.Type.Results); len(types) > 0 && lastName(types[len(types)-1].Type) == "error" {
		results = results[:min(len(results), function.Type.Results.NumFields()-1)] // an error may be made from anything
	}
	for _, held := range madeFrom(results...).refs {
		returned = append(returned, held.pod)
	}
	dependsOnCaller := func(p *pod) bool {
		isGivenPriority := p.isParameter && len(p.inSpec(classField)) > 0
		return isGivenPriority || (p.isParameter && p.goesToKubelet) || (slices.Contains(returned, p) && !p.isPart && !p.goesToAPI && a.mayBeStatic(p))
	}
	if !slices.ContainsFunc(r.pods, dependsOnCaller) {
		return
	}
	var above []root
	for _, c := range a.callers(from.file, function) {
		if !a.wanted[c.call] || a.runs[c.root] == nil || a.runs[c.root].deepest <= deepest+height {
			a.wanted[c.call] = true
			above = addNew(above, []root{c.root})
		}
	}
	for _, c := range above {
		a.climb(c, height+1)
	}
}

// mayBeStatic reports whether it is worth knowing what else becomes of a pod.
func (a *analysis) mayBeStatic(p *pod) bool {
	e := a.evidence(p)
	return e.Route.Static() || (p.marks&tied == 0 && (e.HostNetwork || e.ControlPlane || e.CalledStatic || len(p.inSpec(hostNetworkField)) > 0))
}

// finalPods returns the pods of all runs, but for those of which a caller's run has seen more. A
// test tells only that a pod goes to an API server.
func (a *analysis) finalPods() (final []*pod) {
	type passage struct {
		origin  place
		through ast.Decl
	}
	seenFromAbove := map[passage]bool{}
	entered := map[ast.Decl]bool{}
	for _, from := range a.roots {
		r := a.runs[from]
		for _, p := range r.pods {
			a.sentToAPI[p.origin] = a.sentToAPI[p.origin] || (p.goesToAPI && !p.isParameter)
		}
		if from.file.isTest {
			continue
		}
		for _, d := range r.entered {
			entered[d] = true
		}
		for _, p := range r.pods {
			for _, d := range p.stack[1:] {
				seenFromAbove[passage{p.origin, d}] = true
			}
		}
	}
	for _, from := range a.roots {
		for _, p := range a.runs[from].pods {
			isAccountedFor := p.isParameter && len(p.stack) == 1 && entered[from.declaration]
			isLoneSpec := p.isSpec && (p.isPart || !slices.ContainsFunc(p.inSpec(classField), func(s setting) bool { return s.target != nil }))
			if !from.file.isTest && !isAccountedFor && !isLoneSpec && !seenFromAbove[passage{p.origin, from.declaration}] && (!p.isParameter || !p.goesToAPI) {
				final = append(final, p)
			}
		}
	}
	return final
}
