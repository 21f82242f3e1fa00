package summary

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
)

// A Use is an object that names a class.
type Use struct {
	Class                 string
	Kind, Namespace, Name string
	At                    locate.Location
}

// ReadUses returns the objects in a file that name a class.
func ReadUses(file carrier.File) []Use {
	var uses []Use
	// Text that cannot be read is reported when its own file is checked.
	_ = eachObject(file, skim.Having(skim.ClassKey|skim.Class|skim.Payload), func(renderings []*object.Object) {
		earlier := len(uses)
		for _, o := range renderings {
			for _, name := range o.ClassNames() {
				use := Use{Class: name.Text(), Kind: o.Kind, Namespace: o.Namespace, Name: o.Name, At: name.Location()}
				if len(renderings) == 1 || !slices.Contains(uses[earlier:], use) {
					uses = append(uses, use)
				}
			}
		}
	})
	return uses
}
