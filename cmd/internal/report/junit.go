package report

import (
	"encoding/xml"
	"fmt"
	"io"

	"github.com/prioritylint/prioritylint/lint"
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
		c := junitFailure(f)
		// GitLab shows only one of the cases that share a name.
		seen[c.Name]++
		if count := seen[c.Name]; count > 1 {
			c.Name += fmt.Sprintf(" (%d)", count)
		}
		suite.Cases = append(suite.Cases, c)
	}
	for _, err := range r.Errors {
		message := Clean(err.Error())
		suite.Cases = append(suite.Cases, junitCase{Name: message, Class: suite.Name, Error: &junitProblem{Message: message}})
	}
	if len(suite.Cases) == 0 {
		suite.Cases = []junitCase{{Name: "no findings", Class: suite.Name}}
	}
	suite.Tests = len(suite.Cases)

	document, err := xml.MarshalIndent(junitSuites{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, document)
	return err
}

func junitFailure(f lint.Finding) junitCase {
	path := Clean(f.Path)
	return junitCase{
		Name:  fmt.Sprintf("%s at %s:%d:%d", f.Rule, path, f.Line, f.Column),
		Class: f.Rule,
		File:  path,
		Line:  f.Line,
		Failure: &junitProblem{
			Message: Clean(f.Message),
			Type:    string(f.Severity),
			Text:    Style{}.Finding(f),
		},
	}
}
