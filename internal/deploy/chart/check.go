package chart

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A checker checks one file of a chart's templates.
type checker struct {
	helpers  map[string]*template
	defaults func() summary.Value // the values of the file's chart
	budget
}

func (c *Chart) checkTemplate(f *file) ([]Loss, error) {
	known := &outline{} // a file that calls no template needs no other
	if mayCall(f.data) {
		var err error
		if known, err = c.outline(); err != nil {
			return nil, err
		}
	}
	if c.shortcuts.On() && !hasKey(f.data) && !known.mayCallHelper(f.data) {
		return nil, nil
	}
	templates, err := c.parse(f)
	if err != nil {
		return nil, err
	}
	checker := &checker{helpers: withOwn(known.helpers, templates), defaults: c.defaultsFor(f)}
	checker.earned = len(f.data)
	var losses []Loss
	for _, t := range templates {
		if !t.isBody() || !f.isPartial() {
			losses = append(losses, checker.check(t)...)
		}
	}
	if checker.isSpent() {
		return nil, errSteps
	}
	slices.SortStableFunc(losses, func(a, b Loss) int { return a.At.Start - b.At.Start })
	return losses, nil
}

// defaultsFor returns a function that reads the values of a template's chart, once.
func (c *Chart) defaultsFor(f *file) func() summary.Value {
	return sync.OnceValue(func() summary.Value {
		dir, _, _ := strings.Cut("./"+f.name, "/"+TemplatesDir+"/")
		values, _ := c.values(path.Join(dir, ValuesFile)) // without them, no test is decided
		return values.Root
	})
}

func mayCall(data []byte) bool { return text.Has(data, `include "`) || text.Has(data, `template "`) }

// withOwn returns the helpers with those of one file as it is now, which may not be saved.
func withOwn(helpers, own map[string]*template) map[string]*template {
	hasOnlyBody := len(own) == 1
	if hasOnlyBody || len(helpers) == 0 {
		return helpers
	}
	helpers = maps.Clone(helpers)
	for name, t := range own {
		if helpers[name] != nil {
			helpers[name] = t
		}
	}
	return helpers
}

// check returns the losses of a template, with at most one for each line that writes the field.
func (c *checker) check(t *template) []Loss {
	var losses []Loss
	seen := map[int]bool{}
	for _, s := range c.sitesOf(t) {
		if c.isSpent() {
			break
		}
		loss, found := c.checkSite(t, s)
		if found && !seen[loss.Field.Start] && !seen[loss.At.Start] && !c.isHelpersOwn(s) {
			seen[loss.Field.Start] = true
			seen[loss.At.Start] = true
			losses = append(losses, loss)
		}
	}
	return losses
}

// checkSite returns a loss that shows both without and with the template's other optional
// parts. If it shows in only one of those ways, the chart's own values choose among the parts.
func (c *checker) checkSite(t *template, s site) (Loss, bool) {
	barest, inBarest := c.sketch(t, s, assumptions{others: never}).loss()
	fullest, inFullest := c.sketch(t, s, assumptions{others: always}).loss()
	if inBarest != inFullest || barest.isPlain != fullest.isPlain {
		barest, inBarest = c.sketch(t, s, assumptions{others: never, values: c.defaults()}).loss()
		_, inFullest = c.sketch(t, s, assumptions{others: always, values: c.defaults()}).loss()
	}
	// The rules about objects see the template with all its parts, and report what is plain there.
	isLeftToRules := barest.isPlain && fullest.isPlain
	return barest, inBarest && inFullest && !isLeftToRules
}

// isHelpersOwn reports whether a site is reached through a helper that is broken there by
// itself. That is reported where the helper is defined.
func (c *checker) isHelpersOwn(s site) bool {
	if s.call == nil {
		return false
	}
	name, _ := calleeOf(s.call)
	helper := c.helpers[name]
	return slices.ContainsFunc(c.sitesOf(helper), func(inner site) bool {
		if inner.node != s.node || inner.offset != s.offset {
			return false
		}
		loss, found := c.checkSite(helper, inner)
		return found && loss.Cause.Effect() == Broken
	})
}

// loss returns what is wrong with the field at the sketch's site.
func (k *sketch) loss() (Loss, bool) {
	key := k.find()
	if key < 0 || k.isSpent() {
		return Loss{}, false
	}
	output := join(k.pieces)
	k.spend(len(output) / bytesPerStep)
	f := readField(output, key)
	for _, check := range []func(field) (Loss, bool){k.misreadLoss, k.layoutLoss, k.guardLoss} {
		if loss, found := check(f); found {
			data := k.template.file.data
			start := k.siteSpan().Start
			loss.Field = text.Span{Start: text.LineStart(data, start), End: text.NextLine(data, start)}
			return loss, true
		}
	}
	return Loss{}, false
}

// siteSpan returns the site's key, or the call that leads to it.
func (k *sketch) siteSpan() text.Span {
	if k.site.call != nil {
		span, _ := k.template.file.spanOf(k.site.call)
		return span
	}
	return text.Span{Start: k.site.offset, End: k.site.offset + len(k8s.ClassKey)}
}
