package check

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
)

// Built returns the files that a kustomization builds from, if f is one that was
// named or that no other holds. Each is checked in that build alone. So a program can
// show an overlay's pods, although they are written elsewhere.
func (l *Linter) Built(f File) []File {
	if !f.hasNeighbours || f.entry.Skipped != "" {
		return nil
	}
	cluster := &Cluster{linter: l, view: l.workspace.Around(f.in(l.workspace)), path: f.Path}
	var files []File
	for _, built := range cluster.view.Built() {
		path := cluster.location(locate.Location{Path: built.Path}).Path
		files = append(files, File{Path: path, Data: built.Data, entry: built.Entry, hasNeighbours: true, build: built.Build})
	}
	return files
}

// buildRemarks says why the file, if it is a kustomization, is out of view.
func (c *check) buildRemarks() []string {
	if !c.linter.options.Verbose {
		return nil
	}
	if problem := c.cluster.view.BuildProblem(); problem != nil {
		return []string{fmt.Sprintf("%s: this build is out of view, and its files are checked one by one: %v", c.path, problem)}
	}
	return nil
}

// helmSource matches the comment by which Helm says which template a document came from.
var helmSource = pattern.Lazy(`\A(?:\s|---)*# Source: (\S[^\r\n]*)`)

// nameSource gives the findings in a unit the template that it was rendered from.
func nameSource(findings []Finding, unit []byte) {
	if len(findings) == 0 {
		return
	}
	if match := helmSource().FindSubmatch(unit); match != nil {
		for i := range findings {
			findings[i].Source = string(match[1])
		}
	}
}
