package catalog

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/version"
)

// CVE is a vulnerability that an advisory or a note names.
type CVE struct {
	ID     string
	Title  string // from the advisory's heading
	Rating string // "Medium (6.5)"
	// Advisory is the newest text about it, which stands in AdvisoryIn. Both may be nil.
	Advisory   *changelog.Section
	AdvisoryIn *changelog.Release
	Changes    []*Change
	// Fixed has, for each series, the first release that lists a fix. A final
	// release is preferred to its pre-releases.
	Fixed []*changelog.Release
}

func (c *Catalog) indexCVEs() {
	byID := map[string]*CVE{}
	find := func(id string) *CVE {
		if byID[id] == nil {
			byID[id] = &CVE{ID: id}
		}
		return byID[id]
	}
	for _, release := range c.Releases {
		for section := range release.Body.All() {
			for _, id := range changelog.FindCVEs(section.Name()) {
				cve := find(id)
				cve.Fixed = append(cve.Fixed, release)
				cve.describe(section, release)
			}
		}
	}
	for _, change := range c.Changes {
		for _, id := range change.CVEs {
			cve := find(id)
			cve.Changes = append(cve.Changes, change)
			for _, note := range change.Listings {
				if fixes(note, id) {
					cve.Fixed = append(cve.Fixed, note.Release)
				}
			}
		}
	}
	for _, cve := range byID {
		cve.Fixed = firstOfEachSeries(cve.Fixed)
	}
	c.CVEs = slices.SortedFunc(maps.Values(byID), func(a, b *CVE) int {
		return cmp.Or(cmp.Compare(b.ID[:len("CVE-2000")], a.ID[:len("CVE-2000")]), cmp.Compare(len(b.ID), len(a.ID)), cmp.Compare(b.ID, a.ID))
	})
}

// fixes reports whether a listing fixes a CVE that its change names. One that names
// other CVEs than this may be a backport of only those.
func fixes(note *changelog.Note, id string) bool {
	return len(note.CVEs) == 0 || slices.Contains(note.CVEs, id)
}

var rating = regexp.MustCompile(`(?i)\b(?:CVSS(?: Rating| Score)?:|rated|severity:) *((?:none|low|medium|moderate|high|critical)\b(?: \(\d+(?:\.\d)?\))?)`)

func (cve *CVE) describe(section *changelog.Section, release *changelog.Release) {
	if cve.Advisory != nil {
		return
	}
	cve.Advisory, cve.AdvisoryIn = section, release
	cve.Title = strings.Trim(strings.Replace(section.Name(), cve.ID, "", 1), " :-–()")
	for part := range section.All() {
		for _, block := range part.Blocks {
			if block.Prose == nil {
				continue
			}
			for _, found := range rating.FindAllStringSubmatch(block.Prose.Body.Plain, -1) {
				if len(found[1]) > len(cve.Rating) { // one with a score says more
					cve.Rating = strings.ToUpper(found[1][:1]) + found[1][1:]
				}
			}
		}
	}
}

func firstOfEachSeries(releases []*changelog.Release) []*changelog.Release {
	slices.SortFunc(releases, func(a, b *changelog.Release) int { return version.Compare(b.Version, a.Version) })
	var first []*changelog.Release
	for _, release := range releases {
		switch n := len(first); {
		case n == 0 || !first[n-1].Version.SameSeries(release.Version):
			first = append(first, release)
		case !release.Version.IsPrerelease() || first[n-1].Version.IsPrerelease():
			first[n-1] = release
		}
	}
	return first
}

// CVE returns the vulnerability with an id, or nil.
func (c *Catalog) CVE(id string) *CVE {
	if i := slices.IndexFunc(c.CVEs, func(cve *CVE) bool { return cve.ID == id }); i >= 0 {
		return c.CVEs[i]
	}
	return nil
}
