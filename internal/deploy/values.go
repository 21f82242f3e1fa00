package deploy

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/deploy/chart"
	"github.com/prioritylint/prioritylint/internal/summary"
)

// isOthersValues reports whether a file in the chart of some manifests has values that are not given to those.
func (v *View) isOthersValues(m *manifests, file string) bool {
	isValues := v.fleet().charts[file] != "" || (path.Dir(file) == m.chart && summary.IsOtherValues(path.Base(file)))
	return m.chart != "" && isValues && file != path.Join(m.chart, chart.ValuesFile) && !slices.Contains(m.valueFiles, file)
}

// isOverridden reports whether some manifests give another value in place of a class that a release or a chart's own values name.
func (v *View) isOverridden(m *manifests, use summary.Use) bool {
	var later []summary.Value
	pointer, isInRelease := strings.CutPrefix(use.Pointer, "/spec/values")
	switch {
	case use.Pointer == "":
	case isInRelease && use.Kind == summary.HelmRelease:
		for _, layer := range m.patchesTo(use.Kind, use.Name) {
			later = append(later, layer.Applier.Values)
		}
	case m.chart != "" && use.At.Path == path.Join(m.chart, chart.ValuesFile):
		later = v.valuesGiven(m)
	}
	for _, values := range slices.Backward(later) {
		if value := values.Get(strings.Split(pointer, "/")[1:]...); value.Exists {
			return value.Text != use.Class
		}
	}
	return false
}

// valuesGiven returns the values that an applier gives to its chart. The last wins.
func (v *View) valuesGiven(m *manifests) (given []summary.Value) {
	for _, file := range m.valueFiles {
		given = append(given, summary.Value{Exists: true, Fields: v.variablesAt(filepath.FromSlash(file))})
	}
	return append(given, m.Values...)
}
