//go:build integration

package renderers

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/prioritylint/prioritylint/internal/parallel"
)

// These are the languages in which other files are merged into a pod. Their programs take one sample at a time.

var asItIs = []func(*generator, block) block{func(_ *generator, b block) block { return b }}

// try returns what a program prints, or "" if it fails.
func try(t *testing.T, dir string, environment []string, program string, args ...string) string {
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = dir
	command.Env = append(os.Environ(), environment...)
	output, err := command.Output()
	if command.ProcessState == nil {
		t.Fatal(err) // it was not even started
	}
	if err != nil {
		return ""
	}
	return string(output)
}

// oneByOne returns an engine that renders each sample by itself, on all cores.
func oneByOne(render func(t *testing.T, dir string) []string) func(*testing.T, string, []string) [][]string {
	return func(t *testing.T, root string, names []string) [][]string {
		renderings := make([][]string, len(names))
		parallel.For(len(names), parallel.Cores(), func(_, i int) { renderings[i] = render(t, filepath.Join(root, names[i])) })
		return renderings
	}
}

var ytt = &language{
	name: "ytt", file: "config/pod.yaml", rarity: 4, assemble: assembleYtt, inclusions: asItIs,
	open: "#@", not: "not ", end: "end",
	opening: func(condition, negation string) string { return "if " + negation + "data.values." + condition + ":" },
	habits:  []habit{{indented: true}},
	values:  []string{"#@ data.values.a"},
	render: oneByOne(func(t *testing.T, dir string) (renderings []string) {
		for _, values := range [][2]bool{{false, true}, {true, false}} {
			settings := []string{fmt.Sprint("V_a=", values[0]), fmt.Sprint("V_b=", values[1]), "V_c=true"}
			renderings = append(renderings, try(t, dir, settings, "ytt", "--file", "config", "--data-values-env-yaml", "V"))
		}
		return renderings
	}),
}

func assembleYtt(g *generator) string {
	if g.oneIn(2) {
		plain := *g.language
		plain.opening = nil
		g.language = &plain
	}
	if g.oneIn(3) {
		g.files["config/overlay.yaml"] = "#@ load(\"@ytt:overlay\", \"overlay\")\n#@overlay/match by=overlay.all\n---\nspec:\n  #@overlay/match missing_ok=True\n" + g.extra() + "\n"
	}
	pod := g.wholePod(g.spec()).text()
	// ytt wants a colon after else, and "#!" before a remark.
	return "#@ load(\"@ytt:data\", \"data\")\n" + strings.NewReplacer("#@ else ", "#@ else:", "# ", "#! ").Replace(pod) + "\n"
}

var overlays = []string{"east", "west"}

var kustomize = &language{
	name: "kustomize", file: "base/pod.yaml", rarity: 6, assemble: assembleBuilds, inclusions: asItIs,
	habits: []habit{{}},
	values: []string{"1"},
	render: oneByOne(func(t *testing.T, dir string) (renderings []string) {
		for _, overlay := range overlays {
			renderings = append(renderings, try(t, dir, nil, "kustomize", "build", overlay))
		}
		return renderings
	}),
}

const patchHead = "apiVersion: v1\nkind: Pod\nmetadata: {name: etcd, namespace: kube-system}\n"

func assembleBuilds(g *generator) string {
	g.files["base/kustomization.yaml"] = "resources: [pod.yaml]\n"
	for _, dir := range overlays {
		kustomization := "resources: [../base]\n"
		switch g.IntN(9) {
		case 0, 1:
			kustomization += "patches: [{path: patch.yaml}]\n"
			g.files[dir+"/patch.yaml"] = patchHead + g.mergePatch()
		case 2, 3:
			kustomization += "patches: [{path: patch.yaml, target: {kind: Pod}}]\n"
			g.files[dir+"/patch.yaml"] = g.jsonPatch()
		case 4:
			kustomization += "components: [part]\n"
			g.files[dir+"/part/kustomization.yaml"] = fmt.Sprintf("apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\npatches:\n- target: {kind: Pod}\n  patch: %q\n", g.jsonPatch())
		case 5:
			kustomization += "transformers: [change.yaml]\n"
			g.files[dir+"/change.yaml"] = fmt.Sprintf("apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: change}\npatch: %q\n", patchHead+"spec:\n"+g.extra())
		case 6:
			kustomization = "resources: [../base, site.yaml]\nreplacements:\n- source: {kind: ConfigMap, fieldPath: data.class}\n" +
				"  targets: [{select: {kind: Pod}, fieldPaths: [spec.priorityClassName], options: {create: true}}]\n"
			g.files[dir+"/site.yaml"] = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: site, annotations: {config.kubernetes.io/local-config: 'true'}}\ndata: {class: " + clusterCritical + "}\n"
		}
		g.files[dir+"/kustomization.yaml"] = kustomization
	}
	return g.wholePod(g.spec()).text() + "\n"
}

// mergePatch returns a spec with priority fields that may be misspelled or misplaced.
func (g *generator) mergePatch() string {
	fields := g.entries(pick(g, []string{g.class()}, []string{g.number()}, []string{g.class(), g.number()})...)
	if g.oneIn(6) {
		return "spec:\n  securityContext:\n  " + fields.lines[0] + "\n"
	}
	return "spec:\n" + fields.text() + "\n"
}

func (g *generator) jsonPatch() (patch string) {
	for range 1 + g.IntN(2) {
		key, value, _ := strings.Cut(pick(g, g.class(), g.class(), g.number()), ": ")
		patch += fmt.Sprintf("- {op: %s, path: /spec/%s, value: %s}\n", pick(g, "add", "add", "replace", "remove", "test"), key, value)
	}
	return patch
}

const kubeadmConfig = `apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
localAPIEndpoint: {advertiseAddress: 192.0.2.1}
nodeRegistration: {name: node, criSocket: "unix:///run/none"}
patches: {directory: patches}
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.3
`

var kubeadm = &language{
	name: "kubeadm", file: "patches/etcd.yaml", rarity: 15,
	habits: []habit{{}},
	assemble: func(g *generator) string {
		g.files["kubeadm.yaml"] = kubeadmConfig
		if g.oneIn(3) {
			g.files["patches/etcd1+merge.yaml"] = g.mergePatch()
		}
		if g.oneIn(3) {
			g.files["patches/etcd2+json.yaml"] = g.jsonPatch()
		}
		return g.mergePatch()
	},
	render: oneByOne(func(t *testing.T, dir string) []string {
		state := filepath.Join(dir, "state")
		must(t, os.Mkdir(state, 0o755))
		try(t, dir, []string{"KUBEADM_INIT_DRYRUN_DIR=" + state}, "kubeadm", "init", "phase", "etcd", "local", "--dry-run", "--config", "kubeadm.yaml")
		written, _ := os.ReadFile(filepath.Join(state, "etcd.yaml")) // there is none if it failed
		return []string{strings.ReplaceAll(string(written), state, "")}
	}),
}
