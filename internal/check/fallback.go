package check

// IsFallback reports whether a template may write a field only for some clusters, by a test
// of their version or APIs. A field under any other test is [Object.Conditional], but no fallback.
func (o *Object) IsFallback(f Field) bool { return o.object.IsFallback(o.orRoot(f).field) }
