//go:build integration

package integration

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// TestGitLabJob runs the documented job, which takes the program from a tag with
// "go install".
func TestGitLabJob(t *testing.T) {
	var jobs map[string]struct {
		Script    []string
		Artifacts struct{ Reports struct{ JUnit string } }
	}
	if err := yaml.Unmarshal([]byte(snippet(t, "ci.md", "GitLab CI", "yaml")), &jobs); err != nil {
		t.Fatal(err)
	}
	job := jobs["prioritylint"]

	s := newSandbox(t)
	s.publish()
	s.addProject()
	// The tag is not a real one, so it must stay out of the user's module cache.
	// That cache serves the other modules.
	s.in(checkout).run("go", "mod", "download")
	s.set("GOPROXY", "file://"+filepath.Join(strings.TrimSpace(s.run("go", "env", "GOMODCACHE")), "cache", "download"))
	s.set("GOMODCACHE", t.TempDir())
	s.set("GOFLAGS", "-modcacherw")
	s.set("GONOPROXY", module)
	s.set("GOSUMDB", "off")
	bin := t.TempDir()
	s.set("GOBIN", bin)
	s.set("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))

	s.exits(1, "bash", "-e", "-c", strings.Join(job.Script, "\n"))
	program := filepath.Join(bin, "prioritylint")
	wantEqual(t, "version", s.run(program, "--version"), "prioritylint "+tag+"\n")
	var report struct {
		Failures []struct {
			Type string `xml:"type,attr"`
		} `xml:"testsuite>testcase>failure"`
	}
	if err := xml.Unmarshal([]byte(s.read(job.Artifacts.Reports.JUnit)), &report); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "failures", len(report.Failures), 2)

	s.run(program, "fix", "--write")
	s.run("bash", "-e", "-c", job.Script[len(job.Script)-1])
}
