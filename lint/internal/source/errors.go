package source

import (
	"regexp"
	"sort"
	"strconv"

	k8syaml "sigs.k8s.io/yaml"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A LimitError says that input is too large or too deep to be read.
type LimitError struct{ Limit string }

func (e *LimitError) Error() string { return "exceeds the limit of " + e.Limit }

// ErrSize is the error for a document above [MaxDocument].
var ErrSize = &LimitError{"10 MiB a document"}

var errDepth = &LimitError{"500 levels of nesting"}

// A SyntaxError says why a document does not parse.
type SyntaxError struct {
	Offset  int
	Problem string
	// Certain is set if Kubernetes' own parser rejects the text too.
	Certain bool
}

func (e *SyntaxError) Error() string { return e.Problem }

var errorLine = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// searchable is the size up to which a document is parsed again to find the
// line of its error.
const searchable = 256 << 10

// explain locates a parser's error. kyaml often names the line where the
// enclosing block starts, so the true line is found as the shortest run of
// lines that fails in the same way.
func explain(data []byte, err error, o Options) *SyntaxError {
	var starts, ends []int
	for s := range text.Lines(data, 0) {
		starts, ends = append(starts, s.Start), append(ends, text.NextLine(data, s.End))
	}
	line := 0
	if match := errorLine.FindStringSubmatch(err.Error()); match != nil && match[1] != "" {
		line, _ = strconv.Atoi(match[1])
		line = min(line, len(starts)) - 1
	}
	if len(data) <= searchable {
		line += sort.Search(len(ends)-line-1, func(i int) bool {
			_, partErr := decode(data[:ends[line+i]])
			return partErr != nil && partErr.Error() == err.Error()
		})
	}
	problem := &SyntaxError{Offset: text.SkipSpace(data[:ends[line]-1], starts[line]), Problem: errorLine.ReplaceAllString(err.Error(), "")}
	if !o.Template {
		_, k8sErr := k8syaml.YAMLToJSON(data)
		problem.Certain = k8sErr != nil
	}
	return problem
}
