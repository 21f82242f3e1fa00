package source

import (
	"errors"
	"sort"
	"strconv"

	k8syaml "sigs.k8s.io/yaml"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A LimitError says that input is too large or too deep to be read.
type LimitError struct{ Limit string }

func (e *LimitError) Error() string { return "exceeds the limit of " + e.Limit }

// IsLimit reports whether err is a [*LimitError].
func IsLimit(err error) bool {
	var limit *LimitError
	return errors.As(err, &limit)
}

// The limits on what is parsed.
const (
	// MaxDocument is the size of the largest document. It is the kubelet's own limit.
	MaxDocument = 10 << 20
	// MaxNodes is the number of keys and values that may be in memory together.
	// A node takes some 200 bytes, and the proof of a fix holds each twice.
	MaxNodes = 1_200_000
	maxDepth = 500
)

// The errors for input that is past those limits.
var (
	ErrSize  = &LimitError{"10 MiB a document"}
	ErrNodes = &LimitError{"1.2 million keys and values in a document"}
	errDepth = &LimitError{"500 levels of nesting"}
)

// A SyntaxError says why a document does not parse.
type SyntaxError struct {
	Offset  int
	Problem string
	// Certain is set if Kubernetes' own parser rejects the text too.
	Certain bool
}

func (e *SyntaxError) Error() string { return e.Problem }

var errorLine = pattern.Lazy(`^yaml: (?:line (\d+): )?`)

// searchable is the size up to which a document is parsed again to find the
// line of its error.
const searchable = 256 << 10

// explain turns kyaml's error for data into one with an offset.
func explain(data []byte, err error, o Options) *SyntaxError {
	problem := &SyntaxError{Offset: locate(data, err), Problem: errorLine().ReplaceAllString(err.Error(), "")}
	if !o.Template {
		_, k8sErr := k8syaml.YAMLToJSON(data)
		problem.Certain = k8sErr != nil
	}
	return problem
}

// locate returns the offset of the text on the line that caused err. kyaml often
// names the line where the enclosing block starts, so the true line is found as
// the end of the shortest run of lines that fails in the same way.
func locate(data []byte, err error) int {
	start := namedLine(data, err)
	if len(data) <= searchable {
		var starts []int
		for line := range text.Lines(data, start) {
			starts = append(starts, line.Start)
		}
		first := sort.Search(len(starts)-1, func(i int) bool {
			_, partErr := decode(data[:starts[i+1]])
			return partErr != nil && partErr.Error() == err.Error()
		})
		start = starts[first]
	}
	lastByte := text.NextLine(data, start) - 1
	return text.SkipSpace(data[:lastByte], start)
}

// namedLine returns the offset of the line that err names, or else of the first.
func namedLine(data []byte, err error) (start int) {
	match := errorLine().FindStringSubmatch(err.Error())
	if match == nil {
		return 0
	}
	number, _ := strconv.Atoi(match[1]) // 0 if there is none
	for line := range text.Lines(data, 0) {
		start = line.Start
		number--
		if number <= 0 {
			break
		}
	}
	return start
}
