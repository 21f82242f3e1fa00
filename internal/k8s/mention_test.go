package k8s

import "testing"

func TestWritesPriority(t *testing.T) {
	for written, want := range map[string]bool{
		"yq '.spec.priorityClassName = env(CLASS)'": true,
		"sed s/node-critical/cluster-critical/":     true,
		`echo "  priority: 5"`:                      true,
		`"a\npriority: 5"`:                          true,
		`pod["spec"]["priority"] = 5`:               true,
		"path: /spec/priorityClass":                 true,
		"priority_class_name=name":                  true,
		"preemptionPolicy":                          true,

		"priority 100":                           false,
		"priority = 100":                         false,
		"- priority: 2000000000":                 false,
		"{name: editor, priority: 10}":           false,
		"Pin-Priority: 1001":                     false,
		"--enable-priority-and-fairness=true":    false,
		"--enable-admission-plugins=Priority":    false,
		"kind: PriorityClass":                    false,
		"/srv/priority_classes.yaml":             false,
		"--static-class system-cluster-critical": false,
	} {
		if got := WritesPriority([]byte(written)); got != want {
			t.Errorf("%s: got %v, want %v", written, got, want)
		}
	}
}
