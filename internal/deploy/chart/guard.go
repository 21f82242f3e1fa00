package chart

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template/parse"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A guard is one of the things that must all hold for a branch to be written.
type guard struct {
	branch *parse.BranchNode
	test   parse.Node
	value  value
}

func guardsOf(branch *parse.BranchNode, s *scope) []guard {
	if branch.NodeType == parse.NodeRange {
		return nil
	}
	var guards []guard
	for _, test := range conditionsOf(branch.Pipe) {
		g := guard{branch: branch, test: test, value: opaque}
		if test.Type() != parse.NodeCommand {
			g.value = s.inner().operand(test)
		} else if command := test.(*parse.CommandNode); functionOf(command) != "include" {
			g.value = s.inner().command(command, nil)
		}
		guards = append(guards, g)
	}
	return guards
}

// conditionsOf splits a test at each "and".
func conditionsOf(test parse.Node) []parse.Node {
	test = unwrapped(test)
	command, ok := test.(*parse.CommandNode)
	if !ok {
		return []parse.Node{test}
	}
	args := command.Args[1:]
	switch function := functionOf(command); {
	case function == "and":
		var conditions []parse.Node
		for _, arg := range args {
			conditions = append(conditions, conditionsOf(arg)...)
		}
		return conditions
	case function == "ne" && len(args) == 2 && args[1].String() == `""`:
		return conditionsOf(args[0])
	case function == "not" && len(args) == 1:
		if inner, ok := unwrapped(args[0]).(*parse.CommandNode); ok && functionOf(inner) == "empty" {
			return conditionsOf(inner.Args[1])
		}
	}
	return []parse.Node{test}
}

// unwrapped takes off the brackets around a command or an operand.
func unwrapped(n parse.Node) parse.Node {
	if pipe, ok := n.(*parse.PipeNode); ok && len(pipe.Cmds) == 1 {
		return unwrapped(pipe.Cmds[0])
	}
	if command, ok := n.(*parse.CommandNode); ok && len(command.Args) == 1 {
		return unwrapped(command.Args[0])
	}
	return n
}

// guardLoss returns the loss of a field that is left out although its class is set.
func (k *sketch) guardLoss(f field) (Loss, bool) {
	for _, g := range k.guards {
		loss, found := k.removedAPILoss(g)
		if !found {
			loss, found = k.otherClassLoss(g, f)
		}
		if found && k.guardsOnlyField(g) {
			return loss, true
		}
	}
	return Loss{}, false
}

var objectKey = pattern.Lazy(`(?m)^\s*(kind|containers|spec):`)

// guardsOnlyField reports whether a guard that fails leaves a pod without the field, rather than
// leaving out the pod or writing the field in another way.
func (k *sketch) guardsOnlyField(g guard) bool {
	for n := range descendants(g.branch.List) {
		if literal, ok := n.(*parse.TextNode); ok && objectKey().Match(literal.Text) {
			return false
		}
	}
	for n := range descendants(g.branch.ElseList) {
		if _, isCall := calleeOf(n); isCall || mentionsClass(n) {
			return false
		}
	}
	return true
}

func (k *sketch) removedAPILoss(g guard) (Loss, bool) {
	versions := removedVersionsIn(g.test)
	file := k.template.file
	// Another branch may serve the clusters of today.
	if len(versions) == 0 || currentAPITest().Match(file.data) {
		return Loss{}, false
	}
	old := strings.TrimSuffix(versions[0].Text, "/"+k8s.PriorityClass)
	loss := Loss{Cause: RemovedAPI, Subject: old}
	loss.At, _ = file.spanOf(versions[0])
	current := strconv.Quote(strings.Replace(versions[0].Text, old, k8s.ClassAPI, 1))
	loss.Repair = Repair{Edits: []text.Edit{{Span: loss.At, New: current}}, Old: old, New: k8s.ClassAPI}
	return loss, true
}

var currentAPITest = pattern.Lazy(`Has +"` + regexp.QuoteMeta(k8s.ClassAPI) + `["/]`)

