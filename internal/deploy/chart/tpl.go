package chart

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

func (t *usageTracer) expands(dot value) {
	t.usesTpl = true
	t.tplDot = either(t.tplDot, dot)
}

// traceExpanded traces the text that tpl may be given: the strings among the values, and
// the charts' other files.
func (t *usageTracer) traceExpanded(c *Chart) error {
	if !t.usesTpl {
		return nil
	}
	for _, m := range t.members {
		if m.dir == "" {
			continue
		}
		files, err := c.expandable(m.dir)
		if err != nil {
			return err
		}
		for _, f := range files {
			templates, _ := t.define([]*file{f}) // text that does not parse is for some other program
			for _, expanded := range templates {
				t.trace(expanded, t.tplDot)
			}
		}
	}
	return nil
}

// expandable returns the texts of the chart in dir, outside its templates, that hold tags.
func (c *Chart) expandable(dir string) ([]*file, error) {
	valuesFile := path.Join(dir, ValuesFile)
	others := []string{path.Join(dir, TemplatesDir), path.Join(dir, SubchartsDir), valuesFile}
	// The template of a README is for a documentation tool.
	isData := func(name string) bool {
		return !slices.Contains(others, name) && !strings.Contains(path.Base(name), ".md")
	}
	files, err := c.filesUnder(dir, isData)
	if err != nil {
		return nil, err
	}
	values, err := c.values(valuesFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, tagged := range values.Tagged {
		files = append(files, &file{name: valuesFile, data: []byte(tagged)})
	}
	return slices.DeleteFunc(files, func(f *file) bool { return !text.Has(f.data, "{{") }), nil
}
