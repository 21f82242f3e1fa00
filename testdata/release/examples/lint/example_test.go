package lint_test

import (
	"fmt"
	"log"

	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

// The path tells the linter that a kubelet reads this pod. No such file need exist.
func Example() {
	const manifest = `apiVersion: v1
kind: Pod
metadata:
  name: haproxy
spec:
  priorityClassName: system-node-critical
  containers:
  - name: haproxy
    image: haproxy:{{ version }}
`
	linter, err := lint.New(lint.Options{Rules: rules.All()})
	if err != nil {
		log.Fatal(err)
	}
	result := linter.Lint(lint.File{Path: "/etc/kubernetes/manifests/haproxy.yaml", Data: []byte(manifest)})
	if result.Err != nil {
		log.Fatal(result.Err)
	}
	for _, f := range result.Findings {
		fmt.Printf("line %d: %s: %s\n", f.Line, f.Severity, f.Rule)
		if f.Fix != nil {
			fmt.Println(f.Fix.Title)
		}
	}
	// Output:
	// line 6: warning: missing-priority
	// Add priority: 2000001000
}

// This rule wants a class on every CronJob. It says what to set and not how, so its
// fix works in JSON, in templates and in encoded payloads too.
func ExampleRule() {
	cronJobClass := lint.Rule{
		ID:       "cron-job-class",
		Severity: lint.Warning,
		Summary:  "A CronJob has no class",
		Run: func(p *lint.Pass) {
			class := p.Object.Spec.Get("priorityClassName")
			if p.Object.Kind != "CronJob" || p.Object.Fragment || class.State() != lint.Absent {
				return
			}
			p.Report(lint.Problem{
				At:      class,
				Message: fmt.Sprintf("%v has no class", p.Object),
				Fix:     "Add priorityClassName: batch",
				Changes: []lint.Change{lint.Set(class, "batch")},
			})
		},
	}
	linter, err := lint.New(lint.Options{Rules: append(rules.All(), cronJobClass)})
	if err != nil {
		log.Fatal(err)
	}

	const manifest = `apiVersion: batch/v1
kind: CronJob
metadata: {name: backup}
spec:
  jobTemplate:
    spec:
      template:
        spec:
          containers: [{name: backup, image: backup}]
`
	result := linter.Apply(lint.File{Path: "backup.yaml", Data: []byte(manifest)}, func(lint.Finding) bool { return true })
	if result.Err != nil {
		log.Fatal(result.Err)
	}
	for _, f := range result.Findings {
		fmt.Println(f)
	}
	fmt.Printf("%s", result.Fixed)
	// Output:
	// backup.yaml:8:9: warning: CronJob "backup" has no class [cron-job-class]
	// apiVersion: batch/v1
	// kind: CronJob
	// metadata: {name: backup}
	// spec:
	//   jobTemplate:
	//     spec:
	//       template:
	//         spec:
	//           priorityClassName: batch
	//           containers: [{name: backup, image: backup}]
}
