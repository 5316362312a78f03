package changelog

// memo keeps the results of a function. Changelogs repeat their headings and
// notes in release after release, and a section has many notes.
type memo[K comparable, V any] struct {
	compute func(K) V
	results map[K]V
}

func newMemo[K comparable, V any](compute func(K) V) memo[K, V] {
	return memo[K, V]{compute: compute, results: map[K]V{}}
}

func (m memo[K, V]) get(key K) V {
	result, known := m.results[key]
	if !known {
		result = m.compute(key)
		m.results[key] = result
	}
	return result
}
