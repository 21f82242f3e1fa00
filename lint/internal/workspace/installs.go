package workspace

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/facts"
	"github.com/prioritylint/prioritylint/lint/internal/walk"
)

// Installs returns what other files say about putting this one on a node. They are
// looked for beside it and in the directories above it.
func (v *View) Installs() []facts.Install { return v.memo.installs.Get(v.findInstalls) }

func (v *View) findInstalls() []facts.Install {
	var installs []facts.Install
	for dir := v.dir; v.inBounds(walk.Real(dir)); dir = filepath.Dir(dir) {
		for _, install := range v.workspace.installsIn(dir)[path.Base(v.Path())] {
			if strings.HasSuffix(v.Path(), "/"+install.Source) {
				installs = append(installs, install)
			}
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return installs
}

// installsIn returns what the files of a directory install, by the name of that file.
func (w *Workspace) installsIn(dir string) map[string][]facts.Install {
	read := func(f File) []facts.Install { return facts.ReadInstalls(w.Open(f, filepath.ToSlash(f.Abs))) }
	return w.installs.Get(dir, func() map[string][]facts.Install {
		byName := map[string][]facts.Install{}
		for installs := range readArea(w, area{dir: dir}, read) {
			for _, install := range installs {
				name := path.Base(install.Source)
				byName[name] = append(byName[name], install)
			}
		}
		return byName
	})
}
