package lint

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/skim"
	"github.com/prioritylint/prioritylint/lint/internal/text"
	"github.com/prioritylint/prioritylint/lint/internal/walk"
)

// An index holds the classes and quotas of some files, and nothing else of them.
type index struct {
	classes  map[string][]Class
	defaults []string         // the names of classes that may be defaults
	vague    []*regexp.Regexp // the names of fragments, and those that templated classes may have
	quotas   []quota
	err      error // why a file could not be read
}

func (ix *index) add(other *index) {
	for name, classes := range other.classes {
		if ix.classes == nil {
			ix.classes = map[string][]Class{}
		}
		ix.classes[name] = append(ix.classes[name], classes...)
	}
	ix.defaults = append(ix.defaults, other.defaults...)
	ix.vague = append(ix.vague, other.vague...)
	ix.quotas = append(ix.quotas, other.quotas...)
	ix.err = cmp.Or(ix.err, other.err)
}

// mayName reports whether a class of that name may exist, although none is known.
func (ix *index) mayName(name string) bool {
	return slices.ContainsFunc(ix.vague, func(pattern *regexp.Regexp) bool { return pattern.MatchString(name) })
}

func namePattern(name Field) *regexp.Regexp {
	literal := regexp.QuoteMeta(strings.ToValidUTF8(name.node().Value(), ""))
	return regexp.MustCompile("^" + strings.ReplaceAll(literal, text.Filler, ".*") + "$")
}

// setOrigin marks all classes as coming from origin.
func (ix *index) setOrigin(origin Origin) {
	for _, classes := range ix.classes {
		for i := range classes {
			classes[i].Origin = origin
		}
	}
}

// survey yields the objects in those documents of a file that have one of the
// signs. It reads them as their fixes would leave them, and reports nothing.
func (c *check) survey(signs skim.Signs) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		if c.result.Skipped != "" {
			return
		}
		c.input.Filter = func(data []byte) (bool, []text.Span) { return skim.Scan(data).Any(signs) || c.linter.parseAll, nil }
		c.cluster.blind = true // the survey is what the other classes are learnt from
		for c.unit = range c.input.Units() {
			reading := c.unit.Read()
			c.result.Err = cmp.Or(c.result.Err, reading.Limit)
			for _, f := range reading.Faults {
				c.result.Err = cmp.Or(c.result.Err, fmt.Errorf("line %d: %s", c.locate(faultReport(f).at).Line, f.Reason))
			}
			for _, siblings := range c.objects(reading) {
				c.mend(siblings)
				if slices.ContainsFunc(siblings, func(o *Object) bool { return !yield(o) }) {
					return
				}
			}
		}
	}
}

func (l *Linter) indexFile(f File) *index {
	ix, c := &index{}, l.newCheck(f)
	for o := range c.survey(skim.Class) {
		name := o.Root.Get("metadata", "name")
		switch {
		case o.Role == QuotaRole:
			ix.quotas = append(ix.quotas, quotaOf(o))
		case o.Role != ClassRole || o.Name == "":
		case o.Fragment:
			ix.vague = append(ix.vague, namePattern(name))
		default:
			class := o.Class()
			if name.State() == Templated {
				// Two such names may be one, so neither is compared with anything.
				class.Conditional, ix.vague = true, append(ix.vague, namePattern(name))
			}
			ix.add(&index{classes: map[string][]Class{class.Name: {class}}})
			if class.mayBeDefault {
				ix.defaults = append(ix.defaults, class.Name)
			}
		}
	}
	if err := cmp.Or(f.entry.Err, c.result.Err); err != nil {
		ix.err = fileError(f.Path, err)
	}
	return ix
}

// readInventory reads the classes that the cluster has now.
func (l *Linter) readInventory() (*index, error) {
	inventory := new(index)
	if len(l.options.Classes) == 0 {
		return inventory, nil
	}
	entries := walk.Files(l.options.Classes, walk.Options{Dir: l.dir})
	for ix := range walk.Map(context.Background(), entries, func(e walk.Entry, data []byte) *index {
		ix := l.indexFile(fileOf(e, data))
		// kubectl's table, its error or its silence must not pass for a cluster without classes.
		data, _ = text.FromUTF16(data)
		if ix.err == nil && !bytes.Contains(data, []byte("kind")) && slices.ContainsFunc(l.options.Classes, func(path string) bool { return walk.Abs(l.dir, path) == e.Abs }) {
			ix.err = fmt.Errorf(`%s: it holds no manifests; use "kubectl get priorityclasses -o yaml"`, e.Path)
		}
		return ix
	}) {
		inventory.add(ix)
	}
	if inventory.err != nil {
		return nil, fmt.Errorf("reading the cluster's classes: %w", inventory.err)
	}
	inventory.setOrigin(FromInventory)
	return inventory, nil
}

// usesIn returns the objects in a file that name a class, by that name.
func (l *Linter) usesIn(f File) map[string][]Use {
	uses := map[string][]Use{}
	for o := range l.newCheck(f).survey(skim.ClassKey | skim.Class | skim.Payload) {
		for _, name := range o.ClassNames() {
			if use, earlier := (Use{o.Ref, name.Location()}), uses[name.Text()]; len(earlier) == 0 || earlier[len(earlier)-1] != use {
				uses[name.Text()] = append(earlier, use)
			}
		}
	}
	return uses
}

// inInventory reports whether the file at an absolute path is part of [Options.Classes].
func (l *Linter) inInventory(abs string) bool {
	return slices.ContainsFunc(l.options.Classes, func(path string) bool { return walk.Within(walk.Abs(l.dir, path), abs) })
}
