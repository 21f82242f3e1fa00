package ladder

import (
	"cmp"
	"unicode/utf8"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
)

const (
	pipedWidth     = 80
	narrowestWidth = 60 // below this, the numbers alone would fill a line
	// usualNamespaceWidth is given to namespaces before all else, and holds "kube-system".
	usualNamespaceWidth = 11
	noNamespace         = "-"
)

// width returns the number of columns that a drawing may fill.
func (l Layout) width() int { return max(cmp.Or(l.Style.Width, pipedWidth), narrowestWidth) }

// A naming holds the cells of a row that say what it is about.
type naming struct{ name, namespace, file string }

func (e entry) naming(name string) naming {
	return naming{name: name, namespace: cmp.Or(e.Object.Namespace, noNamespace), file: e.position()}
}

func heading(name string) naming { return naming{name: name, namespace: "NAMESPACE", file: "FILE"} }

// namingsOf returns the heading and the rows of a table of pods.
func namingsOf(pods []Pod) []naming {
	rows := []naming{heading("POD")}
	for _, p := range pods {
		rows = append(rows, p.naming(p.label()))
	}
	return rows
}

// columns holds the widths of the cells of a naming. A namespace of 0 is not shown.
type columns struct{ name, namespace, file int }

// columnsFor returns the widths for some rows, given those that a pipe gets. A terminal
// also gets namespaces, and its room is shared out by need, with names favoured.
func (l Layout) columnsFor(rows []naming, piped columns) columns {
	if !l.Style.Terminal {
		return piped
	}
	var needed columns
	for _, row := range rows {
		needed.name = max(needed.name, lengthOf(row.name))
		needed.namespace = max(needed.namespace, lengthOf(row.namespace))
		needed.file = max(needed.file, lengthOf(row.file))
	}
	room := piped.name + piped.file + l.width() - pipedWidth - len(" ")
	given := columns{namespace: min(needed.namespace, usualNamespaceWidth, room/3)}
	room -= given.namespace
	grow := func(width *int, need int) {
		if room > 0 && *width < need {
			*width++
			room--
		}
	}
	for room > 0 && given != needed {
		grow(&given.name, needed.name)
		grow(&given.name, needed.name)
		grow(&given.file, needed.file)
		if given.file >= given.namespace || given.file == needed.file {
			grow(&given.namespace, needed.namespace)
		}
	}
	return given
}

func lengthOf(cell string) int { return utf8.RuneCountInString(report.Clean(cell)) }

// nameCells returns a row's name, and its namespace if that is shown.
func (c columns) nameCells(row naming) string {
	if c.namespace == 0 {
		return fit(row.name, c.name)
	}
	return fit(row.name, c.name) + " " + fit(row.namespace, c.namespace)
}
