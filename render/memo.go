package render

import "sync"

// memo makes each value once, however many pages ask for it at the same time.
// Its zero value is ready for use.
type memo[K comparable, V any] struct {
	mutex sync.RWMutex // a sync.Map hashes struct keys several times more slowly
	cells map[K]*lazy[V]
}

// get returns the value for a key. The function must not ask for the same key.
func (m *memo[K, V]) get(key K, compute func() V) V {
	m.mutex.RLock()
	cell := m.cells[key]
	m.mutex.RUnlock()
	if cell == nil {
		cell = m.add(key)
	}
	return cell.get(compute)
}

func (m *memo[K, V]) add(key K) *lazy[V] {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.cells == nil {
		m.cells = map[K]*lazy[V]{}
	}
	cell := m.cells[key]
	if cell == nil {
		cell = new(lazy[V])
		m.cells[key] = cell
	}
	return cell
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
