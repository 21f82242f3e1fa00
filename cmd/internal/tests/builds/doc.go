// Package builds compares prioritylint's model of a kustomize build with the real
// program, which must be on PATH. Its tests need the build tag "integration".
package builds
