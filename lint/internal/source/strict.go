package source

// Strict reports whether Kubernetes reads the document as JSON. It then decodes
// each of two equal keys in turn, whereas in YAML it sees only the last.
func (d *Document) Strict() bool { return d.strict }
