package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/prioritylint/prioritylint/cmd/internal/baseline"
	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/lint"
)

// stdinPath is the path that stands for standard input.
const stdinPath = "-"

// A job is what a command was asked to do, by its flags and the configuration.
type job struct {
	options    lint.Options
	failOn     string
	format     string             // "" for a command that has no --format
	showsEdits bool               // the format has them
	paths      []string           // without standard input
	stdinName  string             // "" if standard input is not checked
	baseline   *baseline.Baseline // nil if there is none
	// baselineInUse is set if the baseline that is written is the one that other runs read.
	baselineInUse bool
	// visit, if set, gets each file before it is checked, on all cores.
	visit func(*lint.Linter, lint.File)
}

func newJob(c *cli.Context) (job, error) {
	dir, _ := os.Getwd() // without one, there is nowhere to look for a configuration
	return newJobIn(c, dir, os.ReadFile)
}

// newJobIn returns the job with the configuration that applies in a directory.
func newJobIn(c *cli.Context, dir string, read files.ReadFunc) (job, error) {
	settings, err := loadConfig(c, dir, read)
	if err != nil {
		return job{}, err
	}
	j := job{
		options: settings.Options,
		failOn:  cmp.Or(c.String("fail-on"), settings.FailOn, defaultFailOn),
		format:  c.String("format"),
	}
	if err := addFlags(&j.options, c); err != nil {
		return job{}, err
	}
	if err := j.chooseInputs(c); err != nil {
		return job{}, err
	}
	if err := j.chooseBaseline(c, settings.Baseline, read); err != nil {
		return job{}, err
	}
	return j, j.checkFlags(c)
}

// checkFlags refuses the values that the linter has no means to judge. An empty one
// comes from an unset variable, and would turn a check off in silence.
func (j *job) checkFlags(c *cli.Context) error {
	if c.IsSet("base") && c.String("base") == "" {
		return errors.New("--base needs a revision, and is empty")
	}
	if slices.Contains(c.StringSlice("kubelet-config"), "") {
		return errors.New("--kubelet-config needs a file, and is empty")
	}
	if c.IsSet("node") && c.String("node") == "" {
		return errors.New("--node needs a name, and is empty")
	}
	if allowed, hasFormat := formats[c.Command.Name]; hasFormat {
		if err := oneOf("--format", j.format, allowed); err != nil {
			return err
		}
	}
	return oneOf("--fail-on", j.failOn, choices["fail-on"])
}

// chooseInputs settles the paths, and what standard input holds.
func (j *job) chooseInputs(c *cli.Context) error {
	j.paths = c.Args().Slice()
	stdinImplied := len(j.paths) == 0 && c.IsSet("stdin-filename")
	switch {
	case slices.Contains(j.paths, ""):
		return errors.New(`a path is empty; for the working directory, write "."`)
	case stdinImplied || slices.Contains(j.paths, stdinPath):
		j.stdinName = strings.TrimPrefix(cmp.Or(c.String("stdin-filename"), stdinPath), "./")
		j.paths = slices.DeleteFunc(j.paths, func(path string) bool { return path == stdinPath })
	case len(j.paths) == 0:
		j.paths = []string{"."}
	}
	holds := ""
	if j.checksStdin() {
		holds = "the files to check"
	}
	for _, named := range []struct {
		what  string
		paths []string
	}{{"the classes", j.options.Classes}, {"the kubelet's settings", j.options.KubeletConfigs}} {
		if i := slices.Index(named.paths, stdinPath); i >= 0 {
			if holds != "" {
				return fmt.Errorf("standard input cannot hold both %s and %s", named.what, holds)
			}
			holds = named.what
			named.paths[i] = "/dev/stdin"
		}
	}
	return nil
}

func (j *job) checksStdin() bool { return j.stdinName != "" }

// stdinStandsFor reports whether standard input is checked in place of the file at a path.
func (j *job) stdinStandsFor(path string) bool {
	return j.checksStdin() && j.stdinName != stdinPath && filepath.Clean(path) == filepath.Clean(j.stdinName)
}

// fails reports whether a finding is at or above the level that the job fails on.
func (j *job) fails(r *report.Report) bool {
	if j.failOn == failNever {
		return false
	}
	lowest := slices.Index(report.Severities, lint.Severity(j.failOn))
	failing := report.Severities[:lowest+1] // they run from the most severe down
	return slices.ContainsFunc(failing, func(severity lint.Severity) bool { return r.Count(severity) > 0 })
}
