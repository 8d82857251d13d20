package render

import "sync"

// memo makes each value once, however many pages ask for it at the same time.
// Its zero value is ready for use.
type memo[K comparable, V any] struct{ cells sync.Map }

// get returns the value for a key. The function must not ask for the same key.
func (m *memo[K, V]) get(key K, compute func() V) V {
	found, ok := m.cells.Load(key)
	if !ok {
		found, _ = m.cells.LoadOrStore(key, new(lazy[V]))
	}
	return found.(*lazy[V]).get(compute)
}

// lazy is a memo of one value.
type lazy[V any] struct {
	once  sync.Once
	value V
}

func (l *lazy[V]) get(compute func() V) V {
	l.once.Do(func() { l.value = compute() })
	return l.value
}
