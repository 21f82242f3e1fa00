package gopods

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
)

// These tell by its name what a function that is not followed does.
var (
	// conversion gives its argument another type, or returns its address.
	conversion = pattern.Lazy(`(?i)^(new|string|bool|u?int(32|64)?|to|.*(ptr|pointer).*|int32p|ref)$`)
	// apiMethod sends a pod to an API server, or prepares it for one. So may anything that is like one.
	apiMethod     = pattern.Lazy(`^(Create|Update|Patch|Apply|Delete|SetControllerReference|SetOwnerReference)$`)
	likeAPIMethod = pattern.Lazy(`(?i)^(must)?(create|apply|ensure|reconcile|submit|deploy|(run|start|launch|wait).*pod)`)
	serialiser    = pattern.Lazy(`(?i)marshal|encode|yaml|json|serial|unstructured`)
	decoder       = pattern.Lazy(`(?i)unmarshal|decode`)
	onlyReads     = pattern.Lazy(`(?i)marshal|encode|yaml|json|serial|unstructured|write|print|log|info|debug|warn|error|fatal|equal|diff|hash|valid|key|kobj|^len$|^set(pod|manifest)`)
	// mayLeadToPath matches the names that may be a kubelet directory's, or a pod's that is written there.
	mayLeadToPath = pattern.Lazy(`(?i)manifest|path|dir|pod|file`)
)

// deepest is how many calls a pod is followed, upwards and downwards.
const deepest = 3

// call interprets a call, and returns its results as far as they are known.
func (f *frame) call(call *ast.CallExpr) []value {
	name := lastName(call.Fun)
	if name == "new" && len(call.Args) == 1 && f.file.podTypeOf(call.Args[0]) != "" {
		v := f.newPod(f.file.podTypeOf(call.Args[0]), call, true)
		v.refs[0].pod.isBuilt = true
		return []value{v}
	}
	var receiver value
	var isMethod bool
	switch fun := call.Fun.(type) {
	case *ast.SelectorExpr:
		if isMethod = f.file.importOf(fun.X) == ""; isMethod {
			receiver = f.eval(fun.X)
		}
	case *ast.FuncLit:
		return f.closure(fun)
	}
	arguments := f.values(call.Args, len(call.Args))
	given := madeFrom(arguments...).withRefs(func(r ref) (ref, bool) { return r, r.holdsFields() })

	switch _, isSlice := call.Fun.(*ast.ArrayType); {
	case name == "DeepCopy":
		return []value{receiver}
	case len(arguments) == 1 && len(given.refs) == 0 && (isSlice || conversion().MatchString(name)):
		return arguments
	case name == "append":
		return []value{f.asPart(madeFrom(arguments...))}
	}
	f.noteDestination(append(slices.Clip(arguments), receiver))

	if (len(given.refs) > 0 || f.wanted[call]) && (!isMethod || !apiMethod().MatchString(name)) && len(f.stack) <= f.deepest {
		callee, isFound := f.lookUp(f.file, f.declaration, call.Fun)
		if isFound && callee.function != nil && !slices.Contains(f.stack, ast.Decl(callee.function)) {
			f.entered = append(f.entered, callee.function)
			results := f.enter(root{callee.file, callee.function}, call, arguments)
			// A function with such a name is taken at its word, unless it is seen to write the pod for a kubelet.
			for _, r := range given.refs {
				r.pod.goesToAPI = r.pod.goesToAPI || (!r.isCopy && !r.pod.goesToKubelet && apiMethod().MatchString(name))
			}
			// What a function makes of a string is not followed in full.
			if len(results) > 0 && given.manifest.file != nil {
				results[0].manifest = given.manifest
			}
			return results
		}
	}
	return []value{f.passOn(call, name, given, receiver)}
}

// passOn takes in what a function that is not followed may do to the pods that it is given, and returns its result.
func (f *frame) passOn(call *ast.CallExpr, name string, given, receiver value) value {
	for _, r := range given.refs {
		switch p := r.pod; {
		case r.isCopy:
		case decoder().MatchString(name):
			f.decode(p, madeFrom(given, receiver))
		case apiMethod().MatchString(name) || likeAPIMethod().MatchString(name):
			p.goesToAPI = true
		case onlyReads().MatchString(name):
			p.isSerialised = p.isSerialised || serialiser().MatchString(name)
		case f.file.isLocal(call.Fun):
			p.isOpen = p.isOpen || r.isPointer
		case r.isPointer || strings.Contains(strings.ToLower(name), "patch") || strings.Contains(strings.ToLower(name), "merge"):
			p.isOutOfView = true
		}
	}
	result := madeFrom(given, receiver).asCopy()
	result.pending = append(slices.Clip(result.pending), call)
	// A buffer that is written to then holds the same.
	for _, argument := range call.Args {
		if address, isAddress := argument.(*ast.UnaryExpr); isAddress && f.file.isLocal(address.X) && len(f.eval(address).refs) == 0 {
			f.store(address.X, result)
		}
	}
	return result
}

// noteDestination sends to a kubelet each pod that stands beside the path of its directory, in a call or a literal.
func (f *frame) noteDestination(parts []value) {
	all := madeFrom(parts...)
	hasPod := slices.ContainsFunc(all.refs, func(r ref) bool { return r.path == "" })
	if hasPod {
		f.want(all, mayLeadToPath().MatchString)
	}
	for i, part := range parts {
		if !part.namesKubeletDirectory() || len(part.refs) > 0 {
			continue
		}
		others := madeFrom(slices.Delete(slices.Clone(parts), i, i+1)...)
		f.want(others, nil)
		for _, r := range others.refs {
			// A pod itself may be given the directory to mount.
			r.pod.goesToKubelet = r.pod.goesToKubelet || r.isCopy
		}
	}
}
