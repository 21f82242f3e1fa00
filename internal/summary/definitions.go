package summary

import (
	"regexp"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Definitions are the classes and quotas that a document defines.
type Definitions struct {
	Classes []Class
	// Patterns match the names of further classes that may exist: those that a
	// fragment patches, and those that a template may name.
	Patterns []*regexp.Regexp
	Quotas   []Quota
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
	if len(d.Classes)+len(d.Patterns)+len(d.Quotas) == 0 && d.Err == nil {
		return nil
	}
	return []Fact{d}
}

// AsPatch returns the definitions of a file that patches classes, and so defines none.
func (d Definitions) AsPatch() Definitions {
	patterns := slices.Clone(d.Patterns)
	for _, class := range d.Classes {
		patterns = append(patterns, regexp.MustCompile("^"+regexp.QuoteMeta(strings.ToValidUTF8(class.Name, ""))+"$"))
	}
	return Definitions{Patterns: patterns}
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
	if o.Fragment || templated {
		d.Patterns = append(d.Patterns, namePattern(name))
	}
	if !o.Fragment {
		class := ClassOf(o)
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
