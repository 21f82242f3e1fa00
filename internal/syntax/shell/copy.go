package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
)

// copy follows cp and the like. The value of an option may be taken for a file that is
// copied to a directory, which does no harm, since nothing is known of such a file.
func (i invocation) copy() {
	if directory, rest, ok := cutTargetDirectory(i.arguments); ok {
		i.arguments = rest
		i.copyInto(directory, i.operands())
		return
	}
	operands := i.operands()
	if len(operands) < 2 {
		return
	}
	sources := operands[:len(operands)-1]
	to := operands[len(operands)-1]
	if strings.HasSuffix(to.text(), "/") || k8s.IsKubeletDirectory(to.text()) {
		i.copyInto(to, sources)
	} else {
		i.copyFile(sources[len(sources)-1], to)
	}
}

// targetOption matches the option whose value is the directory to copy into, also after other letters.
var targetOption = pattern.Lazy(`^(-[Dafpruv]*t|--target-directory)$`)

// cutTargetDirectory returns the directory that an option gives, and the other arguments.
func cutTargetDirectory(arguments []value) (directory value, rest []value, found bool) {
	for at, argument := range arguments {
		if name, ok := strings.CutPrefix(argument.text(), "--target-directory="); ok {
			argument.texts = []string{name}
			return argument, slices.Concat(arguments[:at], arguments[at+1:]), true
		}
		if at+1 < len(arguments) && targetOption().MatchString(argument.text()) {
			return arguments[at+1], slices.Concat(arguments[:at], arguments[at+2:]), true
		}
	}
	return value{}, arguments, false
}

func (i invocation) copyInto(directory value, sources []value) {
	for _, from := range sources {
		to := directory
		to.texts = []string{path.Join(directory.text(), path.Base(from.text()))}
		i.copyFile(from, to)
	}
}

func (i invocation) copyFile(from, to value) {
	content := i.read(from)
	if from.text() == "/dev/stdin" {
		content = i.in
	}
	i.write(i.chunk, to, Replace, content)
}
