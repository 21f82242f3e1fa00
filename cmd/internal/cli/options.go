package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/prioritylint/prioritylint/cmd/internal/config"
	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

// A job is what a command was asked to do, by its flags and the configuration.
type job struct {
	options lint.Options
	failOn  string
	paths   []string // without "-"
	stdin   string   // the name of standard input, or "" if it is not read
}

func (a *app) job(c *cli.Context) (job, error) {
	cfg, err := loadConfig(c)
	if err != nil {
		return job{}, err
	}
	j := job{options: cfg.Options, failOn: cmp.Or(c.String("fail-on"), cfg.FailOn, "warning"), paths: c.Args().Slice()}
	if err := addFlags(&j.options, c); err != nil {
		return job{}, err
	}
	switch {
	case slices.Contains(j.paths, ""):
		return job{}, errors.New(`a path is empty; for the working directory, write "."`)
	case slices.Contains(j.paths, "-"), len(j.paths) == 0 && c.IsSet("stdin-filename"):
		j.stdin = strings.TrimPrefix(cmp.Or(c.String("stdin-filename"), "-"), "./")
		j.paths = slices.DeleteFunc(j.paths, func(path string) bool { return path == "-" })
	case len(j.paths) == 0:
		j.paths = []string{"."}
	}
	if i := slices.Index(j.options.Classes, "-"); i >= 0 {
		if j.stdin != "" {
			return job{}, errors.New("standard input cannot hold both the classes and the files to check")
		}
		j.options.Classes[i] = "/dev/stdin"
	}
	if c.IsSet("base") && j.options.Base == "" {
		return job{}, errors.New("--base needs a revision, and is empty")
	}
	for _, r := range j.options.Rules {
		idle := r.Applies != nil && !r.Applies(j.options) || slices.Contains(j.options.Disable, r.ID)
		if idle && slices.Contains(j.options.Only, r.ID) && c.Command.Name != "inspect" {
			a.tell(fmt.Sprintf("The rule %s does not run: it is disabled, or needs a flag that its page names.\n", r.ID))
		}
	}
	if allowed, has := formats[c.Command.Name]; has {
		err = oneOf("--format", c.String("format"), allowed)
	}
	return j, cmp.Or(err, oneOf("--fail-on", j.failOn, choices["fail-on"]))
}

// loadConfig reads the configuration and checks its values, so that a mistake in
// one is put down to the file.
func loadConfig(c *cli.Context) (cfg config.Config, err error) {
	if c.IsSet("config") {
		cfg, err = config.Load(c.String("config"))
	} else if dir, dirErr := os.Getwd(); dirErr == nil {
		cfg, err = config.Find(dir)
	}
	if cfg.Options.Rules = rules.All(); err != nil || cfg.Path == "" {
		return cfg, err
	}
	trial := cfg.Options
	trial.Classes = nil
	_, err = lint.New(trial)
	if err = cmp.Or(err, oneOf(`"fail-on"`, cmp.Or(cfg.FailOn, "warning"), choices["fail-on"])); err != nil {
		return cfg, fmt.Errorf("%s: %w", cfg.Path, err)
	}
	return cfg, nil
}

// addFlags lets each flag replace a single value, or add to a list.
func addFlags(o *lint.Options, c *cli.Context) error {
	names := func(flag string) []string {
		return strings.FieldsFunc(strings.Join(c.StringSlice(flag), ","), func(r rune) bool { return r == ',' || r == ' ' })
	}
	o.Static = append(o.Static, c.StringSlice("static")...)
	o.NotStatic = append(o.NotStatic, c.StringSlice("not-static")...)
	o.Exclude = append(o.Exclude, c.StringSlice("exclude")...)
	o.Classes = append(o.Classes, c.StringSlice("classes")...)
	o.Clusters = append(o.Clusters, c.StringSlice("cluster")...)
	o.Profiles = append(o.Profiles, names("profile")...)
	o.Disable = append(o.Disable, names("disable")...)
	o.Only = append(o.Only, names("only")...)
	o.StaticClass = cmp.Or(c.String("static-class"), o.StaticClass)
	o.Base, o.Verbose = c.String("base"), c.Bool("verbose")
	for _, setting := range names("severity") {
		rule, level, ok := strings.Cut(setting, "=")
		if !ok {
			return fmt.Errorf("--severity takes RULE=LEVEL, not %q", setting)
		}
		if o.Severity == nil {
			o.Severity = map[string]lint.Severity{}
		}
		o.Severity[rule] = lint.Severity(level)
	}
	return nil
}

// fails reports whether a finding is at or above the level that the job fails on.
func (j job) fails(r *report.Report) bool {
	levels := choices["fail-on"] // from the highest to the lowest, then "never"
	return j.failOn != "never" && slices.ContainsFunc(levels[:slices.Index(levels, j.failOn)+1], func(level string) bool {
		return r.Count(lint.Severity(level)) > 0
	})
}
