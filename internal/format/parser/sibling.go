package parser

import (
	"strings"

	"changesite/internal/collect"
	"changesite/internal/format"
	"changesite/internal/text/markdown"
)

// siblingsIn returns the names of the other packages that a file has releases of, as "dial-core" among those of "dial".
// A name that only comes below all of the project's own releases may be its former one, and is no sibling.
func siblingsIn(releases []candidate) map[string]bool {
	counts, last := map[string]int{}, map[string]int{}
	for i, h := range releases {
		if h.Name != "" && !h.IsPackage() {
			counts[h.Name]++
			last[h.Name] = i
		}
	}
	own, siblings := collect.Commonest(counts), map[string]bool{}
	for _, h := range releases[:last[own]] {
		if own != "" && strings.HasPrefix(h.Name, own+"-") && !strings.Contains(h.Name, " ") {
			siblings[h.Name] = true
		}
	}
	return siblings
}

// readCompanions reads a release again for each sibling that shares its heading.
func (f *documentReader) readCompanions(h candidate, at markdown.Line, under []markdown.Line, siblings map[string]bool) []format.Listing {
	var listings []format.Listing
	for _, h.Heading = range h.Companions() {
		if siblings[h.Name] {
			listings = append(listings, f.readTwin(h, at, under, format.Listing{Package: h.Name, Apart: true}))
		}
	}
	return listings
}
