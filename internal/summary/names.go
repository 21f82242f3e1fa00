package summary

import (
	"bytes"
	"iter"
	"path"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Name is a word of any text that may stand for files.
type Name struct {
	before, word, after []byte
}

// isVariable reports whether the word starts with the name of a variable.
func (n Name) isVariable() bool {
	return len(n.before) > 0 && (n.before[len(n.before)-1] == '$' || n.before[len(n.before)-1] == '%')
}

// isSearched reports whether the word is given to find.
func (n Name) isSearched() bool {
	end := len(n.before)
	for end > 0 && (n.before[end-1] == '"' || n.before[end-1] == '\'' || n.before[end-1] == '$') {
		end--
	}
	return bytes.HasSuffix(n.before[:end], []byte("find "))
}

// lead returns the text that comes shortly before the name.
func (n Name) lead() []byte {
	const farthest = 400
	return n.before[max(0, len(n.before)-farthest):]
}

// Includes reports whether the name is that of a file which a template takes in.
func (n Name) Includes() bool {
	return includingLead().Match(n.lead()[text.LineStart(n.lead(), len(n.lead())):])
}

// Edits reports whether the text around the name shows that its file is added to or patched: by a shell, by a
// diff, by Ansible's lineinfile or blockinfile, or by a placeholder after an include.
func (n Name) Edits() bool {
	lead := n.lead()
	if n.Includes() {
		return placeholderNext().Match(n.after)
	}
	return editingLead().Match(lead[text.LineStart(lead, len(lead)):]) || editingTask().Match(lead[max(0, bytes.LastIndex(lead, []byte("- "))):])
}

var (
	includingLead   = pattern.Lazy(`(\b(include|extends|render|templatefile|Files\.Get)\b|'template',)[\s("']*\S*$`)
	placeholderNext = pattern.Lazy(`\A.*\n\s*(\{\{-? *([^-e ]|e[^nl])|\$\{|<%=)`)
	editingLead     = pattern.Lazy(`(>>|\btee (-a|--append)|^\+\+\+)\s*("?\S*|"?\{\{[^}]*\}\})$`)
	editingTask     = pattern.Lazy(`(?s)(line|block)infile:.*\b(path|dest|name)[:=] *("?\S*|"?\{\{[^}]*\}\})$`)
)

// Offset returns where the name starts.
func (n Name) Offset() int { return len(n.before) }

// inName holds the bytes of a path or a pattern.
var inName = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x80 || 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || strings.ContainsRune(`._-+/\*?`, rune(c))
	}
	return table
}()

// MayEdit reports whether a file could edit the priority in another. Program source, and a document that states
// its kind, can only if they write one. Any other file may be a script, which can also bring in a third.
func MayEdit(file string, data []byte) bool {
	if program.IsSource(file) || (!bytes.HasPrefix(data, []byte("#!")) && text.Has(data, "\nkind: ")) {
		return k8s.WritesPriority(data) && !skim.Describes(data)
	}
	return !isReport(data) && (path.Ext(file) != ".json" || k8s.WritesPriority(data))
}

// Names yields the words of a file that may stand for others. In a manifest those have a dot or a slash.
func Names(file string, data []byte) iter.Seq[Name] {
	isManifest := IsYAML(path.Base(file)) && text.Has(data, "containers") && !text.Has(data, "dest")
	return func(yield func(Name) bool) {
		for start := 0; start < len(data); start++ {
			end := start
			hasMark := false
			for ; end < len(data) && inName[data[end]]; end++ {
				hasMark = hasMark || data[end] == '.' || data[end] == '/'
			}
			if end > start && (hasMark || !isManifest) && !yield(Name{data[:start], data[start:end], data[end:]}) {
				return
			}
			start = end
		}
	}
}

// Path returns the name as a slash-separated pattern. What a variable or a tag gives to it is "*", and
// a directory that is searched ends in "**".
func (n Name) Path() string {
	written := strings.ReplaceAll(string(n.word), `\`, "/")
	if n.isVariable() {
		written = "*" + strings.TrimLeftFunc(written, func(r rune) bool { return !strings.ContainsRune("./-", r) })
	}
	if strings.HasSuffix(written, "*.") {
		written += "*" // as in *.{yaml,yml}
	}
	written = path.Clean(written)
	if n.isSearched() && written != "*" {
		return written + "/**"
	}
	if isExtension := written[0] == '.' && !strings.Contains(written, "/") && strings.Trim(written, ".") != ""; isExtension {
		return "*" + written // it is joined to what is worked out
	}
	return written
}

// Key returns what an index knows the name by: its last part or, if that is a pattern, "*" and any extension.
func (n Name) Key() []byte {
	var last []byte
	isPattern := n.isVariable() || n.word[0] == '.'
	start := 0
	for i, c := range n.word {
		switch c {
		case '/', '\\':
			start = i + 1
			continue
		case '*', '?':
			isPattern = true
		default:
			isPattern = isPattern && (i != start || i == 0)
		}
		last = n.word[start : i+1]
	}
	if !isPattern && !n.isSearched() {
		return last
	}
	return []byte(PatternKey(n.Path()))
}

// PatternKey returns the key of the patterns that end as a path does.
func PatternKey(file string) string {
	if extension := path.Ext(file); !strings.ContainsAny(extension, "*?") {
		return "*" + extension
	}
	return "*"
}
