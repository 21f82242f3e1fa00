package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/lint"
)

var staticPodAPIReference = lint.Rule{
	ID:       "static-pod-api-reference",
	Severity: lint.Error,
	Summary:  "A static pod refers to an API object",
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		for _, reference := range check.APIReferences(o) {
			p.Report(lint.Problem{
				At:      reference,
				Message: fmt.Sprintf("%v refers to an API object in %q, so kubelets from 1.34 on reject the whole pod", o, reference.Name()),
			})
		}
	},
}
