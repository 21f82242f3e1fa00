package report

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/prioritylint/prioritylint/lint"
)

const (
	sarifVersion = "2.1.0"
	sarifSchema  = "https://json.schemastore.org/sarif-2.1.0.json"
)

func writeSARIF(w io.Writer, r *Report) error {
	log, notices, err := codeScanning.encode(sarifRunOf(r))
	if err != nil {
		return err
	}
	for _, notice := range notices {
		r.Warn(notice)
	}
	_, err = w.Write(log)
	return err
}

func sarifRunOf(r *Report) sarifRun {
	run := sarifRun{
		Invocations: []sarifInvocation{sarifInvocationOf(r.Errors)},
		ColumnKind:  "unicodeCodePoints",
		Results:     sarifResults(r),
	}
	run.Tool.Driver = sarifDriver{Name: "prioritylint", Version: r.Version}
	for _, rule := range r.Rules {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRuleOf(rule))
	}
	return run
}

func sarifLogOf(run sarifRun) sarifLog {
	return sarifLog{Schema: sarifSchema, Version: sarifVersion, Runs: []sarifRun{run}}
}

func sarifRuleOf(rule lint.Rule) sarifRule {
	described := sarifRule{
		ID:               rule.ID,
		ShortDescription: sarifText{Text: rule.Summary},
		FullDescription:  sarifText{Text: rule.Summary},
		Help:             sarifText{Text: rule.Doc, Markdown: rule.Doc},
	}
	described.Default.Level = rule.Severity
	return described
}

func sarifInvocationOf(failures []error) sarifInvocation {
	invocation := sarifInvocation{Successful: len(failures) == 0}
	for _, err := range failures {
		invocation.notify(lint.Error, err.Error())
	}
	return invocation
}

func (i *sarifInvocation) notify(level lint.Severity, message string) {
	i.Notifications = append(i.Notifications, sarifNotification{Level: level, Message: sarifMessage(message)})
}

func sarifResults(r *Report) []sarifResult {
	ruleIndexes := map[string]int{}
	for i, rule := range r.Rules {
		ruleIndexes[rule.ID] = i
	}
	prints := fingerprints{}
	results := []sarifResult{} // null would mean that the tool did not run
	for _, f := range r.findingsFromRoot() {
		result := sarifResult{
			RuleID:       f.Rule,
			RuleIndex:    ruleIndexes[f.Rule],
			Level:        f.Severity,
			Message:      sarifMessage(f.Message),
			Locations:    []sarifLocation{sarifLocationOf(f.Location)},
			Fingerprints: map[string]string{"prioritylint/v1": prints.next(f)},
			Fixes:        sarifFixes(f),
		}
		for i, at := range f.Related {
			related := sarifLocationOf(at)
			related.ID = i + 1
			result.Related = append(result.Related, related)
		}
		results = append(results, result)
	}
	return results
}

// In a SARIF message, brackets make a link and braces a placeholder.
var sarifMarkup = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(s string) sarifText { return sarifText{Text: sarifMarkup.Replace(Clean(s))} }

func sarifLocationOf(at lint.Location) sarifLocation {
	var location sarifLocation
	location.Physical.Artifact = sarifArtifactOf(at.Path)
	location.Physical.Region = sarifRegion(at)
	return location
}

func sarifArtifactOf(path string) sarifArtifact {
	uri := url.URL{Path: path}
	if filepath.IsAbs(path) {
		uri = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}
	}
	return sarifArtifact{URI: uri.String()}
}

func sarifFixes(f lint.Finding) []sarifFix {
	if f.Fix == nil || len(f.Fix.Edits) == 0 {
		return nil
	}
	change := sarifChange{Artifact: sarifArtifactOf(f.Path)}
	for _, edit := range f.Fix.Edits {
		replacement := sarifReplacement{Deleted: sarifRegion(edit.At), Inserted: sarifText{Text: edit.New}}
		change.Replacements = append(change.Replacements, replacement)
	}
	return []sarifFix{{Description: sarifMessage(fixLabel(f.Fix)), Changes: []sarifChange{change}}}
}
