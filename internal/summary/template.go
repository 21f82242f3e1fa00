package summary

import (
	"github.com/prioritylint/prioritylint/internal/syntax/template"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Template is what a file has to offer to a template that includes or calls it.
type Template struct {
	// Whole is what including the file would write.
	Whole text.Unseen
	// Defines has what each of its macros, named templates and variables would.
	Defines map[string]text.Unseen
}

// ReadTemplate reads any text as a template.
func ReadTemplate(data []byte) *Template {
	return &Template{Whole: template.Unseen(data), Defines: template.Definitions(data)}
}
