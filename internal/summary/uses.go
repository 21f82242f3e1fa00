package summary

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
)

// A Use is an object that names a class.
type Use struct {
	Class                 string
	Kind, Namespace, Name string
	At                    locate.Location
	// Variable is set if the class is what a variable such as ${NAME} holds. Class is then that name.
	Variable bool
	// IsLayer is set if a build may have a later word on the class.
	IsLayer bool
	// Pointer is the path of the key, if it is among some values or the like.
	Pointer string
}

// UseOf returns the use that one of an object's class names is.
func UseOf(o *object.Object, name object.Field) Use {
	use := Use{Class: name.Text(), Kind: o.Kind, Namespace: o.Namespace, Name: o.Name, At: name.Location()}
	use.IsLayer = o.Shape == object.PodSpec && (o.MayBeLayer() || o.MayBePatch())
	if o.Shape == object.ClassName {
		use.Pointer = name.Pointer()
	}
	return use
}

func (Use) topic() Topic { return Uses }

func readUses(u *unit) []Fact {
	var uses []Fact
	for renderings := range u.objects {
		earlier := len(uses)
		for _, o := range renderings {
			if name := object.VariableIn(o.ClassField().Text()); name != "" {
				uses = append(uses, Use{Class: name, Variable: true})
			}
			for _, name := range o.ClassNames() {
				if use := UseOf(o, name); len(renderings) == 1 || !slices.Contains(uses[earlier:], Fact(use)) {
					uses = append(uses, use)
				}
			}
		}
	}
	return uses
}
