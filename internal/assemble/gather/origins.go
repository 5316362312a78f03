package gather

import (
	"changesite/internal/assemble"
	"changesite/internal/changelog"
	"changesite/internal/source"
)

// Origins is the sources that have a repository. It holds none of their text, so that can be freed.
type Origins []origin

type origin struct {
	source.Set
	documents map[string]bool // by name
}

// OriginsOf returns the origins of the sources.
func OriginsOf(sources []assemble.Source) Origins {
	var origins Origins
	for _, s := range sources {
		if s.Clone == nil {
			continue
		}
		o := origin{source.Set{Clone: s.Clone, Repository: s.Repository, TagDates: s.TagDates}, map[string]bool{}}
		for _, name := range s.Names() {
			o.documents[name] = true
		}
		origins = append(origins, o)
	}
	return origins
}

// CloneOf returns the product's own repository, or nil. Of those that hold its
// changelogs, that is the one with most of its tags. Any other has unrelated PR numbers.
func (origins Origins) CloneOf(product *changelog.Product) *source.Clone {
	var best *source.Clone
	most := -1
	for _, o := range origins {
		holds, tags := false, 0
		for _, release := range product.Releases {
			holds = holds || o.documents[release.File.Name]
			if _, ok := o.TagDates[release.Tag]; ok {
				tags++
			}
		}
		if holds && tags > most && (tags > 0 || o.Repository == "" || product.Repository.Owns(o.Repository)) {
			best, most = o.Clone, tags
		}
	}
	return best
}
