package deploy

import (
	"path/filepath"

	"github.com/prioritylint/prioritylint/internal/summary"
)

// Users are the objects that name a class.
type Users struct {
	First []summary.Use // a few; the slice is shared
	Total int
}

// Users returns the objects in reach that name a class.
func (v *View) Users(class string) Users { return v.memo.users.Get(v.findUsers)[class] }

func (v *View) findUsers() map[string]Users {
	w := v.workspace
	byClass := map[string]Users{}
	if v.alone {
		count(byClass, w.usesIn(v.file))
		return byClass
	}
	reach := w.reachOf(v.dir)
	return w.users.Get(reach, func() map[string]Users {
		for uses := range readArea(w, reach, w.usesIn) {
			count(byClass, uses)
		}
		return byClass
	})
}

func (w *Workspace) usesIn(f File) []summary.Use {
	return summary.ReadUses(w.Open(f, filepath.ToSlash(f.Abs)))
}

// count adds uses to the users of their classes.
func count(byClass map[string]Users, uses []summary.Use) {
	for _, use := range uses {
		users := byClass[use.Class]
		users.Total++
		if len(users.First) < Few {
			users.First = append(users.First, use)
		}
		byClass[use.Class] = users
	}
}
