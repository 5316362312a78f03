package urls

import (
	"maps"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/links/manifest"
)

// Folder is one of the folders at a product's root.
type Folder string

// The folders.
const (
	Releases     Folder = "releases"
	Series       Folder = "series"
	PRs          Folder = "pr"
	SIGs         Folder = "sig"
	Kinds        Folder = "kind"
	Authors      Folder = "author"
	CVEs         Folder = "cve"
	Dependencies Folder = "dependency"
	Terms        Folder = "term"
	Search       Folder = "search"
	Compare      Folder = "compare"
	API          Folder = "api"
	Assets       Folder = "assets"
)

var folders = []Folder{Releases, Series, PRs, SIGs, Kinds, Authors, CVEs, Dependencies, Terms, Search, Compare, API, Assets}

// IsReserved reports whether a URL lies in a folder that belongs to the site's own pages.
func IsReserved(page string) bool {
	first, _, _ := strings.Cut(strings.ToLower(page), "/")
	return slices.Contains(folders, Folder(first))
}

func productFolder(name string) string {
	if IsReserved(name) {
		return name + "-product/"
	}
	return Segment(name) + "/"
}

// Product is the URLs of one product.
type Product struct {
	Changelog *changelog.Product

	root        string // "" or "name/"
	overview    string
	searchScope string
	releases    []string          // by a release's Index
	records     []*manifest.Page  // likewise
	notes       []string          // by a note's Index
	modules     map[string]string // by lower-case path

	sectionIDs    map[*changelog.Section]string
	sourceAnchors map[sourceAnchor]string
}

func releasePath(release *changelog.Release) string {
	return string(Releases) + "/" + release.Version.Folder() + "/"
}

// releaseAt returns the release that a path from the product's home is for,
// however it spells the version, or nil.
func (p *Product) releaseAt(rest string) *changelog.Release {
	name, isRelease := strings.CutPrefix(strings.TrimSuffix(rest, "/"), string(Releases)+"/")
	if !isRelease {
		return nil
	}
	for _, spelling := range []string{name, strings.Replace(name, "!", ":", 1)} { // as a folder has Debian's 1:2.0
		if v, ok := version.Parse(spelling); ok && p.Changelog.Release(v) != nil {
			return p.Changelog.Release(v)
		}
	}
	return nil
}

// assignURLs needs the product's root.
func (p *Product) assignURLs(spelled casing) {
	p.modules = map[string]string{}
	for _, release := range p.Changelog.Releases {
		page := spelled.claim(p.root + releasePath(release))
		p.releases = append(p.releases, page)
		for _, d := range release.Dependencies {
			if key := strings.ToLower(d.Module); p.modules[key] == "" {
				p.modules[key] = p.Folder(Dependencies) + nested(d.Module)
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(p.modules)) {
		p.modules[key] = spelled.claim(p.modules[key])
	}
}

// Home returns the product's root: "" for the one at the site's root, or else "name/".
func (p *Product) Home() string { return p.root }

// Folder returns one of the product's folders, which is also the page that lists what it holds.
func (p *Product) Folder(folder Folder) string { return p.root + string(folder) + "/" }

// Release returns a release's page.
func (p *Product) Release(release *changelog.Release) string { return p.releases[release.Index] }

// Note returns a note's anchor on its release's page.
func (p *Product) Note(note *changelog.Note) string { return p.notes[note.Index] }

// Section returns a section's heading on its release's page, or the page if it has no id.
func (p *Product) Section(release *changelog.Release, section *changelog.Section) string {
	if id := p.SectionID(section); id != "" {
		return p.Release(release) + "#" + id
	}
	return p.Release(release)
}

// Series returns a series' page.
func (p *Product) Series(series *catalog.Series) string { return p.Folder(Series) + series.Name + "/" }

// PR returns a PR's page.
func (p *Product) PR(number int) string {
	return p.root + string(PRs) + "/" + strconv.Itoa(number) + "/"
}

// Change returns the page of a change's original PR, or else its main note.
func (p *Product) Change(change *catalog.Change) string {
	if change.PR == 0 {
		return p.Note(change.Main)
	}
	return p.PR(change.PR)
}

// Topic returns the page of a SIG, kind, author or term.
func (p *Product) Topic(folder Folder, slug string) string {
	return p.Folder(folder) + Segment(slug) + "/"
}

// TopicIn returns the page of a topic's changes in one series.
func (p *Product) TopicIn(folder Folder, slug string, series *catalog.Series) string {
	return p.Topic(folder, slug) + series.Name + "/"
}

// sharedSeries starts the name of a page that several series share.
const sharedSeries = "from-"

// TopicFrom returns the page of a topic's changes in several series, given the oldest.
func (p *Product) TopicFrom(folder Folder, slug string, oldest *catalog.Series) string {
	return p.Topic(folder, slug) + sharedSeries + oldest.Name + "/"
}

// MinorTopics returns the page of the SIGs or kinds that have none of their own. No slug has its name.
func (p *Product) MinorTopics(folder Folder) string { return p.Folder(folder) + "_minor/" }

// TopicID returns the anchor of a topic on the page that it shares.
func TopicID(folder Folder, slug string) string { return string(folder) + "-" + slug }

// SearchTopic returns a search that is narrowed to a SIG or kind.
func (p *Product) SearchTopic(folder Folder, slug string) string {
	search := p.Folder(Search) + "?" + string(folder) + "=" + slug
	if p.searchScope != "" {
		search += "&product=" + p.searchScope
	}
	return search
}

// Author returns the page of a handle.
func (p *Product) Author(handle string) string { return p.Topic(Authors, catalog.AuthorSlug(handle)) }

// Module returns a dependency's page.
func (p *Product) Module(module string) string { return p.modules[strings.ToLower(module)] }

// Upgrade returns the compare page for two releases.
func (p *Product) Upgrade(from, to *changelog.Release) string {
	return p.Folder(Compare) + "?" + url.Values{"from": {from.Version.String()}, "to": {to.Version.String()}}.Encode()
}

// CompareData returns one of the files that the compare page loads.
func (p *Product) CompareData(name string) string {
	return p.Folder(Compare) + "data/" + name + ".json"
}

// ReleasesJSON returns the API's list of releases.
func (p *Product) ReleasesJSON() string { return p.Folder(API) + "releases.json" }

// ReleaseJSON returns the API's file for a release.
func (p *Product) ReleaseJSON(release *changelog.Release) string {
	return p.Folder(API) + "releases/" + path.Base(p.Release(release)) + ".json"
}

// SIGJSON returns the API's file for a SIG.
func (p *Product) SIGJSON(slug string) string {
	return p.Folder(API) + "sig/" + Segment(slug) + ".json"
}

// Feed returns the feed that goes with a page.
func Feed(page string) string { return page + "feed.xml" }
