package check

import (
	"path"
	"slices"
	"sync"

	"github.com/prioritylint/prioritylint/internal/deploy/chart"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A fact is something to judge that is no object. A rule that has its role is run once for each,
// and gets it from [FactOf].
type fact struct {
	role  Role
	value any
	at    text.Range
	ref   Ref
}

// FactOf returns what a pass of one of the roles for facts is about.
func FactOf[T carrier.Fault | UnreachedPod | chart.Loss | UnusedIgnore | UnusedPatch | PeriodFlag](p *Pass) T {
	var value T
	if p.fact != nil {
		value, _ = p.fact.value.(T)
	}
	return value
}

func (c *check) judgeFact(f fact) []*report {
	run := &run{rules: c.rules}
	pass := &Pass{Object: &Object{Ref: f.ref, Role: f.role}, Cluster: &Cluster{c.view}, run: run, fact: &f}
	for _, rules := range [][]Rule{c.rules.mending, c.rules.judging} {
		for i := range rules {
			if pass.rule = &rules[i]; pass.rule.runsOn(f.role) {
				pass.rule.Run(pass)
			}
		}
	}
	return run.reports
}

// judgeFaults reports the text in a unit that could not be read.
func (u *unitCheck) judgeFaults() []*report {
	faults := u.reading.Faults
	mayBeInstalled := func(found []object.Found) bool { return found[0].Bare && found[0].Route == k8s.UnknownRoute }
	if slices.ContainsFunc(u.objects, mayBeInstalled) && !u.notStatic && u.view.Installs().Doubt() != "" {
		faults = append(slices.Clip(faults), carrier.Fault{Text: u.reading.Text, Reason: u.view.Installs().Doubt()})
	}
	var reports []*report
	seen := map[text.Address]bool{}
	for _, fault := range faults {
		if at := fault.Text.Address(fault.Offset); !seen[at] {
			seen[at] = true
			reports = append(reports, u.judgeFault(fault)...)
		}
	}
	return reports
}

func (c *check) judgeFault(f carrier.Fault) []*report {
	restOfLine := text.Span{Start: f.Offset, End: max(f.Offset, text.LineEnd(f.Text.Bytes, f.Offset))}
	return c.judgeFact(fact{FaultRole, f, text.Range{Text: f.Text, Span: restOfLine}, Ref{Kind: f.Kind}})
}

// An UnreachedPod lies in a kubelet directory and parses, but the kubelet never gets to it.
type UnreachedPod struct {
	// Listed is set for an item of a List. Any other follows the first document of its file.
	Listed bool
}

// judgeUnread reports a static pod whose fields the kubelet never gets to, although they parse.
// It also reports whether the pod is none at all to the kubelet.
func (c *check) judgeUnread(o *Object) (reports []*report, isNoPod bool) {
	document := o.object.Document
	inKubeletDirectory := o.object.Bare && o.object.Route == k8s.KubeletDirectory && !c.notStatic
	switch {
	case inKubeletDirectory && (o.object.Listed || document.Later):
		return c.judgeFact(fact{UnreachedRole, UnreachedPod{o.object.Listed}, o.Root.field.Range(), o.Ref}), true
	case o.Static && document.NotJSON != nil && document.Manifest && !o.object.IsKubeadmPatch():
		return c.judgeFault(carrier.Fault{
			Text:    document.Text,
			Offset:  document.NotJSON.Offset,
			Reason:  document.NotJSON.Problem,
			Invalid: true,
			Kind:    o.Kind,
			Static:  true,
		}), false
	default:
		return nil, false
	}
}

// An UnusedIgnore silenced nothing.
type UnusedIgnore struct {
	Rule string
	// Rules are the IDs of all that there are, whether they are on or not.
	Rules []string
	// Ran is set if the rule was run in full. Only then can its ignore be known to be needless.
	Ran bool
}

// judgeIgnores reports the ignores that silenced nothing.
func (u *unitCheck) judgeIgnores() []*report {
	settled := map[identity]bool{}
	for _, i := range u.audit.used {
		settled[i.identity()] = true
	}
	var reports []*report
	for _, i := range u.audit.written {
		if !settled[i.identity()] {
			settled[i.identity()] = true
			unused := UnusedIgnore{i.rule, ruleIDs(u.rules.options.Rules), u.rules.runsInFull(i.rule)}
			reports = append(reports, u.judgeFact(fact{role: IgnoreRole, value: unused, at: i.at})...)
		}
	}
	return reports
}

// An UnusedPatch sets a priority field, and is never applied.
type UnusedPatch struct {
	// Reason says why, as a clause.
	Reason string
}

// judgeUnusedPatches reports the targets in a kustomization that choose nothing, and the documents in kubeadm's patch
// directory that kubeadm passes over for their names.
func (u *unitCheck) judgeUnusedPatches() []*report {
	var reports []*report
	for _, target := range u.unusedTargets {
		if u.unit.Start <= target.At.Start && target.At.Start < u.unit.End {
			unused := UnusedPatch{"its target matches no " + target.Kind + " in any build"}
			reports = append(reports, u.judgeFact(fact{role: PatchRole, value: unused, at: text.Range{Text: u.reading.Text, Span: u.inUnit(target.At)}})...)
		}
	}
	named := sync.OnceValue(func() []string { return object.PatchDirectories(u.reading) })
	for _, d := range u.reading.Documents {
		for file, patch := range object.KubesprayPatches(d.Root()) {
			_, isApplied := k8s.ParsePatchName(file)
			if field := object.PatchedPriority(patch); field.Exists() && !isApplied {
				unused := UnusedPatch{"Kubespray writes it to " + path.Base(file) + ", and " + k8s.WhyNoPatch(file)}
				reports = append(reports, u.judgeFact(fact{role: PatchRole, value: unused, at: field.Key.Range()})...)
			}
		}
		file := d.Path()
		_, isApplied := k8s.ParsePatchName(file)
		if isApplied || file == "" || k8s.IsTemplateName(file) || d.Route != k8s.UnknownRoute {
			continue
		}
		field := object.PatchedPriority(d.Root())
		if !field.Exists() || !u.view.IsAmongKubeadmPatches(d, named) {
			continue
		}
		reports = append(reports, u.judgeFact(fact{role: PatchRole, value: UnusedPatch{k8s.WhyNoPatch(file)}, at: field.Key.Range()})...)
	}
	return slices.CompactFunc(reports, func(a, b *report) bool { return a.identity() == b.identity() })
}

// A PeriodFlag is the name of a flag by which a command line tries to set a period of a kubelet's shutdown.
type PeriodFlag string

func (u *unitCheck) judgeCommandLines() (reports []*report) {
	t := u.reading.Text
	hasFlags := func(found []object.Found) bool { return found[0].Shape == object.KubeletFlags }
	if !u.unit.Found.Any(skim.Kubelet) || slices.ContainsFunc(u.objects, hasFlags) {
		return nil
	}
	for _, at := range k8s.PeriodFlags(t.Bytes) {
		reports = append(reports, u.judgeFact(fact{role: FlagRole, value: PeriodFlag(t.Bytes[at.Start:at.End]), at: text.Range{Text: t, Span: at}})...)
	}
	return reports
}
