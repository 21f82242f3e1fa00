//go:build integration

package renderers

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// conditions are the inputs that a sample may test. Each is true or false.
var conditions = []string{"a", "b", "c"}

// A sample is a generated static pod, as files by their paths.
type sample struct {
	name  string
	files map[string]string
	// hidden files are there for the renderer, but not for the fixer.
	hidden map[string]string
	// edit, if set, is what another of its files does to each rendering once that is installed.
	edit func(string) string
	// frozen, if set, is a file that must stay as it is.
	frozen string
}

// valuesFile has the inputs of a sample that write whole lines, in JSON.
const valuesFile = "values.yaml"

// A block is some whole lines that write entries of a pod spec.
type block struct {
	lines   []string
	hasTags bool
}

func (b block) text() string { return strings.Join(b.lines, "\n") }

func join(blocks ...block) (joined block) {
	for _, b := range blocks {
		joined.lines = append(joined.lines, b.lines...)
		joined.hasTags = joined.hasTags || b.hasTags
	}
	return joined
}

func tagged(lines ...string) block { return block{lines: lines, hasTags: true} }

// A generator makes one sample.
type generator struct {
	*rand.Rand
	sample
	language *language
	habit    habit
	margin   string   // what a carrier adds to each line of the pod
	prelude  []string // the definitions that go before the pod
	count    int      // of the names handed out
	pod      string   // the file that has the pod
	values   map[string]string
}

func generate(l *language, seed uint64, number int) sample {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, uint64(number))), language: l, pod: l.file, values: map[string]string{}} //nolint:gosec // The number is an index.
	g.sample = sample{name: fmt.Sprint("case", number), files: map[string]string{}, hidden: map[string]string{}}
	g.habit = pick(g, l.habits...)
	content := l.assemble(g)
	if l.allowsCRLF && g.oneIn(10) {
		content = strings.ReplaceAll(content, "\n", "\r\n")
	}
	if _, mustBeSeen := g.files[l.file]; g.pod != l.file && !mustBeSeen && g.oneIn(3) {
		g.hidden[l.file] = content // it is kept in another repository
	} else {
		g.files[l.file] = content
	}
	if l.input != nil {
		g.addValues()
	}
	if l.input != nil && g.oneIn(5) {
		g.addBystander()
	}
	return g.sample
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// newName returns a word that no other part of any sample uses.
func (g *generator) newName() string {
	g.count++
	return fmt.Sprintf("%sn%d", g.name, g.count)
}

// entries returns lines at the depth of the pod spec.
func (g *generator) entries(lines ...string) (b block) {
	for _, line := range lines {
		b.lines = append(b.lines, g.margin+"  "+line)
	}
	return b
}

// assembleTemplate returns a pod: alone, in cloud-init's write_files, or by way of another template.
func assembleTemplate(g *generator) string {
	isCarried := g.oneIn(5)
	var body block
	if isCarried {
		body = g.cloudInit()
	} else {
		body = g.wholePod(g.spec())
	}
	content := strings.Join(slices.Concat(g.prelude, body.lines), "\n")
	if !isCarried && len(g.prelude) == 0 && g.oneIn(4) {
		return pick(g, g.language.callers...)(g, content+"\n")
	}
	return content + pick(g, "\n", "\n", "\n", "")
}

func (g *generator) cloudInit() block {
	const path = "- path: /etc/kubernetes/manifests/pod.yaml"
	g.margin = "    "
	spec := g.spec()
	head := block{lines: []string{"write_files:", path, "  content: |"}}
	if len(spec) == 1 || g.oneIn(2) {
		return join(head, g.wholePod(spec))
	}
	last := len(spec) - 1
	appending := block{lines: []string{path, "  append: true", "  content: |2"}}
	return join(head, g.wholePod(spec[:last]), appending, spec[last])
}

func (g *generator) wholePod(spec []block) block {
	var head block
	for _, line := range []string{"apiVersion: v1", "kind: Pod", "metadata:", "  name: etcd", "  namespace: kube-system"} {
		head.lines = append(head.lines, g.margin+line)
	}
	if g.oneIn(12) {
		head = join(head, g.entries(g.class()))
	}
	head.lines = append(head.lines, g.margin+"spec:"+g.lineEnd())
	return join(head, join(spec...))
}

