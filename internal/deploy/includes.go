package deploy

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Unseen is what some gaps may write, once all that they refer to has been followed.
type Unseen struct {
	MentionsPriority, WritesNumber bool
	// OutOfView names the first thing that could not be followed, or is "".
	OutOfView string
	// At is the gap that leads to that.
	At text.Range
}

// An includer is a template whose references are being followed.
type includer struct {
	abs string
	*summary.Template
}

// A follower follows the references of one object's gaps.
type follower struct {
	Unseen
	view    *View
	visited map[reference]bool
}

// A reference is a name that a file defines or, if the name is "", the whole file.
type reference struct{ abs, name string }

// Follow follows the variables, macros, named templates and files that gaps in the
// view's file refer to, at any depth.
func (v *View) Follow(gaps []text.Gap) Unseen {
	if len(gaps) == 0 {
		return Unseen{}
	}
	f := follower{view: v, visited: map[reference]bool{}}
	template := v.memo.template.Get(func() *summary.Template { return summary.ReadTemplate(v.Text.Data) })
	own := []includer{{v.file.Abs, template}}
	for _, gap := range gaps {
		if f.OutOfView == "" {
			f.At = gap.Source
		}
		f.follow(gap.Unseen, own)
	}
	return f.Unseen
}

// follow takes in text from the last template of a chain, which starts with the
// view's own file. The text sees what any of them defines.
func (f *follower) follow(unseen text.Unseen, chain []includer) {
	f.MentionsPriority = f.MentionsPriority || unseen.MentionsPriority
	f.WritesNumber = f.WritesNumber || unseen.WritesNumber
	if f.MentionsPriority && f.WritesNumber {
		return // nothing else could matter
	}
	if unseen.Computed {
		f.lose("an include with a computed name")
	}
	if unseen.Replaceable {
		f.lose("what another template puts in the block")
	}
	if unseen.FilledIn {
		f.lose("the text that the program fills in")
	}
	for _, name := range unseen.Names {
		f.enterEach(definers(chain, name), name, chain)
	}
	for _, name := range unseen.Templates {
		found := slices.Concat(definers(chain, name), f.view.namedTemplates()[name])
		f.enterEach(found, name, chain)
		if len(found) == 0 {
			f.include(name, chain) // a file is a template by its name
		}
	}
	for _, name := range unseen.Files {
		f.include(name, chain)
	}
	for _, name := range unseen.Inputs {
		if len(definers(chain, name)) == 0 {
			f.lose(fmt.Sprintf("the input %q", name))
		}
	}
}

func (f *follower) include(name string, chain []includer) {
	found := f.view.includedFiles(name, chain)
	f.enterEach(found, "", chain)
	if len(found) == 0 {
		f.lose(fmt.Sprintf("the include %q", name))
	}
}

// enterEach follows what some templates define under a name or, for "", what they write.
func (f *follower) enterEach(templates []includer, name string, chain []includer) {
	for _, t := range templates {
		if f.visited[reference{t.abs, name}] {
			continue
		}
		f.visited[reference{t.abs, name}] = true
		switch {
		case len(chain) > maxDepth:
			f.lose(fmt.Sprintf("an include more than %d levels deep", maxDepth))
		case name == "":
			f.follow(t.Whole, append(slices.Clip(chain), t))
		default:
			f.follow(t.Defines[name], append(slices.Clip(chain), t))
		}
	}
}

func (f *follower) lose(what string) { f.OutOfView = cmp.Or(f.OutOfView, what) }

// definers returns the templates that define a name.
func definers(chain []includer, name string) []includer {
	var found []includer
	for _, t := range chain {
		if _, defines := t.Defines[name]; defines {
			found = append(found, t)
		}
	}
	return found
}

// includedFiles returns the files that an include in the last template of a chain
// may mean. Which one it is depends on the renderer's search path.
func (v *View) includedFiles(name string, chain []includer) []includer {
	var found []includer
	for _, dir := range v.searchPath(filepath.Dir(chain[len(chain)-1].abs)) {
		abs := files.Abs(dir, filepath.FromSlash(name))
		if template := v.templateAt(abs); template != nil {
			found = append(found, includer{abs, template})
		}
	}
	return found
}

// searchPath returns the directories in which an include is looked for: beside the
// file that has it and the view's own, in the role's templates, and in the chart.
func (v *View) searchPath(beside string) []string {
	dirs := []string{beside, v.dir, filepath.Join(v.dir, "templates"), filepath.Join(filepath.Dir(v.dir), "templates")}
	for dir := v.dir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if filepath.Base(dir) == "templates" {
			dirs = append(dirs, dir)
			break
		}
	}
	if chart := v.chartOf(v.dir); chart != "" {
		dirs = append(dirs, chart)
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

var templates = snapshot.Index[string, *summary.Template]{Topics: summary.Text}

// templateAt reads a file as a template. It returns nil if it is out of bounds or cannot be read.
func (v *View) templateAt(abs string) *summary.Template {
	if resolved, ok := v.query.Resolve(abs); !ok || !v.inBounds(resolved) {
		return nil
	}
	return templates.Get(v.query, abs, func() *summary.Template {
		f, err := v.query.Read(abs)
		if err != nil {
			return nil
		}
		return summary.ReadTemplate(v.query.Open(f).Data)
	})
}

var namedTemplates = snapshot.Index[area, map[string][]includer]{Topics: summary.Text}

// namedTemplates returns the files that define each named Go template which the
// view's file may call. Helm loads those of a chart and its subcharts together, and
// other programs those of a directory.
func (v *View) namedTemplates() map[string][]includer {
	a := flatArea(v.dir)
	if chart := v.chartOf(v.dir); chart != "" {
		a = deepArea(v.outermostChart(chart))
	}
	if !v.dirInBounds(a.Dir) {
		return nil
	}
	return namedTemplates.Get(v.query, a, func() map[string][]includer {
		byName := map[string][]includer{}
		reader := v.query.Files.Reader()
		for e := range v.query.FilesOf(a.Area, func(string) bool { return true }) {
			raw, _ := reader.Read(e, text.Binary) // what cannot be read defines nothing
			if data, _ := text.Decode(raw); v.query.Shortcuts.On() && !text.Has(data, "define") {
				continue
			}
			if t := v.templateAt(e.Abs); t != nil {
				for name := range t.Defines {
					byName[name] = append(byName[name], includer{e.Abs, t})
				}
			}
		}
		return byName
	})
}
