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
		return !isPublishedAs(product, p) && !slices.ContainsFunc(names, p.IsCalled)
	})
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

func isPublishedAs(product *changelog.Product, p changelog.Package) bool {
	return p.Name != "" && normalised(p.Name) == normalised(product.Package.Name)
}

// isNameless reports whether nothing tells what a product is called, as for a lone CHANGELOG.md.
func isNameless(product *changelog.Product) bool {
	return product.Title == "" && product.Repository.URL == "" && product.Package.Name == ""
}

// normalised hides the differences that package registries ignore.
func normalised(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "-") }

// matches reports whether a pattern names a package, with or without its ecosystem.
func matches(pattern string, p changelog.Package) bool {
	return p.Name != "" && slices.ContainsFunc([]string{p.Name, p.Ecosystem + "/" + p.Name}, func(name string) bool {
		matched, _ := path.Match(normalised(pattern), normalised(name)) // a malformed pattern matches nothing, and is reported so
		return matched
	})
}
