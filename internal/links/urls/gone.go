package urls

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/links/manifest"
)

// Gone is a URL that an earlier build published, and that has no content any more.
type Gone struct {
	URL       string
	Product   int  // its place in [Site.Products]
	Moved     bool // a live URL took over
	MovedTo   string
	Section   string   // the anchor of its content there, if that is only a part of the page
	Redirects bool     // it has moved, and each of its anchors means the same there
	Parent    string   // the nearest live page above it
	Headings  []string // the ids of the headings that it had
	Updated   string   // for a feed, the date of its newest entry
}

// Published is what a build has content for.
type Published struct {
	URLs   map[string]bool
	Feeds  map[string]string // the date of each feed's newest entry
	FeedID string
	// Places has the content that is too short for a page: by the URL that it would have, the page and anchor where it is.
	Places map[string]string
	// Aliases is as in [manifest.Manifest].
	Aliases map[string]string
}

// Record returns the manifest of a build, and the URLs that it must keep alive.
func (s *Site) Record(now Published) (*manifest.Manifest, []Gone) {
	record := &manifest.Manifest{
		Format: manifest.Format, Revision: manifest.Revision, BaseURL: s.options.BaseURL, FeedID: now.FeedID,
		URLs: slices.Collect(maps.Keys(now.URLs)), Moved: map[string]string{}, Feeds: maps.Clone(now.Feeds), Releases: s.records,
		RootProduct: s.rootProduct(), Reused: s.reused, Forgotten: s.spentForgets(now.URLs), Aliases: now.Aliases,
	}
	var all []Gone
	for _, url := range s.options.Previous.URLs {
		if now.URLs[url] || s.isForgotten(url) {
			continue
		}
		gone := s.gone(url, now)
		if gone.Moved {
			record.Moved[url] = gone.MovedTo
		} else {
			record.Dropped = append(record.Dropped, url)
		}
		if path.Ext(url) == ".xml" {
			record.Feeds[url] = gone.Updated
		}
		record.URLs, all = append(record.URLs, url), append(all, gone)
	}
	slices.Sort(record.URLs)
	slices.Sort(record.Dropped)
	record.URLs = slices.Compact(record.URLs)
	return record, all
}

// FeedID returns the seed of the ids in the feeds that have been published, or "".
func (s *Site) FeedID() string { return s.options.Previous.FeedID }

func (s *Site) gone(url string, now Published) Gone {
	gone := Gone{URL: url, Parent: url, Updated: s.options.Previous.Feeds[url]}
	place, moved := s.successor(url, now)
	gone.MovedTo, gone.Section, _ = strings.Cut(place, "#")
	gone.Moved, gone.Redirects = moved, moved
	heir, _ := s.locate(url)
	gone.Product = max(0, slices.Index(s.Products, heir))
	for gone.Parent != "" && !now.URLs[gone.Parent] {
		gone.Parent, _ = path.Split(strings.TrimSuffix(gone.Parent, "/"))
	}
	if record := s.records[url]; record != nil {
		gone.Headings = append(headingsBut(record, takenIDs(record)), OwnIDs...)
		gone.Redirects = gone.Moved && !record.Clashes
	}
	return gone
}

// successor returns the live URL, perhaps with an anchor, that took over from one that is gone.
func (s *Site) successor(url string, now Published) (string, bool) {
	candidates := s.newSpellings(url)
	if moved, ok := s.options.Previous.Moved[url]; ok && isTopic(moved) {
		candidates = append(candidates, s.newSpellings(moved)...) // which series share a page changes as they grow
	} else if ok {
		candidates = slices.Concat(s.newSpellings(moved), candidates)
	}
	for _, page := range s.formerAliases(url) {
		candidates = append(candidates, s.newSpellings(page)...)
	}
	if url == "" { // the root's product may have been removed
		candidates = append(candidates, s.Products[0].root)
	}
	if heir := s.heirs[""]; heir != nil && s.wasOverview(url) {
		candidates = append(candidates, heir.overview)
	}
	return now.first(candidates)
}

// first returns the first of some URLs that has content, or the place that its content is in.
func (now Published) first(candidates []string) (string, bool) {
	for _, url := range candidates {
		if now.URLs[url] {
			return url, true
		}
		if page, _, _ := strings.Cut(now.Places[url], "#"); page != "" && now.URLs[page] {
			return now.Places[url], true
		}
	}
	return "", false
}

var seriesFolder = regexp.MustCompile(`/v?(\d+\.\d+/(?:latest/)?)$`)

// newSpellings returns what a URL may have become by a change of name.
func (s *Site) newSpellings(url string) []string {
	heir, rest := s.locate(url)
	if heir == nil {
		return nil
	}
	var names []string
	for _, name := range s.topicSpellings(heir, rest) {
		names = append(names, name, seriesFolder.ReplaceAllString(name, "/v$1"), seriesFolder.ReplaceAllString(name, "/$1"))
	}
	var spellings []string
	if rest == "" && url != "" {
		spellings = append(spellings, heir.overview)
	}
	for _, name := range names {
		spellings = append(spellings, heir.root+name)
	}
	if release := heir.releaseAt(rest); release != nil {
		spellings = append(spellings, heir.Release(release))
	}
	if page, isAPI := strings.CutPrefix(strings.TrimSuffix(rest, ".json"), string(API)+"/"); isAPI && heir.releaseAt(page) != nil {
		spellings = append(spellings, heir.ReleaseJSON(heir.releaseAt(page)))
	}
	return spellings
}

var topicPath = regexp.MustCompile(`(?:^|/)(?:sig|kind|author|term)/[^/]+/`)

func isTopic(url string) bool { return topicPath.MatchString(url) }

// topicSpellings returns a path from a product's home, and what it may have become if it is a topic's.
func (s *Site) topicSpellings(p *Product, rest string) []string {
	names := []string{rest}
	if parts := strings.Split(rest, "/"); len(parts) == 4 && strings.HasPrefix(parts[2], sharedSeries) {
		parts[2] = strings.TrimPrefix(parts[2], sharedSeries)
		names = append(names, strings.Join(parts, "/"))
	}
	if !strings.Contains("/"+rest, "/sig/") {
		return names
	}
	renamed := map[string]string{}
	maps.Copy(renamed, p.Changelog.SIGForms)
	for _, from := range slices.Sorted(maps.Keys(s.options.Config.SIGAliases)) {
		renamed[changelog.SIGSlug(from)] = changelog.SIGSlug(s.options.Config.SIGAliases[from])
	}
	for _, name := range names {
		before, after, _ := strings.Cut("/"+name, "/sig/")
		end := strings.IndexAny(after+"/", "/.")
		if now, ok := renamed[after[:end]]; ok {
			names = append(names, (before + "/sig/" + now + after[end:])[1:])
		}
	}
	return names
}
