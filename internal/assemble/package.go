package assemble

import (
	"cmp"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/source/packages"
)

// findPackage returns the package that the product's manifests publish. Of several, only its namesake counts.
func (b *bundle) findPackage() changelog.Package {
	folder := b.folder()
	if folder == "" && b.alone { // its notes are commits, or on a forge
		folder = "."
	}
	if folder == "" || b.sharesFolder {
		return changelog.Package{}
	}
	found := packages.Published(b.inputs[0].from.Tree, folder)
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(p changelog.Package) bool { return !p.IsCalled(b.name) && !p.IsCalled(b.repository.Name()) })
	}
	if len(found) != 1 {
		return changelog.Package{}
	}
	return found[0]
}

// applyConfiguredPackages gives a package without a product to the default one.
func applyConfiguredPackages(products []*changelog.Product, cfg *config.Config) (problems diag.List) {
	for _, p := range cfg.Package {
		name := changelog.Slug(cmp.Or(p.Product, cfg.DefaultProduct))
		i := slices.IndexFunc(products, func(product *changelog.Product) bool { return name == "" || product.Name == name })
		if i >= 0 {
			products[i].Package = changelog.Package{Ecosystem: p.Ecosystem, Name: p.Name}
		} else if p.Product != "" {
			problems = append(problems, changelog.UnknownProduct(cfg.At("package"), p.Product, products))
		}
	}
	return problems
}
