package site

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/manifest"
	"changesite/internal/version"
)

// GoneView is what gone.html is given: a page that an earlier build had.
type GoneView struct {
	Name     string
	Moved    string // where it is now, if anywhere
	Parent   Link   // the nearest page above it
	Search   string
	Anchors  []GoneAnchor
	Headings []string
}

func (r *renderer) newRecord() *manifest.Manifest {
	return &manifest.Manifest{
		Format: manifest.Format, BaseURL: r.BaseURL, FeedID: r.feedSeed(),
		Moved: map[string]string{}, Feeds: map[string]string{}, Releases: r.releaseRecords,
	}
}

// isForgotten reports whether the config drops a URL, or an anchor, from the history.
func (s *Site) isForgotten(url string) bool {
	return slices.ContainsFunc(s.Config.Forget, func(dropped string) bool {
		dropped = strings.Trim(dropped, "/")
		return url == dropped || strings.HasPrefix(url, dropped+"/")
	})
}

// locate returns the index of the product that an old URL belongs to, and the
// URL from its root. A product that moved to the root is found by its old folder.
func (s *Site) locate(url string) (int, string) {
	for i, p := range s.products {
		if rest, ok := strings.CutPrefix(url, s.productFolder(p.Name)+"/"); ok {
			return i, rest
		}
	}
	return 0, url
}

// movedRelease returns the URL that a release has now, as when "1.2" became "v1.2.0".
func (s *Site) movedRelease(url string) string {
	i, rest := s.locate(url)
	home := s.products[i]
	name, isRelease := strings.CutPrefix(strings.TrimSuffix(rest, "/"), "releases/")
	v, isVersion := version.Parse(name)
	if release := home.Release(v); isRelease && isVersion && release != nil {
		return home.releaseURL(release)
	}
	return ""
}

// successor returns the live URL that took over from one that is gone, or "".
func (r *renderer) successor(url string) string {
	candidates := r.newSpellings(url)
	if r.formerDefault != nil {
		candidates = slices.Insert(candidates, 0, r.formerDefault.prefix+url)
	}
	if moved := r.Previous.Moved[url]; moved != "" {
		candidates = slices.Concat([]string{moved}, r.newSpellings(moved), candidates)
	}
	if i := slices.IndexFunc(candidates, func(c string) bool { return c != "" && r.live[c] }); i >= 0 {
		return candidates[i]
	}
	return ""
}

var seriesFolder = regexp.MustCompile(`/v?(\d+\.\d+/)$`)

// newSpellings returns what a URL may have become by a change of name.
func (r *renderer) newSpellings(url string) []string {
	home, rest := r.locate(url)
	names := []string{rest, seriesFolder.ReplaceAllString(rest, "/v$1"), seriesFolder.ReplaceAllString(rest, "/$1")}
	for _, from := range slices.Sorted(maps.Keys(r.Config.SIGAliases)) {
		old, now := "/sig/"+changelog.SIGSlug(from), "/sig/"+changelog.SIGSlug(r.Config.SIGAliases[from])
		for _, end := range []string{"/", ".json"} {
			names = append(names, strings.Replace("/"+rest, old+end, now+end, 1)[1:])
		}
	}
	spellings := []string{r.movedRelease(url)}
	for _, name := range names {
		spellings = append(spellings, r.products[home].prefix+name)
	}
	return spellings
}

// planGone keeps alive every URL that an earlier build published.
func (r *renderer) planGone() {
	urls := slices.Collect(maps.Keys(r.live))
	for _, url := range r.Previous.URLs {
		if r.live[url] || r.isForgotten(url) {
			continue
		}
		urls = append(urls, url)
		i, _ := r.locate(url)
		home := r.products[i]
		moved := r.successor(url)
		if moved != "" {
			r.record.Moved[url] = moved
		}
		switch path.Ext(url) {
		case ".xml":
			r.addGoneFeed(url, moved)
		case ".json":
			r.addFile(url, func() ([]byte, error) {
				return mustMarshal(map[string]any{"schema": schema, "gone": true, "moved_to": moved, "releases": []int{}, "changes": []int{}}), nil
			})
		default:
			home.addHTML(url, url+"index.html", wayToRoot(url), func() Page { return home.gonePage(url, moved) })
		}
	}
	slices.Sort(urls)
	r.record.URLs = slices.Compact(urls)
}

func (p *productPages) gonePage(url, moved string) Page {
	parent := url
	for parent != "" && !p.live[parent] {
		parent, _ = path.Split(strings.TrimSuffix(parent, "/"))
	}
	view := &GoneView{Name: strings.TrimSuffix(url, "/"), Parent: Link{URL: p.href(parent), Text: "/" + parent}, Search: p.href(p.prefix + "search/")}
	if record := p.record.Releases[url]; record != nil {
		view.Anchors = p.goneAnchors(record)
		taken := takenIDs(record)
		view.Headings = slices.DeleteFunc(slices.Clone(record.Headings), func(id string) bool { return taken[id] > 0 })
	}
	page := Page{template: "gone", Title: "No longer listed: " + view.Name, Description: "The changelogs no longer list " + view.Name + ".", Main: view, head: Head{NoIndex: true}}
	if moved != "" {
		view.Moved, page.canonical, page.head.Redirect = p.href(moved), moved, p.href(moved)
		page.Title, page.Description = "Moved: "+view.Name, view.Name+" has moved to "+moved+"."
	}
	return page
}

// addGoneFeed leaves subscribers one last entry that says where to go.
func (r *renderer) addGoneFeed(url, moved string) {
	r.record.Feeds[url] = r.Previous.Feeds[url]
	r.addFile(url, func() ([]byte, error) {
		updated, _ := time.Parse(time.DateOnly, r.Previous.Feeds[url])
		feed := r.newFeed(url, "", r.title(), updated)
		text := "The changelogs have no dated release for this feed any more."
		if moved != "" {
			text = "This feed has moved to " + r.absolute(moved) + "."
		}
		feed.Entries = []atomEntry{{
			ID: r.feedID(url + "#gone"), Title: text, Updated: feed.Updated,
			Link: atomLink{"alternate", r.absolute(moved)}, Content: atomContent{"text", text},
		}}
		return encodeXML(feed)
	})
}
