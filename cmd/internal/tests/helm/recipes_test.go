//go:build integration

package helm

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const checkout = "../../../.."

const shopTemplate = "charts/shop/templates/pod.yaml"

// project has the files that the manual's commands name.
var project = map[string]string{
	"charts/shop/Chart.yaml":  "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
	"charts/shop/values.yaml": "priorityClassName: \"\"\n",
	shopTemplate: `apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  priorityClassName: {{ .Values.priorityClassName }}
  containers: [{name: shop, image: shop}]
`,
	"prod.yaml":    "priorityClassName: business\n",
	"classes.yaml": "apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: {name: business}\nvalue: 100\n",
}

var recipe = regexp.MustCompile("(?s)```sh\n(.*?)```")

// TestRecipes runs each command of the manual's page on a sound chart, on one that Helm cannot
// render, and on one with a wrong class.
func TestRecipes(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(checkout, "docs", "helm.md"))
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "build", "-C", checkout, "-o", bin, "./cmd/prioritylint")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	recipes := recipe.FindAllStringSubmatch(string(page), -1)
	if len(recipes) == 0 {
		t.Fatal("the page has no commands")
	}
	const slip = "priorityClassName: system-node-critcal\n"
	broken := strings.Replace(project[shopTemplate], "{{ .Values", "{{- .Values", 1)
	for _, match := range recipes {
		script := match[1]
		if output, passes := run(t, bin, script, nil); !passes {
			t.Errorf("%s fails on a sound chart:\n%s", script, output)
		}
		if output, passes := run(t, bin, script, map[string]string{shopTemplate: broken}); passes {
			t.Errorf("%s passes a chart that does not render:\n%s", script, output)
		}
		output, passes := run(t, bin, script, map[string]string{"prod.yaml": slip, "charts/shop/values.yaml": slip})
		namesTemplate := !strings.Contains(script, "|") || strings.Contains(output, "shop/templates/pod.yaml")
		if passes || !strings.Contains(output, "unknown-system-class") || !namesTemplate {
			t.Errorf("%s does not report a wrong class:\n%s", script, output)
		}
	}
}

// run runs a script in the project, with some of its files changed.
func run(t *testing.T, bin, script string, changed map[string]string) (output string, passes bool) {
	t.Helper()
	files := maps.Clone(project)
	maps.Copy(files, changed)
	command := exec.CommandContext(t.Context(), "bash", "-c", script)
	command.Dir = t.TempDir()
	command.Env = append(os.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	writeFiles(t, command.Dir, files)
	written, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return string(written), err == nil
}
