// Package once remembers values that are costly to work out.
package once

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"
)

// A Map computes the value for each key once, even if it is asked concurrently.
// The zero Map is ready to use.
type Map[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]*entry[V]
}

type entry[V any] struct {
	mu    sync.Mutex
	done  atomic.Bool
	value V
}

// Get returns the value for key, and calls compute if it is the first to ask.
func (m *Map[K, V]) Get(key K, compute func() V) V { return m.Try(context.Background(), key, compute) }

// Try is like [Map.Get], but does not remember what compute returns once ctx is done, since
// that may be incomplete.
func (m *Map[K, V]) Try(ctx context.Context, key K, compute func() V) V {
	e := m.entry(key)
	if e.done.Load() {
		return e.value
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.done.Load() {
		return e.value
	}
	value := compute()
	if ctx.Err() == nil {
		e.value = value
		e.done.Store(true)
	}
	return value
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

// Peek returns the value for key, and reports whether it has been computed.
func (m *Map[K, V]) Peek(key K) (value V, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if e := m.entries[key]; e != nil && e.done.Load() {
		return e.value, true
	}
	return value, false
}

// Filter returns a map that shares the values of the keys that are kept.
func (m *Map[K, V]) Filter(keep func(K) bool) *Map[K, V] {
	m.mu.Lock()
	defer m.mu.Unlock()
	entries := maps.Clone(m.entries)
	maps.DeleteFunc(entries, func(key K, _ *entry[V]) bool { return !keep(key) })
	return &Map[K, V]{entries: entries}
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
