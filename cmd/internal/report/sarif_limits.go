package report

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/lint"
)

// sarifLimits bound the size of a log.
type sarifLimits struct {
	results         int
	locations       int // of one result, its own included
	compressedBytes int
}

// codeScanning holds the limits past which GitHub refuses a whole log. It takes
// 10 MB of gzip; the rest is room for the fingerprints that its uploader adds.
var codeScanning = sarifLimits{results: 25_000, locations: 1_000, compressedBytes: 9_000_000}

// encode returns the log of a run, within the limits. What it leaves out is named
// in the log, and in the notices that it returns.
//
// A log that is too large first loses its fixes, which may hold whole payloads, and
// then its least severe results.
func (limits sarifLimits) encode(run sarifRun) (log []byte, notices []string, err error) {
	chosen := sarifSelection{results: min(len(run.Results), limits.results), locations: limits.locations, fixes: true}
	for {
		var selected sarifRun
		selected, notices = chosen.apply(run)
		var text bytes.Buffer
		if err := WriteJSON(&text, sarifLogOf(selected)); err != nil {
			return nil, nil, err
		}
		if text.Len() <= limits.compressedBytes {
			return text.Bytes(), notices, nil
		}
		size, err := compressedSize(text.Bytes())
		switch {
		case err != nil:
			return nil, nil, err
		case size <= limits.compressedBytes, chosen.results == 0:
			return text.Bytes(), notices, nil
		case chosen.fixes:
			chosen.fixes = false
		default:
			const margin = 0.95 // results differ in size, so aim a little low
			share := float64(limits.compressedBytes) / float64(size)
			chosen.results = int(float64(chosen.results) * share * margin)
		}
	}
}

func compressedSize(data []byte) (int, error) {
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	_, writeErr := w.Write(data)
	err := errors.Join(writeErr, w.Close())
	return compressed.Len(), err
}

// A sarifSelection is how much of a run goes into its log.
type sarifSelection struct {
	results   int
	locations int // of one result
	fixes     bool
}

// apply returns the selected part of a run, and a notice of each kind of loss.
func (s sarifSelection) apply(run sarifRun) (sarifRun, []string) {
	lostResults := len(run.Results) - s.results
	var lostLocations, lostFixes int
	run.Results = mostSevere(run.Results, s.results)
	for i := range run.Results {
		result := &run.Results[i]
		if room := s.locations - len(result.Locations); len(result.Related) > room {
			lostLocations += len(result.Related) - room
			result.Related = result.Related[:room]
		}
		if !s.fixes && len(result.Fixes) > 0 {
			lostFixes++
			result.Fixes = nil
		}
	}

	var notices []string
	invocation := run.Invocations[0]
	invocation.Notifications = slices.Clone(invocation.Notifications)
	notice := func(lost int, what string) {
		if lost > 0 {
			message := fmt.Sprintf("the SARIF log leaves out %s, to stay within the limits of GitHub code scanning", what)
			notices = append(notices, message)
			invocation.notify(lint.Warning, message)
		}
	}
	notice(lostResults, fmt.Sprintf("the least severe %d of %d findings", lostResults, lostResults+s.results))
	notice(lostLocations, Plural(lostLocations, "related location"))
	notice(lostFixes, "the fixes of "+Plural(lostFixes, "finding"))
	run.Invocations = []sarifInvocation{invocation}
	return run, notices
}

// mostSevere returns a copy of the n most severe results. They stay in order of
// position, unless some are left out: then the most severe come first.
func mostSevere(results []sarifResult, n int) []sarifResult {
	results = slices.Clone(results)
	if n < len(results) {
		slices.SortStableFunc(results, func(a, b sarifResult) int {
			return cmp.Compare(slices.Index(Severities, a.Level), slices.Index(Severities, b.Level))
		})
	}
	return results[:n]
}
