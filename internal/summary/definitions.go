package summary

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Definitions are the classes and quotas that a document defines.
type Definitions struct {
	Classes []Class
	// Further classes may exist. Patterns match the names that a template may give them, and Patched has those that a patch is for.
	Patterns []*regexp.Regexp
	Patched  []string
	// templates are the classes that have placeholders.
	templates []classTemplate
	Quotas    []Quota
	// Err says why it could not be read.
	Err error
}

// A Spelling says how a class with a slip in it is read.
type Spelling int

// The spellings.
const (
	AsWritten Spelling = iota
	AsMeant            // as it would be with its misspelled, misplaced and quoted fields mended
)

func (Definitions) topic() Topic { return Classes }

func readDefinitions(u *unit) []Fact {
	d := Definitions{Err: u.failure(skim.Class)}
	for renderings := range u.objects {
		// A search cannot see into every payload that is encoded, so none of them counts.
		if !renderings[0].Document.Encoded {
			d.add(renderings, u.spelling)
		}
	}
	if len(d.Classes)+len(d.Patterns)+len(d.Patched)+len(d.Quotas) == 0 && d.Err == nil {
		return nil
	}
	return []Fact{d}
}

// AsPatch returns the definitions of a file that patches classes, and so defines none.
func (d Definitions) AsPatch() Definitions {
	patch := Definitions{Patterns: d.Patterns, Patched: slices.Clone(d.Patched)}
	for _, class := range d.Classes {
		patch.Patched = append(patch.Patched, class.Name)
	}
	return patch
}

func (d *Definitions) add(renderings []*object.Object, spelling Spelling) {
	for _, o := range renderings {
		if o.Shape == object.Class && spelling == AsMeant {
			correctSlips(o)
		}
	}
	for _, o := range object.Join(renderings, object.Whole, nil) {
		d.addRendering(o)
	}
}

func (d *Definitions) addRendering(o *object.Object) {
	if o.Shape == object.Quota {
		d.Quotas = append(d.Quotas, quotaOf(o))
	}
	if o.Shape != object.Class || o.Name == "" {
		return
	}
	name := o.NameField()
	templated := name.State() == object.Templated
	if templated {
		d.Patterns = append(d.Patterns, namePattern(name))
	} else if o.Fragment && !o.Deletes() {
		d.Patched = append(d.Patched, o.Name)
	}
	if !o.Fragment {
		class := ClassOf(o)
		t := classTemplate{class: len(d.Classes), pattern: -1, isConditional: class.Conditional, name: name.Expression()}
		if templated {
			t.pattern = len(d.Patterns) - 1
		}
		t.value = o.Spec.Get(k8s.ValueKey).Expression()
		t.isDefault = o.Spec.Get(k8s.DefaultKey).Expression()
		t.policy = o.Spec.Get(k8s.PolicyKey).Expression()
		if templated || !class.Exact || class.MayBeDefault != class.Default {
			d.templates = append(d.templates, t)
		}
		// Two templated names may be one, so neither is compared with anything.
		class.Conditional = class.Conditional || templated
		d.Classes = append(d.Classes, class)
	}
}

// namePattern returns a pattern for a name, in which a placeholder matches anything.
func namePattern(name object.Field) *regexp.Regexp {
	literal := regexp.QuoteMeta(strings.ToValidUTF8(name.Node().Value(), ""))
	return regexp.MustCompile("^" + strings.ReplaceAll(literal, text.Filler, ".*") + "$")
}

// A classTemplate is the fields of a class that have placeholders.
type classTemplate struct {
	class, pattern                 int // its indexes in the definitions; the second may be -1
	name, value, isDefault, policy object.Expression
	isConditional                  bool
}

// Filled returns the definitions with their placeholders filled in as far as they can be. If words is set, a name
// that stays wholly unknown is taken to be one of its strings.
func (d Definitions) Filled(fill object.Filler, words func() []string) Definitions {
	d.Classes = slices.Clone(d.Classes)
	d.Patterns = slices.Clone(d.Patterns)
	for _, t := range d.templates {
		class := &d.Classes[t.class]
		if name, _, ok := t.name.Fill(fill); ok {
			class.Name = name.Text
			class.Conditional = t.isConditional
			d.Patterns[t.pattern] = nil
		} else if t.pattern >= 0 && words != nil && strings.Trim(d.Patterns[t.pattern].String(), "^$.*-") == "" {
			d.Patterns[t.pattern] = anyOf(words())
		}
		policy, _, hasPolicy := t.policy.Fill(fill)
		class.Policy = cmp.Or(policy.Text, class.Policy)
		if value, _, ok := t.value.Fill(fill); ok {
			class.Value, class.HasValue = value.Int()
		}
		class.Exact = class.HasValue && (hasPolicy || t.policy == object.Expression{}) && (class.Exact || t.value != t.policy)
		if isDefault, _, ok := t.isDefault.Fill(fill); ok {
			class.Default = isDefault == source.Scalar{Type: source.Bool, Text: "true"}
			class.MayBeDefault = class.Default
		}
	}
	d.Patterns = slices.DeleteFunc(d.Patterns, func(pattern *regexp.Regexp) bool { return pattern == nil })
	d.templates = nil
	return d
}

// Unsure returns the definitions as something may leave them that patches classes in an unknown way.
func (d Definitions) Unsure() Definitions {
	d.Classes = slices.Clone(d.Classes)
	for i := range d.Classes {
		d.Classes[i].IsOmitted = false
		d.Classes[i].HasValue = false
		d.Classes[i].Exact = false
		d.Classes[i].Conditional = true
	}
	d.templates = nil
	return d
}

func anyOf(words []string) *regexp.Regexp {
	var quoted []string
	for _, word := range words {
		if k8s.ValidName(word) {
			quoted = append(quoted, regexp.QuoteMeta(word))
		}
	}
	pattern, _ := regexp.Compile("^(" + strings.Join(quoted, "|") + ")$") // it is nil if there are too many
	return pattern
}
