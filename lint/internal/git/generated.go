package git

import (
	"bytes"
	"os"
	"path/filepath"
)

const generatedAttribute = "linguist-generated"

// IsGenerated reports whether the file at an absolute path has the attribute
// linguist-generated. Most repositories never use it, and git is not run for those.
func (c *Client) IsGenerated(path string) bool {
	root := Root(filepath.Dir(path))
	if root == "" || !c.mayBeGenerated(root, filepath.Dir(path)) {
		return false
	}
	generated := c.generated.Get(root, func() Paths {
		paths, _ := listFiles(root, "", "--cached", "--others", "--exclude-standard", // if git refuses, Ignored has said so
			":(attr:"+generatedAttribute+")", ":(attr:"+generatedAttribute+"=true)")
		return paths
	})
	return generated[path]
}

// mayBeGenerated reports whether a file of attributes that applies in dir has the word.
func (c *Client) mayBeGenerated(root, dir string) bool {
	return c.mentionsGenerated.Get(dir, func() bool {
		if hasAttribute(filepath.Join(dir, ".gitattributes")) {
			return true
		}
		if dir == root {
			return hasAttribute(filepath.Join(root, ".git", "info", "attributes"))
		}
		return c.mayBeGenerated(root, filepath.Dir(dir))
	})
}

func hasAttribute(path string) bool {
	// Like git, this follows no link.
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, _ := os.ReadFile(path) //nolint:gosec // It is the repository's own.
	return bytes.Contains(data, []byte(generatedAttribute))
}
