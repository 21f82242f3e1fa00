package e2e

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// A twist is one way in which a manifest departs from the plain and sound. It
// does not say what Kubernetes makes of the result: the real programs are asked.
type twist struct {
	name   string
	syntax syntax // where it can be written
	apply  func(*draft)
}

// Several twists are applied in the order of these tables: values, keys, text.
var (
	podTwists = slices.Concat(
		numberTwists(numberKey),
		stringTwists(classKey),
		stringTwists(policyKey),
		literals(classKey, anySyntax, `"undefined"`, `"system-node-critcal"`, `"system-other"`, `"system_node_critical"`,
			`"a.b"`, `"a..b"`, `"-a"`, `"a b"`, `"123"`, strconv.Quote(strings.Repeat("a", 253)), strconv.Quote(strings.Repeat("a", 254))),
		literals(classKey, anyYAML, "yes", "n", "1e3", "0x1f", "2001-01-01"),
		[]twist{{"neither class nor number", anySyntax, func(d *draft) { d.take(classKey); d.take(numberKey) }}},
		[]twist{{"0 and no class", anySyntax, func(d *draft) { d.take(classKey); d.field(numberKey).text = "0" }}},
		[]twist{{"policy and no class", anySyntax, func(d *draft) { d.take(classKey); d.take(numberKey); d.field(policyKey) }}},
		keyTwists(classKey), keyTwists(numberKey), keyTwists(policyKey),
		misspellings(classKey, "priorityClass", "priority_class_name", "priority-class-name", "priorityClasName"),
		misspellings(numberKey, "priorty", "prioirty"),
		misspellings(policyKey, "preemptionPolcy"),
		misplacements(classKey), misplacements(numberKey), misplacements(policyKey),
		specTwists, textTwists, documentTwists,
	)
	classTwists = slices.Concat(
		numberTwists(valueKey),
		literals(valueKey, anySyntax, "1000000000", "1000000001", "2000000000", "2000001000"),
		stringTwists(policyKey),
		literals(defaultKey, anySyntax, "true", `"true"`, `"false"`, `"yes"`, `""`, "1", "null", "[]"),
		literals(defaultKey, anyYAML, "yes", "no", "on", "Off", "y", "N", "True", "TRUE", "tRue", "~", "", "!!bool yes", `!!bool "true"`, "!!str true"),
		identityTwists,
		[]twist{{"a default with no value", anySyntax, func(d *draft) { d.take(valueKey); d.field(defaultKey).text = "true" }}},
		keyTwists(valueKey), keyTwists(policyKey), keyTwists(defaultKey),
		misspellings(valueKey, "vaule"),
		misspellings(defaultKey, "global_default", "globalDefualt"),
		[]twist{{"policy under spec", anySyntax, func(d *draft) { d.root.append(mapping("spec", d.take(policyKey))) }}},
		[]twist{{"value under spec", anySyntax, func(d *draft) { d.root.append(mapping("spec", d.take(valueKey))) }}},
		textTwists,
	)
)

// literals each give a field a fixed text.
func literals(key string, s syntax, texts ...string) (twists []twist) {
	for _, text := range texts {
		twists = append(twists, twist{key + ": " + text, s, func(d *draft) { d.field(key).text = text }})
	}
	return twists
}

// spellings each write a field's sound value in a format.
func spellings[T any](key string, s syntax, value func(*draft) T, formats ...string) (twists []twist) {
	for _, format := range formats {
		twists = append(twists, twist{key + ": " + format, s, func(d *draft) { d.field(key).text = fmt.Sprintf(format, value(d)) }})
	}
	return twists
}

func wholeNumber(d *draft) int32 { return d.class.Value }

func numberTwists(key string) []twist {
	float := func(d *draft) float64 { return float64(d.class.Value) }
	grouped := func(d *draft) string { return strings.ReplaceAll(fmt.Sprint(d.class.Value), "000", "_000") }
	return slices.Concat(
		spellings(key, anySyntax, wholeNumber, `"%d"`, "%d.0", "%d.", "%d.5", "%de0", "%d0e-1", "%+d", "0%d", "%#x"),
		spellings(key, anySyntax, float, "%.9e", "%.9E"),
		spellings(key, anyYAML, wholeNumber, "%#X", "%#o", "%O", "%#b", "%d_", "_%d", "%d_.0", "'%d'", "%d # why\n", "&own %d",
			"!!int %d", `!!int "%d"`, "!!int %d.0", "!!float %d", "!!str %d", "!!null %d", "!local %d", "! %d"),
		spellings(key, anyYAML, grouped, "%s"),
		spellings(key, blockYAML, wholeNumber, "\n%d", "|-\n%d", "!!int >-\n%d"),
		literals(key, anySyntax, "0", "-0", "-1", "2147483647", "2147483648", "-2147483648", "-2147483649", "18446744073709551616",
			"2e9", "1e10", "1e-1", "null", "true", `""`, `"system-node-critical"`, "[]", "{}"),
		literals(key, anyYAML, "", "~", "Null", "NULL", "nil", "no", "09", "-0.0", "-0x10", "-0b11", ".5e1", ".inf", ".nan", "1:30", "2001-01-01"),
	)
}

