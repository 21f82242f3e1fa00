// Package once remembers values that are costly to work out.
package once

import "sync"

// A Map computes the value for each key once, even if it is asked concurrently.
// The zero Map is ready to use.
type Map[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]func() V
}

// Get returns the value for key, and calls compute if it is the first to ask.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	m.mu.Lock()
	if m.values == nil {
		m.values = map[K]func() V{}
	}
	value, asked := m.values[key]
	if !asked {
		value = sync.OnceValue(compute)
		m.values[key] = value
	}
	m.mu.Unlock()
	return value()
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
