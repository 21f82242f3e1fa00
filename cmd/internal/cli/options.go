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
	"github.com/prioritylint/prioritylint/cmd/internal/config"
	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

// stdinPath is the path that stands for standard input.
const stdinPath = "-"

// A job is what a command was asked to do, by its flags and the configuration.
type job struct {
	options   lint.Options
	failOn    string
	format    string             // "" for a command that has no --format
	paths     []string           // without standard input
	stdinName string             // "" if standard input is not checked
	baseline  *baseline.Baseline // nil if there is none
	// followsBuilds makes the rules see the pods of each kustomization, wherever they are written.
	followsBuilds bool
}

func newJob(c *cli.Context) (job, error) {
	settings, err := loadConfig(c)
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
	if err := j.chooseBaseline(c, settings.Baseline); err != nil {
		return job{}, err
	}
	if c.IsSet("base") && j.options.Base == "" {
		return job{}, errors.New("--base needs a revision, and is empty")
	}
	if c.IsSet("kubelet-config") && c.String("kubelet-config") == "" {
		return job{}, errors.New("--kubelet-config needs a file, and is empty")
	}
	if allowed, hasFormat := formats[c.Command.Name]; hasFormat {
		if err := oneOf("--format", j.format, allowed); err != nil {
			return job{}, err
		}
	}
	return j, oneOf("--fail-on", j.failOn, choices["fail-on"])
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
	if i := slices.Index(j.options.Classes, stdinPath); i >= 0 {
		if j.checksStdin() {
			return errors.New("standard input cannot hold both the classes and the files to check")
		}
		j.options.Classes[i] = "/dev/stdin"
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
	return slices.ContainsFunc(report.Severities[:lowest+1], func(severity lint.Severity) bool {
		return r.Count(severity) > 0
	})
}

// loadConfig returns the configuration, with the built-in rules. It checks the
// values, so that a mistake in one is put down to the file.
func loadConfig(c *cli.Context) (config.Config, error) {
	settings, err := readConfig(c)
	if err != nil {
		return settings, err
	}
	settings.Options.Rules = rules.All()
	if settings.Path == "" {
		return settings, nil
	}
	if err := checkConfig(settings); err != nil {
		return settings, fmt.Errorf("%s: %w", settings.Path, err)
	}
	return settings, nil
}

func readConfig(c *cli.Context) (config.Config, error) {
	if c.IsSet("config") {
		return config.Load(c.String("config"))
	}
	dir, err := os.Getwd()
	if err != nil {
		return config.Config{}, nil // there is nowhere to look
	}
	return config.Find(dir)
}

func checkConfig(settings config.Config) error {
	settings.Options.Classes = nil      // they may be a pipe, which can be read only once
	settings.Options.KubeletConfig = "" // a flag may name another
	if _, err := lint.New(settings.Options); err != nil {
		return err
	}
	return oneOf(`"fail-on"`, cmp.Or(settings.FailOn, defaultFailOn), choices["fail-on"])
}

// addFlags lets each flag replace a single value, or add to a list.
func addFlags(o *lint.Options, c *cli.Context) error {
	o.Static = append(o.Static, c.StringSlice("static")...)
	o.NotStatic = append(o.NotStatic, c.StringSlice("not-static")...)
	o.Exclude = append(o.Exclude, c.StringSlice("exclude")...)
	o.Generated = append(o.Generated, c.StringSlice("generated")...)
	o.Classes = append(o.Classes, c.StringSlice("classes")...)
	o.Clusters = append(o.Clusters, c.StringSlice("cluster")...)
	o.Profiles = append(o.Profiles, listedNames(c, "profile")...)
	o.Disable = append(o.Disable, listedNames(c, "disable")...)
	o.Enable = append(o.Enable, listedNames(c, "enable")...)
	o.Namespace = cmp.Or(c.String("namespace"), o.Namespace)
	o.Only = append(o.Only, listedNames(c, "only")...)
	o.StaticClass = cmp.Or(c.String("static-class"), o.StaticClass)
	o.KubeletConfig = cmp.Or(c.String("kubelet-config"), o.KubeletConfig)
	o.Base = c.String("base")
	o.Verbose = c.Bool("verbose")
	for _, setting := range listedNames(c, "severity") {
		rule, level, ok := strings.Cut(setting, "=")
		if !ok {
			return fmt.Errorf("--severity takes RULE=LEVEL, not %q", setting)
		}
		if o.Severity == nil {
			o.Severity = map[string]lint.Severity{}
		}
		o.Severity[rule] = lint.Severity(level)
	}
	for i := range o.Overrides {
		yieldToFlags(&o.Overrides[i], c)
	}
	return nil
}

// yieldToFlags takes out of an override whatever a flag sets for every file.
func yieldToFlags(override *lint.Override, c *cli.Context) {
	if c.String("static-class") != "" {
		override.StaticClass = ""
	}
	for _, setting := range listedNames(c, "severity") {
		rule, level, _ := strings.Cut(setting, "=")
		if _, graded := override.Severity[rule]; graded {
			override.Severity[rule] = lint.Severity(level)
		}
	}
	override.Disable = append(override.Disable, listedNames(c, "disable")...)
}

// listedNames returns the values of a flag that takes several between commas or spaces.
func listedNames(c *cli.Context, flag string) []string {
	joined := strings.Join(c.StringSlice(flag), ",")
	return strings.FieldsFunc(joined, func(r rune) bool { return r == ',' || r == ' ' })
}
