package report

import (
	"encoding/xml"
	"fmt"
	"io"
)

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes a failed test case for each finding. A clean run has one that
// passes, since some CI systems take an empty report for a broken one.
func writeJUnit(w io.Writer, r *Report) error {
	suite := junitSuite{Name: "prioritylint", Failures: len(r.Findings), Errors: len(r.Errors)}
	seen := map[string]int{}
	for _, f := range r.Findings {
		name := fmt.Sprintf("%s at %s:%d:%d", f.Rule, Clean(f.Path), f.Line, f.Column)
		// GitLab shows only one of the cases that share a name.
		if seen[name]++; seen[name] > 1 {
			name += fmt.Sprintf(" (%d)", seen[name])
		}
		suite.Cases = append(suite.Cases, junitCase{
			Name: name, Class: f.Rule, File: Clean(f.Path), Line: f.Line,
			Failure: &junitProblem{Clean(f.Message), string(f.Severity), Style{}.Finding(f)},
		})
	}
	for _, err := range r.Errors {
		message := Clean(err.Error())
		suite.Cases = append(suite.Cases, junitCase{Name: message, Class: suite.Name, Error: &junitProblem{Message: message}})
	}
	if len(suite.Cases) == 0 {
		suite.Cases = []junitCase{{Name: "no findings", Class: suite.Name}}
	}
	suite.Tests = len(suite.Cases)
	out, err := xml.MarshalIndent(junitSuites{Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, out)
	}
	return err
}
