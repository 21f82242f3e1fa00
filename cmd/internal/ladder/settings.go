package ladder

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

// Kubelets collects the kubelets' settings while a linter runs its rule.
type Kubelets struct {
	mu    sync.Mutex
	found map[lint.Location]configuration
}

// A configuration is one KubeletConfiguration, drop-in, patch or snippet.
type configuration struct {
	at       lint.Location
	settings k8s.Settings
	// merges is set for a drop-in or a patch. A snippet has its platform's defaults
	// filled in, and so is whole.
	merges bool
	// fault says why the settings are not known, if they are not.
	fault string
}

const renderFirst = "; name a rendered copy with --kubelet-config"

// Rule returns the rule that collects the settings. It reports nothing.
func (k *Kubelets) Rule() lint.Rule {
	k.found = map[lint.Location]configuration{}
	return lint.Rule{ID: "inspect-shutdown", Roles: []lint.Role{check.KubeletRole}, Run: k.collect}
}

func (k *Kubelets) collect(p *lint.Pass) {
	o := p.Object
	c := configuration{
		at:       o.Spec.Location(),
		settings: k8s.ReadSettings(o.Spec).OnPlatform(o.Kind),
		merges:   o.Fragment && o.Kind == k8s.KubeletConfiguration,
		fault:    faultOf(o),
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if other, seen := k.found[c.at]; seen {
		c.fault = cmp.Or(other.fault, c.fault)
		if c.fault == "" && !reflect.DeepEqual(other.settings, c.settings) {
			c.fault = "a template decides its settings" + renderFirst
		}
	}
	k.found[c.at] = c
}

// configurations returns what was collected, in the order of the files and their lines.
func (k *Kubelets) configurations() []configuration {
	return slices.SortedFunc(maps.Values(k.found), func(a, b configuration) int {
		return cmp.Or(comparePaths(a.at.Path, b.at.Path), cmp.Compare(a.at.Line, b.at.Line), cmp.Compare(a.at.Column, b.at.Column))
	})
}

// faultOf says why nothing can be concluded from an object's settings, or returns "".
func faultOf(o *lint.Object) string {
	for _, f := range shutdownFields(o.Spec) {
		if templateDecides(o, f) {
			return fmt.Sprintf("a template decides %q", cmp.Or(f.Name(), k8s.ByPriorityKey)) + renderFirst
		}
	}
	for _, key := range []string{k8s.TotalPeriodKey, k8s.CriticalPeriodKey} {
		period := o.Spec.Get(key)
		isUnset := !period.Written() || (o.Fragment && period.State() == lint.Absent)
		if !isUnset && !isDuration(period) {
			return fmt.Sprintf("the kubelet will not start, since %q is no duration, such as 30s", period.Name())
		}
	}
	if k8s.ReadSettings(o.Spec).Unknown {
		return fmt.Sprintf("a value in %q or %q cannot be read", k8s.ByPriorityKey, k8s.GatesKey)
	}
	return ""
}

// shutdownFields returns the fields of a kubelet's settings that decide its shutdown.
func shutdownFields(settings lint.Field) []lint.Field {
	stages := settings.Get(k8s.ByPriorityKey)
	fields := []lint.Field{settings.Get(k8s.TotalPeriodKey), settings.Get(k8s.CriticalPeriodKey), stages}
	for _, stage := range stages.Items() {
		fields = append(fields, stage, stage.Get(k8s.NumberKey), stage.Get(k8s.SecondsKey))
	}
	// Many templates write their gates in a loop, and hardly any turns these two off.
	for _, name := range []string{k8s.ShutdownGate, k8s.ByPriorityGate} {
		if gate := settings.Get(k8s.GatesKey, name); gate.Written() {
			fields = append(fields, gate)
		}
	}
	return fields
}

func isDuration(f lint.Field) bool {
	written, isString := f.Str()
	_, err := time.ParseDuration(written)
	return isString && err == nil
}
