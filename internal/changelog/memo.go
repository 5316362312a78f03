package changelog

import (
	"changesite/internal/lazy"
	"changesite/internal/markdown"
)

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

// parsedTexts is a memo of [markdown.Parse] that all files share, as a backport
// repeats its note in the file of another series.
type parsedTexts struct {
	bySource lazy.Map[string, *markdown.Text]
}

func (p *parsedTexts) get(source string) *markdown.Text {
	return p.bySource.Get(source, func() *markdown.Text { return markdown.Parse(source) })
}
