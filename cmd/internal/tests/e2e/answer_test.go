package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// An answer is what a kubelet or an API server made of a manifest.
type answer struct {
	refusal  string // why it was not accepted, or ""
	number   *int32 // the API server's
	held     *int32 // the kubelet's, for a static pod
	warnings []string
}

func (a answer) accepted() bool { return a.refusal == "" }

func (a answer) String() string {
	if !a.accepted() {
		return "refuses it: " + a.refusal
	}
	return "accepts it with " + show(a.number)
}

func is(number *int32, want int32) bool { return number != nil && *number == want }

func show(number *int32) string {
	if number == nil {
		return "no number"
	}
	return fmt.Sprint(*number)
}

// The rules that say what Kubernetes will do with an object.
var (
	// unreadRules say that a kubelet will not hold a pod.
	unreadRules = []string{"invalid-syntax", "invalid-value", "shadowed-manifest"}
	// strayRules say that a field will be dropped.
	strayRules = []string{"misspelled-field", "misplaced-field"}
	// refusals pair each of the API server's reasons with the rules that foretell it.
	// Admission runs before validation, so it is the first to refuse some invalid values.
	refusals = []struct {
		reason *regexp.Regexp
		rules  []string
	}{
		{regexp.MustCompile(`^403 .*no PriorityClass with name`), []string{"undefined-class", "unknown-system-class", "invalid-value"}},
		{regexp.MustCompile(`^403 .*the integer value of priority`), []string{"priority-mismatch", "priority-without-class"}},
		{regexp.MustCompile(`^403 .*the string value of PreemptionPolicy`), []string{"priority-mismatch", "invalid-value"}},
		{regexp.MustCompile(`^403 .*already marked as default`), []string{"multiple-global-defaults"}},
		{regexp.MustCompile(`^422 .*(may not be changed|field is immutable)`), []string{"immutable-class-change", "reserved-class-name", "invalid-value"}},
		{regexp.MustCompile(`^422 .*reserved for system use`), []string{"reserved-class-name"}},
		{regexp.MustCompile(`^422 .*maximum allowed value`), []string{"class-value-too-high"}},
		{regexp.MustCompile(`^422 .*preemptionPolicy`), []string{"invalid-value"}},
		{regexp.MustCompile(`^404 `), []string{"removed-class-api", "invalid-syntax"}},
		{regexp.MustCompile(`^400 `), []string{"invalid-syntax", "invalid-value"}},
	}
)

// foretelling returns the rules of which one must fire for the API server's refusal.
func (a answer) foretelling() (rules []string) {
	for _, r := range refusals {
		if r.reason.MatchString(a.refusal) {
			rules = append(rules, r.rules...)
		}
	}
	return rules
}

// refusalRules returns every rule that says that the API server will refuse an object.
func refusalRules() (rules []string) {
	for _, r := range refusals {
		rules = append(rules, r.rules...)
	}
	return rules
}

// droppedField reports whether the API server warned that it dropped a key, other
// than those that twists add with no priority field in mind.
func (a answer) droppedField() bool {
	return slices.ContainsFunc(a.warnings, func(warning string) bool {
		_, field, unknown := strings.Cut(warning, `unknown field \"`)
		return unknown && !slices.ContainsFunc([]string{sharedKey, "Kind", "APIVersion"}, func(key string) bool { return strings.HasPrefix(field, key) })
	})
}
