package facts

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
)

// namesakeOf returns the one product that is called as a package is, or nil.
func namesakeOf(p Package, products []*changelog.Product) *changelog.Product {
	found := slices.DeleteFunc(slices.Clone(products), func(product *changelog.Product) bool {
		names := []string{product.Name, product.Title}
		if len(products) == 1 || product.Whole {
			names = append(names, product.Repository.Name())
		}
		return !p.isManifestOf(product) && !slices.ContainsFunc(names, p.isCalled)
	})
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// isManifestOf reports whether p is the package that a product is published as.
func (p Package) isManifestOf(product *changelog.Product) bool {
	return p.Name != "" && normalised(p.Name) == normalised(product.Package.Name)
}

// isNameless reports whether nothing tells what a product is called, as for a lone CHANGELOG.md.
func isNameless(product *changelog.Product) bool {
	return product.Title == "" && product.Repository.URL == "" && product.Package.Name == ""
}

var (
	majorSuffix   = regexp.MustCompile(`/v\d+$`)
	languageAffix = regexp.MustCompile(`^(?:node|python|ruby|go|php|rust)-|-(?:js|py|python|rb|ruby|go|php|rs)$`)
)

// isCalled reports whether a package has a name, apart from its namespace and a word for its language:
// "fs-extra" is called "node-fs-extra", and "github.com/acme/widget/v2" is called "Widget".
func (p Package) isCalled(name string) bool {
	own := path.Base(strings.ReplaceAll(majorSuffix.ReplaceAllString(p.Name, ""), ":", "/"))
	own, name = changelog.Slug(own), changelog.Slug(name)
	if p.Name == "" || name == "" {
		return false
	}
	return own == name || own == languageAffix.ReplaceAllString(name, "") || own == numeronym(name) || changelog.Slug(p.Name) == name
}

// numeronym returns "k8s" for "kubernetes".
func numeronym(word string) string {
	return word[:1] + strconv.Itoa(len(word)-2) + word[len(word)-1:]
}

// normalised hides the differences that package registries ignore.
func normalised(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "-") }
