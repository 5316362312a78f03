package effect

import (
	"path"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/text/english"
)

// ownNames has what a product is called, in small letters and digits alone. It is empty if its name is only a guess.
type ownNames []string

func namesOf(product *changelog.Product) (names ownNames) {
	if product.Title == "" && product.Repository.URL == "" && product.Package.Name == "" {
		return nil
	}
	module, _ := product.Package.Module()
	for _, name := range []string{product.Name, product.Title, path.Base(product.Repository.URL), path.Base(module)} {
		if name = joined(name); name != "" {
			names = append(names, name, english.Numeronym(name))
		}
	}
	return names
}

// include reports whether the "Tide" of "in Tide 2.0" may be this product, in the notes of one of its releases.
// A part of its name may also be a platform's, as in tide-provider-cloud, so then the number must fit too.
func (names ownNames) include(owner string, when, release version.Version) bool {
	owner = joined(owner)
	isPart := func(name string) bool { return strings.Contains(name, owner) || strings.Contains(owner, name) }
	fits := release.IsUnreleased() || when.Major() >= release.Major()
	return len(names) == 0 || slices.Contains(names, owner) || fits && slices.ContainsFunc(names, isPart)
}

func joined(name string) string { return strings.ReplaceAll(changelog.Words(name), " ", "") }
