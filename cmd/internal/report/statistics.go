package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/prioritylint/prioritylint/lint"
)

// Fixable counts the findings that have a safe fix, and those that have an unsafe one.
func Fixable(findings []lint.Finding) (safe, unsafe int) {
	for _, f := range findings {
		switch {
		case f.Fix == nil:
		case f.Fix.Unsafe:
			unsafe++
		default:
			safe++
		}
	}
	return safe, unsafe
}

// WriteStatistics writes a line for each rule that has findings, the commonest first.
func WriteStatistics(w io.Writer, r *Report) error {
	if len(r.Findings) == 0 {
		return nil
	}
	byRule := map[string][]lint.Finding{}
	for _, f := range r.Findings {
		byRule[f.Rule] = append(byRule[f.Rule], f)
	}
	rules := slices.SortedFunc(maps.Keys(byRule), func(a, b string) int {
		return cmp.Or(len(byRule[b])-len(byRule[a]), cmp.Compare(a, b))
	})
	var table strings.Builder
	table.WriteString(r.Style.Paint("FINDINGS  SAFE FIX  UNSAFE FIX  RULE", color.Faint) + "\n")
	for _, rule := range rules {
		safe, unsafe := Fixable(byRule[rule])
		fmt.Fprintf(&table, "%8d  %8d  %10d  %s\n", len(byRule[rule]), safe, unsafe, rule)
	}
	_, err := io.WriteString(w, table.String())
	return err
}
