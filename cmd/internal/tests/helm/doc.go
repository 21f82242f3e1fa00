// Package helm tests the rules about charts against the real helm, and runs the recipes
// of docs/helm.md.
//
// The tests have the build tag "integration", and need helm and bash on PATH.
package helm
