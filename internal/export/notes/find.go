package notes

import (
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/format/tag"
	"changesite/internal/links/linked"
	"changesite/internal/upgrade"
)

// Find returns the release that a version, an alias such as "latest" or a tag stands for. A
// tag may name any of the products. The rest are looked up in the first.
func Find(products []*linked.Product, name string) (Release, error) {
	name = strings.TrimPrefix(name, "refs/tags/")
	product := products[0]
	owner, v, isTag := tag.Split(name)
	if isTag && !tag.IsOfProject(owner, product.Repository.Name()) {
		i := slices.IndexFunc(products, func(p *linked.Product) bool {
			release := p.Release(v)
			return release != nil && release.Tag == name || tag.Names(owner, p.Name, p.Repository.Name()) || tag.Names(owner, p.Title, "")
		})
		if i < 0 {
			names := diag.Some(products, func(p *linked.Product) string { return p.Name })
			return Release{}, diag.Errorf(diag.Position{}, "the tag %s names none of these products: %s", name, names).
				WithHint("Give the version alone, and --product if there are several.")
		}
		product = products[i]
	}
	if isTag {
		name = v.String()
	}
	found, problems := upgrade.NamesOf(product.Catalog).Find(name)
	if err := problems.Err(); err != nil {
		return Release{}, err
	}
	// An upgrade may start from a vendor's build of a release, but that build must not get the release's text.
	if isTag && found.Version.Key() != v.Key() {
		return Release{}, diag.Errorf(diag.Position{}, "there is no release %q", name).WithHint("The nearest is %s.", found.Version)
	}
	return Release{found.Release, product}, nil
}
