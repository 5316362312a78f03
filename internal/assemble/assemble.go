package assemble

import (
	"cmp"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/diag"
)

// assemble joins what the bundle's documents gave into one product.
func (b *bundle) assemble(cfg *config.Config) (*changelog.Product, diag.List) {
	b.product = &changelog.Product{Name: cmp.Or(changelog.Slug(b.name), "changelog"), Repository: b.repository}
	documents := b.documentsByFile()
	mergeProblems := b.mergeReleases()
	b.applyFacts()
	mergeProblems = append(mergeProblems, b.announce(cfg, documents)...)
	var problems diag.List
	for _, in := range b.inputs {
		if in.Preface != nil {
			b.product.Prefaces = append(b.product.Prefaces, changelog.Preface{File: in.File, Body: in.Preface})
		}
		if len(in.Facts) > 0 && len(b.product.Releases) == 0 {
			in.Reject("found no release: these notes do not say which version they are for",
				"Name it with --release, or with `release` in the config.")
		}
		problems = append(problems, in.problems()...)
	}
	b.product.Title, b.product.Package = b.title(), b.findPackage()
	return b.product, slices.Concat(problems, mergeProblems, b.findPictures(documents))
}

// title is the product's name as its own changelogs write it.
func (b *bundle) title() string {
	name := b.name
	if b.alone && b.inputs[0].from.Product == "" {
		// The folder of a lone product may have any name, and must not reach the site.
		name = cmp.Or(b.inputs[0].ProjectName, b.repository.Name())
		if name == "" {
			return nameInHeading(b.texts())
		}
	}
	if name == "" {
		return ""
	}
	return inferTitle(name, b.texts())
}
