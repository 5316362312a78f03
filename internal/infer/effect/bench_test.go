package effect_test

import (
	"testing"

	"changesite/internal/infer/effect"
	"changesite/internal/testkit/fixture"
)

func BenchmarkReadKubernetes(b *testing.B) {
	product := fixture.Corpus(b)
	b.ReportAllocs()
	for b.Loop() {
		effect.Read(product)
	}
}
