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
}

// Record returns the manifest of a build, and the URLs that it must keep alive.
func (s *Site) Record(now Published) (*manifest.Manifest, []Gone) {
	record := &manifest.Manifest{
		Format: manifest.Format, Revision: manifest.Revision, BaseURL: s.options.BaseURL, FeedID: now.FeedID,
		URLs: slices.Collect(maps.Keys(now.URLs)), Moved: map[string]string{}, Feeds: maps.Clone(now.Feeds), Releases: s.records,
		RootProduct: s.rootProduct(), Reused: s.reused, Forgotten: s.spentForgets(now.URLs),
	}
	var all []Gone
	for _, url := range s.options.Previous.URLs {
		if now.URLs[url] || s.isForgotten(url) {
			continue
		}
		gone := s.gone(url, now.URLs)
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

func (s *Site) gone(url string, live map[string]bool) Gone {
	gone := Gone{URL: url, Parent: url, Updated: s.options.Previous.Feeds[url]}
	gone.MovedTo, gone.Moved = s.successor(url, live)
	gone.Redirects = gone.Moved
	heir, _ := s.locate(url)
	gone.Product = max(0, slices.Index(s.Products, heir))
	for gone.Parent != "" && !live[gone.Parent] {
		gone.Parent, _ = path.Split(strings.TrimSuffix(gone.Parent, "/"))
	}
	if record := s.records[url]; record != nil {
		gone.Headings = append(headingsBut(record, takenIDs(record)), OwnIDs...)
		gone.Redirects = gone.Moved && !record.Clashes
	}
	return gone
}

// successor returns the live URL that took over from one that is gone.
func (s *Site) successor(url string, live map[string]bool) (string, bool) {
	candidates := s.newSpellings(url)
	if moved, ok := s.options.Previous.Moved[url]; ok {
		candidates = slices.Concat(s.newSpellings(moved), candidates)
	}
	if url == "" { // the root's product may have been removed
		candidates = append(candidates, s.Products[0].root)
	}
	if heir := s.heirs[""]; heir != nil && s.wasOverview(url) {
		candidates = append(candidates, heir.overview)
	}
	if i := slices.IndexFunc(candidates, func(c string) bool { return live[c] }); i >= 0 {
		return candidates[i], true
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
	names := []string{rest, seriesFolder.ReplaceAllString(rest, "/v$1"), seriesFolder.ReplaceAllString(rest, "/$1")}
	aliases := s.options.Config.SIGAliases
	for _, from := range slices.Sorted(maps.Keys(aliases)) {
		old, now := "/sig/"+changelog.SIGSlug(from), "/sig/"+changelog.SIGSlug(aliases[from])
		for _, end := range []string{"/", ".json"} {
			names = append(names, strings.Replace("/"+rest, old+end, now+end, 1)[1:])
		}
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
