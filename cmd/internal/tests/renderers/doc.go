// Package renderers tests fixes against the programs that really render a pod: Jinja2, text/template,
// Helm, bash, Ruby's ERB, OpenTofu, ytt, kustomize and kubeadm. The proof of a fix
// parses prioritylint's own reading of a template, and so cannot see a mistake in it.
//
// The tests are behind the build tag "integration", and fail if a program is
// missing. ".ci/run integration" installs the programs and runs them. To try more:
//
//	go test -tags integration -v ./cmd/internal/tests/renderers -cases 5000 -seed 2
package renderers