// removedVersionsIn returns the API versions that a test asks for, if it holds only where one
// of them is served and all are gone.
func removedVersionsIn(test parse.Node) []*parse.StringNode {
	command, ok := unwrapped(test).(*parse.CommandNode)
	if !ok {
		return nil
	}
	if functionOf(command) == "or" {
		var all []*parse.StringNode
		for _, arg := range command.Args[1:] {
			versions := removedVersionsIn(arg)
			if versions == nil {
				return nil
			}
			all = append(all, versions...)
		}
		return all
	}
	version, isLiteral := command.Args[1].(*parse.StringNode)
	if !isLiteral || !strings.HasSuffix(command.Args[0].String(), ".APIVersions.Has") {
		return nil
	}
	if _, removed := k8s.ClassAPIRemovedIn(strings.TrimSuffix(version.Text, "/"+k8s.PriorityClass)); !removed {
		return nil
	}
	return []*parse.StringNode{version}
}

func (k *sketch) otherClassLoss(g guard, f field) (Loss, bool) {
	written, found := k.classWritten(f)
	if !found || !g.value.isClass() {
		return Loss{}, false
	}
	for _, tested := range g.value.paths {
		for _, p := range written.printed.paths {
			if !areOtherClasses(tested, p) {
				return Loss{}, false
			}
		}
	}
	class := written.printed.paths[len(written.printed.paths)-1]
	loss := Loss{Cause: OtherGuard, Subject: class.String(), Other: g.value.paths[0].String(), Repair: k.agreement(g, written)}
	loss.At, _ = k.template.file.spanOf(g.test)
	return loss, true
}

// classWritten returns the piece that is the field's whole value, if that is one of the chart's classes.
func (k *sketch) classWritten(f field) (piece, bool) {
	if strings.Trim(f.after, ` "'`) != someValue {
		return piece{}, false
	}
	pieces := k.between(f.key, f.end)
	i := slices.IndexFunc(pieces, func(p piece) bool { return p.printed != nil && p.printed.isClass() })
	if i < 0 {
		return piece{}, false
	}
	return pieces[i], true
}

var switchName = pattern.Lazy(`^(?i:use|enable|create|set|add|has|with)`)

// areOtherClasses reports whether a tested value is certain to be a class, and not the written one.
func areOtherClasses(tested, written keyPath) bool {
	if tested.mayLeadTo(written) || written.mayLeadTo(tested) {
		return false
	}
	// A value such as usePriorityClass or priorityClass may be a switch.
	isName := hasClassSuffix(tested.last()) && !switchName().MatchString(tested.last())
	return isName || tested.last() == written.last()
}

// agreement returns the fix that makes a test and a value agree. It keeps the one whose
// component the file speaks of more often.
func (k *sketch) agreement(g guard, written piece) Repair {
	if written.action == nil || len(g.value.paths) > 1 || len(written.printed.paths) > 1 {
		return Repair{}
	}
	wrong := g.test
	right := written.action.Pipe.Cmds[0].Args[0]
	isPlain := func(n parse.Node) bool { return plainValue().MatchString(n.String()) }
	if !isPlain(wrong) || !isPlain(right) {
		return Repair{}
	}
	file := k.template.file
	if file.mentionsOfParent(wrong) > file.mentionsOfParent(right) {
		wrong, right = right, wrong
	}
	span, exact := file.spanOf(wrong)
	if !exact {
		return Repair{}
	}
	// The operand keeps its "$", since the dot may differ between the test and the value.
	span.Start += strings.IndexByte(wrong.String(), '.')
	chain := strings.TrimPrefix(right.String(), "$")
	return Repair{Edits: []text.Edit{{Span: span, New: chain}}, Old: wrong.String(), New: chain}
}

var plainValue = pattern.Lazy(`^\$?\.Values(\.\w+)+$`)

// mentionsOfParent counts the uses of the mapping that an operand such as .Values.web.name reads from.
func (f *file) mentionsOfParent(operand parse.Node) int {
	chain := strings.TrimPrefix(operand.String(), "$")
	parent := chain[:strings.LastIndexByte(chain, '.')+1]
	if parent == "."+valuesField+"." {
		return 0
	}
	return bytes.Count(f.data, []byte(parent))
}
