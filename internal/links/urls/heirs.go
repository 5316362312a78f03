package urls

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/links/manifest"
)

// A product's home is its folder, or "" for the site's root. Its heir is the
// product that has its notes today, under whatever name.

// formerHomes returns the release pages that the last build had, by their product's home.
func formerHomes(previous *manifest.Manifest) map[string][]string {
	homes := map[string][]string{}
	for _, url := range slices.Sorted(maps.Keys(previous.Releases)) {
		home := ""
		if !IsReserved(url) {
			home = url[:strings.Index(url, "/")+1]
		}
		if pages := homes[home]; previous.HasContent(url) {
			homes[home] = append(pages, url)
		} else {
			homes[home] = pages
		}
	}
	return homes
}

// findHeirs finds the heir of each home that the site has had, or nil if it has none.
func (s *Site) findHeirs() {
	previous := s.options.Previous
	homes := formerHomes(previous)
	s.heirs = map[string]*Product{}
	unplaced := slices.Clone(s.Products)
	place := func(home string, isHeir func(*Product) bool) {
		if i := slices.IndexFunc(unplaced, isHeir); i >= 0 && s.heirs[home] == nil {
			s.heirs[home] = unplaced[i]
			unplaced = slices.Delete(unplaced, i, i+1)
		}
	}
	var inUse []string
	for _, home := range slices.Sorted(maps.Keys(homes)) {
		if s.heirs[home] = nil; len(homes[home]) > 0 {
			inUse = append(inUse, home)
			place(home, func(p *Product) bool { return productFolder(p.Changelog.Name) == home })
		}
	}
	wasAlone := slices.Equal(inUse, []string{""})
	if _, ok := homes[""]; ok {
		place("", func(p *Product) bool {
			return p.Changelog.Name == previous.RootProduct || wasAlone && len(s.Products) == 1
		})
	}
	for _, claim := range s.claims(slices.DeleteFunc(inUse, func(home string) bool { return s.heirs[home] != nil }), homes, unplaced) {
		if claim.share >= 0.5 || wasAlone {
			place(claim.home, func(p *Product) bool { return p == claim.product })
		}
	}
	// A folder that already redirects has the heir of the folder that it redirects to.
	for _, home := range slices.Sorted(maps.Keys(homes)) {
		if to, moved := previous.Moved[home]; moved && home != "" {
			s.heirs[home] = s.heirs[to]
		}
		if i := slices.IndexFunc(s.Products, func(p *Product) bool { return productFolder(p.Changelog.Name) == home }); i >= 0 {
			s.heirs[home] = cmp.Or(s.heirs[home], s.Products[i])
		}
	}
}

// claim is the share of a home's former notes that a product has today.
type claim struct {
	home    string
	product *Product
	share   float64
}

// claims returns the products' claims on the homes that have no heir yet, the strongest first.
func (s *Site) claims(vacant []string, pagesOf map[string][]string, products []*Product) []claim {
	if len(vacant) == 0 {
		return nil
	}
	var claims []claim
	for _, p := range products {
		overlap := manifest.NewOverlap(p.listings())
		for _, home := range vacant {
			notes, sharedNotes, sharedReleases := 0, 0, 0
			for _, url := range pagesOf[home] {
				page := s.options.Previous.Releases[url]
				notes, sharedNotes = notes+len(page.Notes), sharedNotes+overlap.With(page)
				if p.releaseAt(strings.TrimPrefix(url, home)) != nil {
					sharedReleases++
				}
			}
			share := float64(sharedNotes) / float64(max(notes, 1))
			// Revision 0 does not name the root's product, and has no digests, so releases count too.
			if home == "" && s.options.Previous.Revision == 0 {
				share += 0.5 * float64(sharedReleases) / float64(len(pagesOf[home]))
			}
			if share > 0 {
				claims = append(claims, claim{home, p, share})
			}
		}
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(b.share, a.share) })
	return claims
}

// assignHomes moves the default product to the front: the config's, or else the
// heir of the root. If the root's product is gone, the others stay where they
// are, or /pr/1/ would show another product's PR.
func (s *Site) assignHomes() (problems diag.List) {
	heir, wasPublished := s.heirs[""]
	chosen := max(0, slices.Index(s.Products, heir))
	othersRemain := slices.ContainsFunc(slices.Collect(maps.Values(s.heirs)), func(p *Product) bool { return p != nil })
	leftVacant := wasPublished && heir == nil && othersRemain
	if cfg := s.options.Config; cfg.DefaultProduct != "" {
		chosen, problems = s.Find(cfg.DefaultProduct, cfg.At("default_product"))
		leftVacant = false
	}
	first := s.Products[chosen]
	s.Products = slices.Insert(slices.Delete(s.Products, chosen, chosen+1), 0, first)
	for _, p := range s.Products {
		if p != first || leftVacant {
			p.root = productFolder(p.Changelog.Name)
		}
	}
	return problems
}

// rootProduct returns the name by which the next build will know the root's product.
func (s *Site) rootProduct() string {
	switch first := s.Products[0]; {
	case first.root != "":
		return s.options.Previous.RootProduct
	case len(s.Products) > 1:
		return first.Changelog.Name
	}
	return "" // a lone product may be named after any folder, which must not reach the site
}

// locate returns the heir of the product that an old URL belonged to, or nil,
// and the URL from that product's home.
func (s *Site) locate(url string) (heir *Product, rest string) {
	previous := s.options.Previous
	if _, reused := previous.Reused[url]; reused && !previous.HasContent(url) { // it is from before the root changed hands
		if to := previous.Moved[url]; to != "" && !IsReserved(to) {
			return s.locate(to)
		}
		return nil, url
	}
	if folder, rest, ok := strings.Cut(url, "/"); ok {
		if heir, isHome := s.heirs[folder+"/"]; isHome {
			return heir, rest
		}
	}
	return s.heirs[""], url
}