func stringTwists(key string) []twist {
	plain := func(d *draft) string { return strings.Trim(d.sound(key).text, `"`) }
	upper := func(d *draft) string { return strings.ToUpper(plain(d)) }
	escaped := func(d *draft) string { return fmt.Sprintf(`\u%04x%s`, plain(d)[0], plain(d)[1:]) }
	return slices.Concat(
		spellings(key, anySyntax, plain, `"%s"`, `"%s "`, `["%s"]`),
		spellings(key, anySyntax, upper, `"%s"`),
		spellings(key, anySyntax, escaped, `"%s"`),
		spellings(key, anyYAML, plain, "'%s'", "!!str %s", "!!int %s", "!local %s"),
		spellings(key, blockYAML, plain, "|\n%s", ">-\n%s"),
		literals(key, anySyntax, `""`, "null", "7", "false", `"never"`, `"Never"`),
		literals(key, anyYAML, "", "~", "!!binary TmV2ZXI="),
	)
}

// sharedKey is a top-level key that Kubernetes drops. It holds anchors.
const sharedKey = "x-shared"

// keyTwists leave a field out, repeat it, or bring it in from elsewhere.
func keyTwists(key string) []twist {
	twists := []twist{
		{"absent", anySyntax, func(d *draft) { d.take(key) }},
		{"different", anySyntax, func(d *draft) { *d.field(key) = *d.unsound(key) }},
		{"twice", anySyntax, func(d *draft) { d.spec.append(d.field(key)) }},
		{"after another value", anySyntax, func(d *draft) { d.field(key); d.spec.prepend(d.unsound(key)) }},
		{"before another value", anySyntax, func(d *draft) { d.field(key); d.spec.append(d.unsound(key)) }},
		{"after a list", anySyntax, func(d *draft) { d.field(key); d.spec.prepend(scalar(key, "[]")) }},
		{"before null", anySyntax, func(d *draft) { d.field(key); d.spec.append(scalar(key, "null")) }},
		{"merged in", anyYAML, func(d *draft) { d.spec.prepend(mapping("<<", d.take(key))) }},
		{"after a merge", anyYAML, func(d *draft) { d.field(key); d.spec.prepend(mapping("<<", d.unsound(key))) }},
		{"before a merge", anyYAML, func(d *draft) { d.field(key); d.spec.append(mapping("<<", d.unsound(key))) }},
		{"in a list of merges", anyYAML, func(d *draft) {
			d.take(key)
			d.spec.append(scalar("<<", fmt.Sprintf("[{%s: %s}, {%[1]s: %[3]s}]", key, d.sound(key).text, d.unsound(key).text)))
		}},
		{"merged from an anchor", anyYAML, func(d *draft) {
			d.take(key)
			d.root.prepend(scalar(sharedKey+"-map", fmt.Sprintf("&%s-map {%[1]s: %s}", key, d.sound(key).text)))
			d.spec.append(scalar("<<", "*"+key+"-map"))
		}},
		{"an alias", anyYAML, func(d *draft) {
			d.field(key).text = "*" + key
			d.root.prepend(scalar(sharedKey, "&"+key+" "+d.sound(key).text))
		}},
		{"in quotes", anyYAML, func(d *draft) { d.field(key).key = strconv.Quote(key) }},
		{"escaped", plainJSON, func(d *draft) { d.field(key).key = fmt.Sprintf(`\u%04x%s`, key[0], key[1:]) }},
	}
	for i := range twists {
		twists[i].name = key + " " + twists[i].name
	}
	return append(twists, misspellings(key, strings.ToUpper(key[:1])+key[1:], strings.ToUpper(key))...)
}

func misspellings(key string, wrong ...string) (twists []twist) {
	for _, spelling := range wrong {
		twists = append(twists, twist{key + " as " + spelling, anySyntax, func(d *draft) { d.field(key).key = spelling }})
	}
	return twists
}

func misplacements(key string) []twist {
	return []twist{
		{key + " at the top", anySyntax, func(d *draft) { d.root.append(d.take(key)) }},
		{key + " in metadata", anySyntax, func(d *draft) { d.root.get("metadata").append(d.take(key)) }},
		{key + " in a container", anySyntax, func(d *draft) { d.spec.get("containers").append(d.take(key)) }},
		{key + " in securityContext", anySyntax, func(d *draft) {
			d.spec.append(mapping("securityContext", scalar("runAsUser", "1"), d.take(key)))
		}},
	}
}

// specTwists change what surrounds a pod's fields. A repeated spec has containers
// too, so that the pod is whole whichever one counts.
var specTwists = []twist{
	{"a second spec", anySyntax, func(d *draft) { d.root.append(mapping("spec", d.spec.get("containers"))) }},
	{"a second spec with a number", anySyntax, func(d *draft) {
		d.root.append(mapping("spec", d.unsound(numberKey), d.spec.get("containers")))
	}},
	{"an earlier spec with a policy", anySyntax, func(d *draft) {
		d.root.fields = slices.Insert(d.root.fields, slices.Index(d.root.fields, d.spec), mapping("spec", d.unsound(policyKey)))
	}},
	{"Kind", anySyntax, func(d *draft) { d.root.get("kind").key = "Kind" }},
	{"APIVersion", anySyntax, func(d *draft) { d.root.get("apiVersion").key = "APIVersion" }},
}

