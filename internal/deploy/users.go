package deploy

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
)

// Users are the objects that name a class.
type Users struct {
	First []summary.Use // a few
	Total int
}

var users = snapshot.Index[area, map[string]Users]{Topics: summary.Uses}

// Users returns the objects in reach that name a class.
func (v *View) Users(class string) Users {
	found := v.memo.users.Get(v.findUsers)[class]
	found.First = slices.Clone(found.First)
	for i, use := range found.First {
		found.First[i].At = v.named(use.At)
	}
	return found
}

func (v *View) findUsers() map[string]Users {
	byClass := map[string]Users{}
	count := func(use summary.Use) {
		users := byClass[use.Class]
		users.Total++
		if len(users.First) < Few {
			users.First = append(users.First, use)
		}
		byClass[use.Class] = users
	}
	if v.file.Alone {
		for _, use := range own[summary.Use](v) {
			count(use)
		}
		return byClass
	}
	reach, _ := v.reach()
	return users.Get(v.query, reach, func() map[string]Users {
		for _, use := range snapshot.Search[summary.Use](v.query, reach.Area, nil) {
			count(use)
		}
		return byClass
	})
}
