// Package integration tests prioritylint with the programs that install and start
// it: pre-commit, the steps of the GitHub action, go install, and three shells.
//
// The tests are behind the build tag "integration", and fail if a program is
// missing. ".ci/run integration" installs the programs and runs them.
package integration
