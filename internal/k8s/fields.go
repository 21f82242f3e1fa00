// Package k8s is what prioritylint knows of Kubernetes: the names of fields and
// kinds, the system classes, the kubelet's directories and admission's decision.
// Each stands here once, for the linter, the rules and the ladder alike.
package k8s

import (
	"maps"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/spell"
)

// The keys that decide a priority.
const (
	ClassKey    = "priorityClassName"
	NumberKey   = "priority"
	PolicyKey   = "preemptionPolicy"
	ValueKey    = "value"
	DefaultKey  = "globalDefault"
	ScheduleKey = "schedulePriority"
	SourceKey   = "priorityClassSource"
)

// The annotations that bear on a priority.
const (
	CriticalAnnotation = "scheduler.alpha.kubernetes.io/critical-pod"
	MirrorAnnotation   = "kubernetes.io/config.mirror"
	HookAnnotation     = "helm.sh/hook"
)

// The values of [PolicyKey].
const (
	PreemptLower = "PreemptLowerPriority"
	PreemptNever = "Never"
)

// KarmadaSource is the only value of [SourceKey] that Karmada accepts.
const KarmadaSource = "KubePriorityClass"

// The keys that belong in each mapping.
var (
	PodKeys      = NewKeys(ClassKey, NumberKey, PolicyKey)
	ClassKeys    = NewKeys(ValueKey, DefaultKey, PolicyKey, "description")
	KarmadaKeys  = NewKeys(ScheduleKey)
	ScheduleKeys = NewKeys(ClassKey, SourceKey)
)

// ContainerLists are the keys of a pod spec that hold containers.
var ContainerLists = []string{"containers", "initContainers", "ephemeralContainers"}

// aliases are common wrong names that are too far off to be near misses.
var aliases = map[string]string{
	"priorityClass":      ClassKey,
	"preemptPolicy":      PolicyKey,
	"schedulingPriority": ScheduleKey,
}

// Keys are the keys that belong in one mapping.
type Keys struct {
	Names []string
	// Spellings are the names, followed by their common wrong names.
	Spellings []string

	targets []spell.Target
}

// NewKeys returns the set of the given keys.
func NewKeys(names ...string) Keys {
	spellings := slices.Clone(names)
	for _, alias := range slices.Sorted(maps.Keys(aliases)) {
		if slices.Contains(names, aliases[alias]) {
			spellings = append(spellings, alias)
		}
	}
	return Keys{Names: names, Spellings: spellings, targets: spell.Targets(spellings)}
}

// Has reports whether key is one of the keys, exactly.
func (k Keys) Has(key string) bool { return slices.Contains(k.Names, key) }

// Meant returns the key that a written one is, or was meant to be.
func (k Keys) Meant(written string) (key string, ok bool) {
	if spell.Find(written, k.targets) < 0 {
		return "", false // the usual case, which spares comparing it with each
	}
	spelling, ok := spell.Nearest(written, k.Spellings)
	if name, isAlias := aliases[spelling]; isAlias {
		return name, ok
	}
	return spelling, ok
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// Respelled returns the value that written is, but for its case, "_", "-" and spaces.
func Respelled(written string, values ...string) (value string, ok bool) {
	for _, value := range values {
		if strings.EqualFold(separators.Replace(value), separators.Replace(written)) {
			return value, true
		}
	}
	return "", false
}

// ValidName reports whether Kubernetes takes name for the name of a class, which must be a DNS subdomain.
func ValidName(name string) bool {
	const longest = 253
	isForeign := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' }
	for label := range strings.SplitSeq(name, ".") {
		if label == "" || strings.Trim(label, "-") != label || strings.ContainsFunc(label, isForeign) {
			return false
		}
	}
	return len(name) <= longest
}

// NamesClass reports whether a key ends in [ClassKey], in any case and with any "_"
// or "-" between its words. Such a key names a class wherever it is written.
func NamesClass(key string) bool { return EndsInWords(key, ClassKey) && isOfPods(key) }

// NamesClasses is like [NamesClass], for a key whose value is a mapping of names.
func NamesClasses(key string) bool { return EndsInWords(key, ClassKey+"s") && isOfPods(key) }

// isOfPods reports whether a key speaks of priority, and not of Kueue's WorkloadPriorityClass, which is another kind.
func isOfPods(key string) bool {
	return MentionsPriority([]byte(key)) && !strings.HasPrefix(strings.ToLower(key), "workload")
}

// MayNameClass reports whether a chart's value of that name is meant to name a class, as
// priorityClassName, podPriorityClassName and priority_class are.
func MayNameClass(key string) bool {
	if EndsInWords(key, ClassKey) || EndsInWords(key, PriorityClass) {
		return true
	}
	meant, near := PodKeys.Meant(key)
	return near && meant == ClassKey
}

// EndsInWords reports whether a key ends in some words, in any case and with any "_" or "-".
func EndsInWords(key, words string) bool {
	rest := len(words)
	for i := len(key) - 1; i >= 0 && rest > 0; i-- {
		const lowerCase = 0x20
		switch {
		case key[i] == '_' || key[i] == '-':
		case key[i]|lowerCase == words[rest-1]|lowerCase:
			rest--
		default:
			return false
		}
	}
	return rest == 0
}

// IsSlipOfClassKey reports whether a key of a chart's values is a typing error, and no other way to spell [ClassKey].
func IsSlipOfClassKey(key string) bool {
	_, isNear := spell.Nearest(strings.ToLower(key), []string{strings.ToLower(ClassKey)})
	return isNear && !EndsInWords(key, ClassKey) && !EndsInWords(key, ClassKey+"s")
}