// identityTwists change a class's name or version.
var identityTwists = []twist{
	renamed("system-mine"), renamed("systematic"), renamed(nodeCritical), renamed(batchClass.Name),
	restated(systemClasses[0]), restated(systemClasses[1]), restated(batchClass),
	versioned("v1beta1"), versioned("v1alpha1"),
}

func renamed(name string) twist {
	return twist{"named " + name, anySyntax, func(d *draft) {
		d.name = name
		*d.root.get("metadata").get("name") = *d.str("name", name)
	}}
}

func restated(c class) twist {
	return twist{"a copy of " + c.Name, anySyntax, func(d *draft) {
		id := d.id
		*d = *newClass(d.syntax, c)
		d.id = id
	}}
}

func versioned(version string) twist {
	return twist{version, anySyntax, func(d *draft) {
		*d.root.get("apiVersion") = *d.str("apiVersion", "scheduling.k8s.io/"+version)
	}}
}

func edit(name string, s syntax, change func(string) string) twist {
	return twist{name, s, func(d *draft) { d.edits = append(d.edits, change) }}
}

func replace(name string, s syntax, old, with string) twist {
	return edit(name, s, func(text string) string { return strings.Replace(text, old, with, 1) })
}

func suffix(name string, s syntax, end string) twist {
	return edit(name, s, func(text string) string { return text + end })
}

func encoding(name string, change func(string) string) twist {
	return twist{name, anySyntax, func(d *draft) { d.encodings = append(d.encodings, change) }}
}

const bom = "\uFEFF"

func toUTF16(order binary.AppendByteOrder) func(string) string {
	return func(text string) string {
		if strings.Contains(text, "\x00") {
			return text // It is UTF-16 already.
		}
		var data []byte
		for _, unit := range utf16.Encode([]rune(bom + strings.TrimPrefix(text, bom))) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
}

var (
	oneLine    = edit("one line", plainJSON, strings.NewReplacer("\n", "", "  ", "").Replace)
	noFinalEOL = edit("no final newline", anySyntax, func(text string) string { return strings.TrimSuffix(text, "\n") })
	withCRLF   = encoding("CRLF", strings.NewReplacer("\n", "\r\n").Replace)
	withBOM    = encoding("BOM", func(text string) string { return bom + text })
)

var textTwists = []twist{
	replace("flow style from the first byte", flowYAML, flowLead, ""),
	replace("a leading comment", anySyntax, "", "# A comment.\n"),
	replace("a leading marker", anySyntax, "", "---\n"),
	replace("leading blank lines", anySyntax, "", "\n \n"),
	replace("a trailing comma", flowYAML|plainJSON, "\n}", ",\n}"),
	replace("a missing comma", plainJSON, ",\n", "\n"),
	replace("a missing brace", flowYAML|plainJSON, "\n}", "\n"),
	replace("a comment inside", plainJSON, "{\n", "{ # A comment.\n"),
	replace("a tab for indentation", anySyntax, "\n  ", "\n\t"),
	suffix("a stray indent", blockYAML, "status: {}\n  phase: Running\n"),
	suffix("an open quote", blockYAML, "status: \"\n"),
	suffix("an unknown alias", blockYAML, "status: *nothing\n"),
	suffix("a control character", anyYAML, "# \x01\n"),
	suffix("invalid UTF-8", anyYAML, "# caf\xe9\n"),
	suffix("a trailing comment", anySyntax, "# The end.\n"),
	suffix("an end marker", anyYAML, "...\n"),
	oneLine, noFinalEOL, withCRLF, withBOM,
	encoding("UTF-16LE", toUTF16(binary.LittleEndian)),
	encoding("UTF-16BE", toUTF16(binary.BigEndian)),
}

// neighbourPrefix starts the names of the other objects in a draft's file.
const neighbourPrefix = "neighbour-"

func neighbourPod(d *draft) string {
	return newPod(blockYAML, neighbourPrefix+d.name, "default", systemClasses[0]).text()
}

const neighbourMap = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: " + neighbourPrefix + "map\n"

var documentTwists = []twist{
	{"before a pod", anySyntax, func(d *draft) { d.after = "\n---\n" + neighbourPod(d) }},
	{"before a ConfigMap", anySyntax, func(d *draft) { d.after = "\n---\n" + neighbourMap }},
	{"before an empty document", anySyntax, func(d *draft) { d.after = "\n---\n" }},
	{"after a pod", anySyntax, func(d *draft) { d.before = neighbourPod(d) + "---\n" }},
	{"after a ConfigMap", anySyntax, func(d *draft) { d.before = neighbourMap + "---\n" }},
	{"after an empty document", anySyntax, func(d *draft) { d.before = "---\n---\n" }},
	{"after a comment and a marker", anySyntax, func(d *draft) { d.before = "# A licence.\n---\n" }},
}
