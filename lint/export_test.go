package lint

// ParseAll makes the linter parse every document in full.
func (l *Linter) ParseAll() { l.parseAll = true }
