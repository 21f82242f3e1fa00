package splice

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Target is where a field is, or where it would go.
type Target struct {
	Name  string
	Entry source.Entry // missing if the field is not written
	// Mapping is the nearest parent that is written. It may be null if Owner is set.
	Mapping source.Node
	Owner   source.Entry // the entry whose value Mapping is, if there is one
	// Parents are the keys that are missing between Mapping and Name, outermost first.
	Parents []string
	// A new key follows After, or else comes before Before, or else goes first.
	After, Before source.Entry
}

// isNull reports whether the target's mapping has yet to take the place of a null.
func (t Target) isNull() bool {
	return t.Owner.Exists() && t.Mapping.Scalar().Type == source.Null
}

// lacksOnlyKey reports whether the field is not written, while its own mapping is.
func (t Target) lacksOnlyKey() bool { return !t.Entry.Exists() && len(t.Parents) == 0 }

// branch returns the template branch that a value put in the target would be in.
func (t Target) branch() text.Branch {
	for _, e := range []source.Entry{t.Entry, t.After, t.Before, t.Owner} {
		if e.Exists() {
			return e.Key.Branch()
		}
	}
	return t.Mapping.Branch()
}

// model returns the entry whose style a new key in the target copies.
func (t Target) model() source.Entry {
	if t.After.Exists() {
		return t.After
	}
	if t.Before.Exists() {
		return t.Before
	}
	if written := t.Mapping.Written(); len(written) > 0 {
		return written[0]
	}
	return t.Owner
}

// path returns the keys from the target's mapping down to its field.
func (t Target) path() []string { return append(slices.Clone(t.Parents), t.Name) }
