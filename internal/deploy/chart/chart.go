// Package chart follows a class from a Helm chart's values to its pods.
//
// No template is run. The templates are parsed with text/template/parse, and each
// expression is traced back to the values that it may stand for. Whatever cannot be
// traced counts in the chart's favour.
package chart

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// The names that Helm gives a meaning to.
const (
	MetadataFile = "Chart.yaml"
	ValuesFile   = "values.yaml"
	TemplatesDir = "templates"
	SubchartsDir = "charts"

	requirementsFile = "requirements.yaml"
	notesFile        = "NOTES.txt"
)

// maxDepth bounds a chain of subcharts, or of calls from one template to another.
const maxDepth = 32

// Files gives access to a chart's directory. Its paths are relative, with slashes.
type Files interface {
	ReadDir(name string) ([]fs.DirEntry, error)
	ReadFile(name string) ([]byte, error)
}

// A Chart is a chart together with its subcharts. It reads its files when a question
// first needs them, and keeps only what it has learnt. It is safe for concurrent use.
type Chart struct {
	files   Files
	outline func() (*outline, error)
	usage   func() (*usage, error)
}

// New returns the chart in a directory. It reads nothing yet.
func New(files Files) *Chart {
	c := &Chart{files: files}
	c.outline = sync.OnceValues(c.readOutline)
	c.usage = sync.OnceValues(c.readUsage)
	return c
}

// templatesOf returns the templates of the chart in dir, without those of its subcharts.
func (c *Chart) templatesOf(dir string) ([]*file, error) {
	return c.filesUnder(path.Join(dir, TemplatesDir), func(string) bool { return true })
}

// filesUnder reads the files under dir, at any depth. It leaves out the files and
// directories whose paths are not wanted.
func (c *Chart) filesUnder(dir string, wanted func(name string) bool) ([]*file, error) {
	entries, err := c.files.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var files []*file
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case entry.Name()[0] == '.' || !wanted(name):
		case entry.IsDir():
			below, err := c.filesUnder(name, wanted)
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
		default:
			data, err := c.files.ReadFile(name)
			if err != nil {
				return nil, err
			}
			files = append(files, &file{name: name, data: data})
		}
	}
	return files, nil
}

// subchartsOf returns the directories of the unpacked subcharts of the chart in dir,
// and the names of those that are archives or links.
func (c *Chart) subchartsOf(dir string) (unpacked, packed []string, err error) {
	dir = path.Join(dir, SubchartsDir)
	entries, err := c.files.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	for _, entry := range entries {
		switch {
		case entry.Name()[0] == '.' || entry.Name()[0] == '_':
		case entry.IsDir():
			unpacked = append(unpacked, path.Join(dir, entry.Name()))
		default:
			packed = append(packed, archiveSuffix().ReplaceAllString(entry.Name(), ""))
		}
	}
	return unpacked, packed, nil
}

var archiveSuffix = pattern.Lazy(`(-v?\d+\.\d+.*)?\.tgz$`)

// metadata is what Chart.yaml says.
type metadata struct {
	name         string
	isLibrary    bool
	dependencies []dependency
}

// A dependency is one use of a subchart.
type dependency struct {
	name string
	key  string // under which its values lie in its parent's
	// imported is set if some of its values are copied into its parent's.
	imported bool
}

func (c *Chart) metadataOf(dir string) (metadata, error) {
	described, err := c.readYAML(path.Join(dir, MetadataFile))
	if err != nil {
		return metadata{}, err
	}
	required, err := c.readYAML(path.Join(dir, requirementsFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return metadata{}, err
	}
	m := metadata{name: described.Get("name").Value(), isLibrary: described.Get("type").Value() == "library"}
	for _, item := range slices.Concat(described.Get("dependencies").Items(), required.Get("dependencies").Items()) {
		d := dependency{name: item.Get("name").Value(), key: item.Get("alias").Value(), imported: item.Get("import-values").Exists()}
		if d.key == "" {
			d.key = d.name
		}
		m.dependencies = append(m.dependencies, d)
	}
	return m, nil
}

func (c *Chart) readYAML(name string) (source.Node, error) {
	data, err := c.files.ReadFile(name)
	if err != nil {
		return source.Node{}, err
	}
	return parseYAML(name, data)
}

func parseYAML(name string, data []byte) (source.Node, error) {
	document, err := source.Parse(&text.Text{Bytes: data}, source.Options{})
	if err != nil {
		return source.Node{}, fmt.Errorf("%s does not parse: %w", name, err)
	}
	return document.Root(), nil
}
