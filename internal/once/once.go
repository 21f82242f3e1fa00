// Package once remembers values that are costly to work out.
package once

import "sync"

// A Map computes the value for each key once, even if it is asked concurrently.
// The zero Map is ready to use.
type Map[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]*entry[V]
}

type entry[V any] struct {
	once  sync.Once
	value V
}

// Get returns the value for key, and calls compute if it is the first to ask.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	e := m.entry(key)
	e.once.Do(func() { e.value = compute() })
	return e.value
}

func (m *Map[K, V]) entry(key K) *entry[V] {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entries == nil {
		m.entries = map[K]*entry[V]{}
	}
	e := m.entries[key]
	if e == nil {
		e = new(entry[V])
		m.entries[key] = e
	}
	return e
}

// A Value is computed when it is first asked for. It costs nothing until then, and
// is not safe for concurrent use.
type Value[V any] struct {
	value V
	known bool
}

// Get returns the value, and calls compute if it is the first to ask.
func (v *Value[V]) Get(compute func() V) V {
	if !v.known {
		v.value = compute()
		v.known = true
	}
	return v.value
}
