package changelog

// memo keeps the results of a function of a text. Changelogs repeat their
// headings and notes in release after release.
type memo[T any] struct {
	compute func(string) T
	results map[string]T
}

func newMemo[T any](compute func(string) T) memo[T] {
	return memo[T]{compute: compute, results: map[string]T{}}
}

func (m memo[T]) get(text string) T {
	result, known := m.results[text]
	if !known {
		result = m.compute(text)
		m.results[text] = result
	}
	return result
}
