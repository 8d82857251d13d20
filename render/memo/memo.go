// Package memo makes each value once. Pages are rendered in parallel and in any
// order, and most of what one needs has been made for another already. A value is
// made by the first page that asks for it, while any others wait.
package memo

import "sync"

// Map holds a value for each key. Its zero value is ready for use.
type Map[K comparable, V any] struct {
	mutex sync.RWMutex // a sync.Map hashes struct keys several times more slowly
	cells map[K]*Value[V]
}

// Get returns the value for a key. The function must not ask for the same key.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	m.mutex.RLock()
	cell := m.cells[key]
	m.mutex.RUnlock()
	if cell == nil {
		cell = m.add(key)
	}
	return cell.Get(compute)
}

func (m *Map[K, V]) add(key K) *Value[V] {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.cells == nil {
		m.cells = map[K]*Value[V]{}
	}
	cell := m.cells[key]
	if cell == nil {
		cell = new(Value[V])
		m.cells[key] = cell
	}
	return cell
}

// Value holds one value.
type Value[V any] struct {
	once  sync.Once
	value V
}

// Get returns the value, and makes it on the first call.
func (l *Value[V]) Get(compute func() V) V {
	l.once.Do(func() { l.value = compute() })
	return l.value
}
