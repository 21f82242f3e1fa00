package check

import "github.com/prioritylint/prioritylint/internal/syntax/text"

// TakeNoShortcuts makes the linter parse every document in full.
func (l *Linter) TakeNoShortcuts() {
	l.shortcuts = nil
	l.documents = func([]byte) (bool, []text.Span) { return true, nil }
}
