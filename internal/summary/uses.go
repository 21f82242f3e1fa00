package summary

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/locate"
)

// A Use is an object that names a class.
type Use struct {
	Class                 string
	Kind, Namespace, Name string
	At                    locate.Location
}

func (Use) topic() Topic { return Uses }

func readUses(u *unit) []Fact {
	var uses []Fact
	for renderings := range u.objects {
		earlier := len(uses)
		for _, o := range renderings {
			for _, name := range o.ClassNames() {
				use := Use{Class: name.Text(), Kind: o.Kind, Namespace: o.Namespace, Name: o.Name, At: name.Location()}
				if len(renderings) == 1 || !slices.Contains(uses[earlier:], Fact(use)) {
					uses = append(uses, use)
				}
			}
		}
	}
	return uses
}