// spec returns the entries of a pod spec, some of them in conditionals or included.
func (g *generator) spec() []block {
	blocks := g.priorityFields()
	for range g.IntN(4) {
		blocks = append(blocks, g.otherField())
	}
	g.Shuffle(len(blocks), func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
	for range g.IntN(4) {
		if len(blocks) == 0 {
			break
		}
		start := g.IntN(len(blocks))
		end := min(len(blocks), start+1+g.IntN(2))
		blocks = slices.Replace(blocks, start, end, g.wrap(join(blocks[start:end]...)))
	}
	if g.language.input != nil && g.oneIn(10) {
		blocks = slices.Insert(blocks, g.IntN(len(blocks)+1), g.input())
	}
	return slices.Insert(blocks, g.IntN(len(blocks)+1), g.containers())
}

func (g *generator) wrap(b block) block {
	if g.language.opening != nil && !g.oneIn(3) {
		return g.conditional(b)
	}
	return pick(g, g.language.inclusions...)(g, b)
}

// priorityFields returns a class and a number, each of which may be wrong, missing or repeated.
func (g *generator) priorityFields() (blocks []block) {
	for _, line := range []string{g.class(), g.number()} {
		for range pick(g, 0, 0, 1, 1, 1, 1, 1, 2) {
			field := g.entries(line + g.lineEnd())
			if g.oneIn(8) {
				field = join(g.entries("# "+g.newName()), field)
			}
			blocks = append(blocks, field)
		}
	}
	if g.oneIn(2) {
		return blocks
	}
	if len(blocks) > 0 {
		return []block{join(blocks...)}
	}
	return nil
}

func (g *generator) class() string {
	key := pick(g, k8s.ClassKey, k8s.ClassKey, k8s.ClassKey, "priorityClass")
	return key + ": " + pick(g, nodeCritical, nodeCritical, nodeCritical, clusterCritical, "system-node-critcal")
}

func (g *generator) number() string {
	key := pick(g, k8s.NumberKey, k8s.NumberKey, k8s.NumberKey, "Priority")
	return key + ": " + pick(g, "2000001000", "2000001000", "2000000000", "'2000001000'")
}

// lineEnd may return a comment, of YAML or of the template.
func (g *generator) lineEnd() string {
	switch {
	case g.oneIn(10):
		return " # " + g.newName()
	case g.oneIn(15) && g.language.comment != "":
		return " " + g.language.comment
	default:
		return ""
	}
}

func (g *generator) otherField() block {
	key := g.newName()
	switch g.IntN(7) {
	case 0:
		return tagged(g.entries(key + ": " + pick(g, g.language.values...)).lines...)
	case 1:
		return g.entries(key+":", "  inner: 1")
	case 2:
		return g.entries(key+": |", "  text")
	case 3:
		return g.entries("# "+key, key+": 1")
	default:
		return g.entries(key + ": 1")
	}
}

func (g *generator) containers() block {
	if g.oneIn(5) {
		return g.entries("containers: [{name: etcd, image: etcd}]")
	}
	dash := pick(g, "", "  ")
	list := g.entries("containers:", dash+"- name: etcd", dash+"  image: etcd", dash+"  args:", dash+"  - first")
	if g.oneIn(3) {
		list = join(list, g.wrap(g.entries(dash+"  - "+g.newName())))
	}
	if g.oneIn(2) {
		list = join(list, g.entries(dash+"  - last"))
	}
	if g.oneIn(12) {
		list = join(list, g.entries(dash+"  "+g.class()))
	}
	return list
}

// conditional puts a block in a branch, perhaps beside others.
func (g *generator) conditional(b block) block {
	l := g.language
	opening := l.opening(pick(g, conditions...), pick(g, "", "", l.not))
	if len(b.lines) == 1 && !b.hasTags && l.close != "" && g.oneIn(6) {
		line := strings.TrimLeft(b.lines[0], " ")
		indentation := strings.TrimSuffix(b.lines[0], line)
		return tagged(indentation + l.tag(opening, habit{}) + line + l.tag(l.end, habit{}))
	}
	result := join(g.tagLine(opening), b)
	if l.orElse != nil && g.oneIn(6) {
		result = join(result, g.tagLine(l.orElse(pick(g, conditions...))), g.alternative(b))
	}
	if g.oneIn(3) {
		result = join(result, g.tagLine("else"), g.alternative(b))
	}
	return join(result, g.tagLine(l.end))
}

// alternative returns what another branch may hold, where the first holds b.
func (g *generator) alternative(b block) block {
	switch {
	case strings.Contains(b.lines[0], "- "):
		return b
	case strings.Contains(b.text(), "riority") && !g.oneIn(3):
		return join(g.priorityFields()...)
	default:
		return g.otherField()
	}
}

// tagLine returns a statement on a line of its own, mostly after the sample's habit.
func (g *generator) tagLine(code string) block {
	h := g.habit
	if g.oneIn(12) {
		h = pick(g, g.language.habits...)
	}
	if h.indented {
		return tagged(g.entries(g.language.tag(code, h)).lines...)
	}
	return tagged(g.language.tag(code, h))
}

// addFile adds a file for the pod to include, which the fixer may not get to see.
func (g *generator) addFile(path, content string) {
	if g.oneIn(5) {
		g.hidden[path] += content
	} else {
		g.files[path] += content
	}
}
