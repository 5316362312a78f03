// Package lazy holds values that are made by whichever goroutine asks first.
package lazy

import "sync"

// List holds a value for each index. Each is made once.
type List[V any] []struct {
	once  sync.Once
	value V
}

// Get returns the value at i, which create makes if there is none yet.
func (l List[V]) Get(i int, create func() V) V {
	l[i].once.Do(func() { l[i].value = create() })
	return l[i].value
}

// Map holds a value for each key. Goroutines that race may each make one, but
// all get the same. The zero Map is empty.
type Map[K comparable, V any] struct{ values sync.Map }

// Get returns the value for key, which create makes if there is none yet.
func (m *Map[K, V]) Get(key K, create func() V) V {
	stored, known := m.values.Load(key)
	if !known {
		stored, _ = m.values.LoadOrStore(key, create())
	}
	value, _ := stored.(V)
	return value
}
