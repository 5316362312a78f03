// Package inferred runs the stages between a product and its catalog, for the tests of later stages.
package inferred

import (
	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/facts"
	"changesite/internal/infer/dedupe"
	"changesite/internal/infer/effect"
	"changesite/internal/infer/history"
)

// Catalog returns the catalog that a build without git makes of a product.
func Catalog(product *changelog.Product, cfg *config.Config) *catalog.Catalog {
	return WithFacts(product, cfg, facts.Set{})
}

// WithFacts is like [Catalog], for a product that has facts.
func WithFacts(product *changelog.Product, cfg *config.Config, stated facts.Set) *catalog.Catalog {
	readings, h := effect.Read(product), history.Of(product, cfg.History)
	return catalog.New(product, readings, h, dedupe.Read(product).Changes(readings, h, cfg), stated)
}
