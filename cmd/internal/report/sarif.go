package report

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/prioritylint/prioritylint/lint"
)

// These types are the part of SARIF 2.1.0 that the report uses.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		FullDescription  sarifText `json:"fullDescription"`
		Help             sarifText `json:"help"`
		Default          struct {
			Level lint.Severity `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   lint.Severity `json:"level"`
		Message sarifText     `json:"message"`
	}
	sarifResult struct {
		RuleID       string            `json:"ruleId"`
		RuleIndex    int               `json:"ruleIndex"`
		Level        lint.Severity     `json:"level"`
		Message      sarifText         `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Related      []sarifLocation   `json:"relatedLocations,omitempty"`
		Fingerprints map[string]string `json:"partialFingerprints"`
		Fixes        []sarifFix        `json:"fixes,omitempty"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifLocation struct {
		ID       int `json:"id,omitempty"`
		Physical struct {
			Artifact sarifArtifact `json:"artifactLocation"`
			Region   sarifRegion   `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifArtifact struct {
		URI string `json:"uri"`
	}
	sarifRegion struct {
		Path      string `json:"-"`
		Line      int    `json:"startLine"`
		Column    int    `json:"startColumn"`
		EndLine   int    `json:"endLine"`
		EndColumn int    `json:"endColumn"`
	}
	sarifFix struct {
		Description sarifText     `json:"description"`
		Changes     []sarifChange `json:"artifactChanges"`
	}
	sarifChange struct {
		Artifact     sarifArtifact      `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted  sarifRegion `json:"deletedRegion"`
		Inserted sarifText   `json:"insertedContent"`
	}
)

func writeSARIF(w io.Writer, r *Report) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "prioritylint", Version: r.Version}
	indexes := map[string]int{}
	for i, rule := range r.Rules {
		summary := sarifText{Text: rule.Summary}
		described := sarifRule{ID: rule.ID, ShortDescription: summary, FullDescription: summary, Help: sarifText{rule.Doc, rule.Doc}}
		described.Default.Level = rule.Severity
		indexes[rule.ID], run.Tool.Driver.Rules = i, append(run.Tool.Driver.Rules, described)
	}
	invocation := sarifInvocation{Successful: len(r.Errors) == 0}
	for _, err := range r.Errors {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{lint.Error, sarifMessage(err.Error())})
	}
	run.Invocations = []sarifInvocation{invocation}

	seen := map[string]int{}
	for _, f := range r.Findings {
		// A fingerprint leaves out lines and wording, so that it outlasts changes to either.
		identity := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", []string{f.Rule, f.Path, f.Object.Kind, f.Object.Namespace, f.Object.Name})))[:32]
		seen[identity]++
		result := sarifResult{
			RuleID: f.Rule, RuleIndex: indexes[f.Rule], Level: f.Severity, Message: sarifMessage(f.Message),
			Locations:    []sarifLocation{sarifLocationOf(0, f.Location)},
			Fingerprints: map[string]string{"prioritylint/v1": fmt.Sprintf("%s:%d", identity, seen[identity])},
			Fixes:        sarifFixes(f),
		}
		for i, at := range f.Related {
			result.Related = append(result.Related, sarifLocationOf(i+1, at))
		}
		run.Results = append(run.Results, result)
	}
	return WriteJSON(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

// In a SARIF message, brackets make a link and braces a placeholder.
var sarifMarkup = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(s string) sarifText { return sarifText{Text: sarifMarkup.Replace(Clean(s))} }

func sarifLocationOf(id int, at lint.Location) sarifLocation {
	l := sarifLocation{ID: id}
	l.Physical.Artifact, l.Physical.Region = artifact(at.Path), sarifRegion(at)
	return l
}

func artifact(path string) sarifArtifact {
	uri := url.URL{Path: path}
	if filepath.IsAbs(path) {
		uri = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}
	}
	return sarifArtifact{uri.String()}
}

func sarifFixes(f lint.Finding) []sarifFix {
	if f.Fix == nil || len(f.Fix.Edits) == 0 {
		return nil
	}
	change := sarifChange{Artifact: artifact(f.Path)}
	for _, e := range f.Fix.Edits {
		change.Replacements = append(change.Replacements, sarifReplacement{sarifRegion(e.At), sarifText{Text: e.New}})
	}
	return []sarifFix{{sarifMessage(fixLabel(f.Fix)), []sarifChange{change}}}
}
