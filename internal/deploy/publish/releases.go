package publish

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
)

// Releases lists the releases of a site, without Unreleased.
type Releases []release

// release is an entry of a product's api/releases.json.
type release struct {
	Product string `json:"product"` // "" in a site with one product
	Version string `json:"version"`
	Date    string `json:"date"`
	Draft   bool   `json:"draft"`
}

func (r release) String() string { return strings.TrimSpace(r.Product + " " + r.Version) }

// key is the same for every spelling of the version.
func (r release) key() string {
	v, _ := version.Parse(r.Version)
	return v.Key()
}

// listsReleases reports whether a path of a site is a product's list of releases.
func listsReleases(file string) bool {
	const list = "api/releases.json"
	ofProduct, _ := path.Match("*/"+list, file)
	return ofProduct || file == list
}

// releasesIn reads the lists of releases among a site's files.
func releasesIn(files map[string][]byte) (all Releases) {
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if listsReleases(file) {
			var list struct {
				Releases Releases `json:"releases"`
			}
			_ = json.Unmarshal(files[file], &list) // only an edit can make it invalid, and edits are reported
			all = append(all, list.Releases...)
		}
	}
	return slices.DeleteFunc(all, func(r release) bool { return r.key() == version.Unreleased.Key() })
}

// pairWith returns, for each of the next site's releases that this site has too,
// its index here by its index there.
//
// A product may have been renamed, and a site's only product has no name. So the
// products that only one site has are taken as one, for each version that is unique among them.
func (rs Releases) pairWith(next Releases) map[int]int {
	pairs, here := map[int]int{}, rs.index(next)
	for key, there := range next.index(rs) {
		if len(there) == 1 && len(here[key]) == 1 {
			pairs[there[0]] = here[key][0]
		}
	}
	return pairs
}

// index groups the releases by product and version. A product that other lacks loses its name.
func (rs Releases) index(other Releases) map[[2]string][]int {
	shared := map[string]string{}
	for _, r := range other {
		shared[r.Product] = r.Product
	}
	index := map[[2]string][]int{}
	for i, r := range rs {
		key := [2]string{shared[r.Product], r.key()}
		index[key] = append(index[key], i)
	}
	return index
}

// compare names the releases that only the next site has, and those that only this one has.
func (rs Releases) compare(next Releases) (added, withdrawn []string) {
	pairs, kept := rs.pairWith(next), map[int]bool{}
	for i, r := range next {
		last, paired := pairs[i]
		if paired {
			kept[last] = true
		}
		if !paired || rs[last].Draft && !r.Draft {
			added = append(added, r.String())
		}
	}
	for i, r := range rs {
		if !kept[i] {
			withdrawn = append(withdrawn, r.String())
		}
	}
	return added, withdrawn
}

// releasesOf lists the products' releases, both as a site would and as they are.
func releasesOf(products []*changelog.Product) (listed Releases, all []*changelog.Release) {
	for _, product := range products {
		for _, r := range product.Releases {
			listed, all = append(listed, release{Product: product.Name, Version: r.Version.String()}), append(all, r)
		}
	}
	return listed, all
}

// KeepDates gives each release that has no date the one that it was published
// with. Such a date came from a git tag that this clone lacks.
func (rs Releases) KeepDates(products []*changelog.Product) diag.List {
	if len(rs) == 0 {
		return nil
	}
	listed, all := releasesOf(products)
	pairs := rs.pairWith(listed)
	var kept Releases
	for i, r := range all {
		last, paired := pairs[i]
		if !paired || !r.Date.IsZero() || !r.IsPublished() && !r.Untagged || rs[last].Draft {
			continue
		}
		if date, err := time.Parse(time.DateOnly, rs[last].Date); err == nil {
			r.Date, r.Draft, r.Untagged, kept = date, false, false, append(kept, rs[last])
		}
	}
	if len(kept) == 0 {
		return nil
	}
	return diag.List{diag.Noticef(diag.Position{}, "kept the published date of %s, for which this clone has no date or tag",
		diag.Some(kept, release.String)).WithHint("Run `git fetch --tags` to get the tags, or set a date under `dates` in the config.")}
}
