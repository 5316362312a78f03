package facts

import (
	"path"
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// namesakeOf returns the one product that is called as a package is, or nil.
func namesakeOf(p changelog.Package, products []*changelog.Product) *changelog.Product {
	found := slices.DeleteFunc(slices.Clone(products), func(product *changelog.Product) bool {
		names := []string{product.Name, product.Title}
		if len(products) == 1 || product.Whole {
			names = append(names, product.Repository.Name())
		}
		return !p.IsSame(product.Package) && !slices.ContainsFunc(names, p.IsCalled)
	})
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// isOfOtherRegistry reports whether a package may only share its name with a product, as redis does on npm and PyPI.
func isOfOtherRegistry(p changelog.Package, product *changelog.Product) bool {
	return p.Ecosystem != "" && product.Package.Ecosystem != "" && !strings.EqualFold(p.Ecosystem, product.Package.Ecosystem)
}

// likelyFirst sorts packages for a message, which cannot name a whole database.
func likelyFirst(packages []changelog.Package, products []*changelog.Product) []changelog.Package {
	var namesakes, alike, others []changelog.Package
	for _, p := range packages {
		hasNameOf := func(product *changelog.Product) bool { return strings.Contains(normalised(p.Name), product.Name) }
		switch {
		case namesakeOf(p, products) != nil:
			namesakes = append(namesakes, p)
		case slices.ContainsFunc(products, hasNameOf):
			alike = append(alike, p)
		default:
			others = append(others, p)
		}
	}
	return slices.Concat(namesakes, alike, others)
}

// isNameless reports whether nothing tells what a product is called, as for a lone CHANGELOG.md.
func isNameless(product *changelog.Product) bool {
	return product.Title == "" && product.Repository.URL == "" && product.Package.Name == ""
}

// normalised hides the differences that package registries ignore.
func normalised(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "-") }

// matches reports whether a pattern names a package, with or without its ecosystem.
// A Go module's plain path names all its major versions.
func matches(pattern string, p changelog.Package) bool {
	plain, _ := p.Module()
	names := []string{p.Name, plain, p.Ecosystem + "/" + p.Name, p.Ecosystem + "/" + plain}
	return p.Name != "" && slices.ContainsFunc(names, func(name string) bool {
		matched, _ := path.Match(normalised(pattern), normalised(name)) // a malformed pattern matches nothing, and is reported so
		return matched
	})
}
