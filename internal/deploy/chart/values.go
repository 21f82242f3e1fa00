package chart

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	"github.com/prioritylint/prioritylint/internal/spell"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// checkValues returns the classes that a values.yaml offers and no template reads.
func (c *Chart) checkValues(name string, data []byte) ([]Loss, error) {
	if c.shortcuts.On() && !speaksOfClass(data) {
		return nil, nil
	}
	outline, err := c.outline()
	if err != nil {
		return nil, err
	}
	dir := path.Dir(name)
	values, err := c.valuesAs(name, data)
	if err != nil {
		return nil, err
	}
	offers := slices.DeleteFunc(slices.Clone(values.Offers), func(o summary.Offer) bool { return outline.spellsOut(dir, o.Path) })
	if len(offers) == 0 {
		return nil, nil
	}
	return c.checkOffers(dir, values.Root, offers)
}

// valuesAs returns the values of a file that has some content, which a repair may have changed.
func (c *Chart) valuesAs(name string, data []byte) (summary.Values, error) {
	if saved, _ := c.files.Text(name); bytes.Equal(saved, data) {
		return c.values(name)
	}
	return single(name, summary.Read[summary.Values](&carrier.File{Name: name, Abs: name, Data: data}, summary.AsWritten))
}

// checkOffers returns a loss for each offer that no template reads. The offers are among
// the values of the chart in dir.
func (c *Chart) checkOffers(dir string, values summary.Value, offers []summary.Offer) ([]Loss, error) {
	usage, err := c.usage()
	if err != nil {
		return nil, err
	}
	if usage.outOfView != "" {
		return nil, fmt.Errorf("%s is not in the chart, and may read any value", usage.outOfView)
	}
	var losses []Loss
	for _, o := range offers {
		if paths := usage.pathsOf(dir, o); len(paths) > 0 && !slices.ContainsFunc(paths, usage.reads) {
			own := paths[0][:len(paths[0])-len(o.Path)]
			losses = append(losses, unusedValue(o, usage.unoffered(own, values)))
		}
	}
	return losses, nil
}

// isNearMiss reports whether an offer was meant to be the value that is read.
func isNearMiss(offered, read keyPath) bool {
	if len(read) != len(offered) || !slices.Equal(read[:len(read)-1], offered[:len(read)-1]) {
		return false
	}
	_, isSlip := spell.Nearest(offered.last(), []string{read.last()})
	return isSlip || (isSpellingOfClassKey(read.last()) && isSpellingOfClassKey(offered.last()))
}

func unusedValue(o summary.Offer, unoffered []keyPath) Loss {
	loss := Loss{Cause: UnreadValue, Subject: keyPath(o.Path).String(), At: o.Key}
	if i := slices.IndexFunc(unoffered, func(read keyPath) bool { return isNearMiss(o.Path, read) }); i >= 0 {
		unoffered = unoffered[i : i+1]
		key := unoffered[0].last()
		loss.Repair = Repair{Edits: []text.Edit{{Span: o.Key, New: o.Quote + key + o.Quote}}, New: key}
	}
	if len(unoffered) == 1 {
		loss.Other = unoffered[0].String()
	}
	return loss
}
