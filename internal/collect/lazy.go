package collect

import "sync"

// LazyList holds a value for each index, made once by whichever goroutine asks first.
type LazyList[V any] []struct {
	once  sync.Once
	value V
}

// Get returns the value at i, which create makes if there is none yet.
func (l LazyList[V]) Get(i int, create func() V) V {
	l[i].once.Do(func() { l[i].value = create() })
	return l[i].value
}

// LazyMap holds a value for each key. Goroutines that race may each make one, but
// all get the same. The zero LazyMap is empty.
type LazyMap[K comparable, V any] struct{ values sync.Map }

// Get returns the value for key, which create makes if there is none yet.
func (m *LazyMap[K, V]) Get(key K, create func() V) V {
	stored, known := m.values.Load(key)
	if !known {
		stored, _ = m.values.LoadOrStore(key, create())
	}
	value, _ := stored.(V)
	return value
}

// Memo returns a function that calls compute once for each key. It is for one
// goroutine, and so is cheaper than a [LazyMap].
func Memo[K comparable, V any](compute func(K) V) func(K) V {
	results := map[K]V{}
	return func(key K) V {
		result, known := results[key]
		if !known {
			result = compute(key)
			results[key] = result
		}
		return result
	}
}
