package deploy

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/summary"
)

// testDirectories hold what tests read, and what they expect a program to write.
var testDirectories = []string{"testdata", "tests", "golden", "fixtures"}

// Generated returns the sign that the file is a program's output or a test's data,
// as a clause. It returns "" if there is none.
func (v *View) Generated() string { return v.memo.generated.Get(v.findGenerated) }

func (v *View) findGenerated() string {
	name := filepath.Base(v.file.Abs)
	directory := v.testDirectory()
	switch {
	case v.given.Generated.Match(v.file.Abs):
		return `it matches "generated"`
	case directory != "":
		return fmt.Sprintf("it lies under %q", directory)
	case strings.Contains(name, ".golden"):
		return `its name has ".golden"`
	case strings.HasPrefix(name, "zz_"):
		return `its name starts with "zz_"`
	case summary.ForbidsEditing(v.Text.Data):
		return `it says "DO NOT EDIT"`
	case !v.file.Alone && v.query.Files.Git.IsGenerated(v.file.Real):
		return "git marks it linguist-generated"
	default:
		return ""
	}
}

// testDirectory returns the one of [testDirectories] that the file lies under, or "".
// Someone who names such a directory, or works in it, means the files in it.
func (v *View) testDirectory() string {
	relative, err := filepath.Rel(v.file.Base, v.dir)
	if err != nil || !filepath.IsLocal(relative) {
		return ""
	}
	for segment := range strings.SplitSeq(filepath.ToSlash(relative), "/") {
		if slices.Contains(testDirectories, segment) {
			return segment
		}
	}
	return ""
}
