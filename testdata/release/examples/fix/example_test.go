package fix_test

import (
	"fmt"
	"log"

	"github.com/prioritylint/prioritylint/fix"
	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

// One call makes both fixes, in memory. The comment and the placeholder stay.
func Example() {
	const manifest = `apiVersion: v1
kind: Pod
metadata:
  name: haproxy
spec:
  priorityClass: system-node-critical # Stop it last.
  containers:
  - name: haproxy
    image: haproxy:{{ version }}
`
	linter, err := lint.New(lint.Options{Rules: rules.All(), Static: []string{"*.j2"}})
	if err != nil {
		log.Fatal(err)
	}
	result := fix.File(linter, lint.File{Path: "haproxy.yaml.j2", Data: []byte(manifest)}, fix.Options{})
	if result.Err != nil {
		log.Fatal(result.Err)
	}
	fmt.Printf("%d fixed, %d left\n%s", len(result.Repaired), len(result.Findings), result.Fixed)
	// Output:
	// 2 fixed, 0 left
	// apiVersion: v1
	// kind: Pod
	// metadata:
	//   name: haproxy
	// spec:
	//   priorityClassName: system-node-critical # Stop it last.
	//   priority: 2000001000
	//   containers:
	//   - name: haproxy
	//     image: haproxy:{{ version }}
}
