package e2e

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"
	"testing"
)

// A role is a way in which manifests reach Kubernetes.
type role struct {
	path func(*draft) string // where a draft's file lies below a test's root
	text func(*draft) string // what it holds at first
	// compare gives the drafts' files to Kubernetes and to prioritylint, reports
	// each disagreement, and returns Kubernetes' answers.
	compare func(t *testing.T, api *apiServer, root string, drafts []*draft) map[*draft]answer
}

var (
	staticPods      = role{staticPath, (*draft).file, compareStaticPods}
	ordinaryPods    = role{fileName, (*draft).alone, compareOrdinaryPods}
	priorityClasses = role{classPath, (*draft).alone, compareClasses}
)

func fileName(d *draft) string {
	if d.syntax == plainJSON {
		return d.id + ".json"
	}
	return d.id + ".yaml"
}

func staticPath(d *draft) string { return path.Join(manifestDir, fileName(d)) }

// classPath gives each class a directory, and so a scope, of its own.
func classPath(d *draft) string { return path.Join(d.id, fileName(d)) }

// write writes the drafts' files below a new root, which it returns.
func (r role) write(t *testing.T, drafts []*draft) string {
	t.Helper()
	root := t.TempDir()
	for _, d := range drafts {
		writeFile(t, root, r.path(d), r.text(d))
	}
	return root
}

func compareStaticPods(t *testing.T, api *apiServer, root string, drafts []*draft) map[*draft]answer {
	held, rejected := readByKubelet(t, root, drafts)
	said := predict(t, api, root)
	answers := map[*draft]answer{}
	for _, d := range drafts {
		c := said.about(t, d, staticPath(d))
		p, ok := held[d.name]
		if !ok {
			answers[d] = answer{refusal: "the kubelet does not hold it: " + rejected[d.name]}
			c.kubernetes = answers[d].refusal
			c.expectRules(true, unreadRules)
			c.expectRung(rung{Fate: invalid})
			continue
		}
		mirror := api.admitMirror(t, p)
		mirror.held = p.Spec.Priority
		answers[d] = mirror
		c.kubernetes = fmt.Sprintf("the kubelet holds it with %s, and the API server %v", show(mirror.held), mirror)
		if !c.readsAsMended() {
			c.expectRules(false, unreadRules)
		}
		// A kubelet drops unknown keys in silence, but the API server names them.
		c.expectWarnings(api.admitPod(t, d.namespace, c.body()))
		c.expectAdmission(mirror)
		// A kubelet acts on a missing number as on 0.
		want := rung{Kubelet: cmp.Or(mirror.held, new(int32)), API: mirror.number}
		if !mirror.accepted() {
			want.Fate = refused
		}
		c.expectRung(want)
	}
	return answers
}

func compareOrdinaryPods(t *testing.T, api *apiServer, root string, drafts []*draft) map[*draft]answer {
	said := predict(t, api, root)
	answers := map[*draft]answer{}
	for _, d := range drafts {
		c := said.about(t, d, fileName(d))
		a := api.admitPod(t, d.namespace, c.body())
		answers[d] = a
		c.kubernetes = fmt.Sprint("the API server ", a)
		// The syntax of a pod that has no priority field is another linter's business.
		hasField := strings.Contains(c.text, "riority") || strings.Contains(c.text, "reemption")
		if strings.HasPrefix(a.refusal, "400") && !hasField && !c.fired("invalid-syntax") {
			continue
		}
		c.expectWarnings(a)
		c.expectAdmission(a)
		want := rung{Kubelet: a.number, API: a.number}
		switch {
		case a.accepted():
		case !strings.HasPrefix(a.refusal, "403"):
			want.Fate = invalid
		case c.rung.Fate == invalid && c.fired("invalid-value"):
			// Admission refuses a malformed name or policy before validation sees it.
			// The kubelet, which only validates, checks that fate on the same drafts.
			want.Fate = invalid
		default:
			want.Fate = refused
		}
		c.expectRung(want)
	}
	return answers
}

// clash matches a refusal that comes of comparing a class with one that exists.
var clash = regexp.MustCompile(`already marked as default|may not be changed|field is immutable|value of system-\S+ PriorityClass must be`)

// compareClasses puts a pod that names each class beside it. That pod's rung shows
// the value that prioritylint read.
func compareClasses(t *testing.T, api *apiServer, root string, drafts []*draft) map[*draft]answer {
	users := map[*draft]podID{}
	for _, d := range drafts {
		user := newPod(blockYAML, "user", "default", class{Name: d.name})
		user.take(numberKey)
		users[d] = podID{path.Join(d.id, "user.yaml"), user.name}
		writeFile(t, root, users[d].path, user.file())
	}
	said := predict(t, api, root)
	answers := map[*draft]answer{}
	for _, d := range drafts {
		c := said.about(t, d, classPath(d))
		a := api.admitClass(t, d.name, c.body())
		answers[d] = a
		c.kubernetes = fmt.Sprint("the API server ", a)
		c.expectWarnings(a)
		// A class without a value is 0 to the API server. To prioritylint it is a patch
		// to one elsewhere: its value is unknown, and it is compared with no other class.
		c.rung = said.rungs[users[d]]
		aloneWithoutValue := c.text == d.alone() && d.lacksValue()
		patch := c.rung == rung{} || aloneWithoutValue
		if patch && !c.readsAsMended() && clash.MatchString(a.refusal) {
			c.expectRules(false, []string{"multiple-global-defaults", "immutable-class-change"})
			continue
		}
		c.expectAdmission(a)
		if a.accepted() && (!patch || *a.number != 0) {
			c.expectRung(rung{Kubelet: a.number, API: a.number})
		}
	}
	return answers
}
