// Package urls gives everything on the site its URL and its anchors, and finds
// a place for every URL that an earlier build published.
//
// A URL here is relative to the site's root, such as "pr/412/". It depends only
// on the changelogs, so URLs can be settled while notes are still being grouped.
package urls

import (
	"maps"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/links/manifest"
	"changesite/internal/text/markdown"
)

// NotFound is the page that servers show for any missing path.
const NotFound = "404.html"

// Sitemap returns the sitemap, or from 1 on a part of it.
func Sitemap(part int) string {
	if part == 0 {
		return "sitemap.xml"
	}
	return "sitemap-" + strconv.Itoa(part) + ".xml"
}

// Picture returns the URL of a picture's file, given its ID. That holds a hash, so a new picture is never taken from a cache.
func Picture(id string) string {
	hash, name, _ := strings.Cut(id, "/")
	return string(Assets) + "/images/" + hash + "/" + Segment(name)
}

// Options is all that URLs depend on beside the changelogs.
type Options struct {
	Config   *config.Config
	BaseURL  string // an address, a path, or ""
	Pages    []config.File
	Previous *manifest.Manifest
}

// Site is the URLs of a whole site. It does not change once it is made.
type Site struct {
	Products []*Product // the default one first

	options  Options
	origin   string              // "https://example.org", or ""
	basePath string              // starts and ends with "/"
	heirs    map[string]*Product // by each home that the site has had
	reused   map[string]string
	// records has the anchors of each current and former release page, by URL.
	records      map[string]*manifest.Page
	releasePages map[string]bool   // the current ones
	extraPages   map[string]string // by the file's path
}

// New gives every release, section, note, module and extra page its URL.
func New(products []*changelog.Product, options Options) (*Site, diag.List) {
	s := &Site{options: options, basePath: "/", releasePages: map[string]bool{}, extraPages: map[string]string{}}
	if base, err := url.Parse(options.BaseURL); err == nil {
		s.basePath = strings.TrimRight(base.EscapedPath(), "/") + "/"
		if base.Host != "" {
			s.origin = base.Scheme + "://" + base.Host
		}
	}
	for _, product := range products {
		s.Products = append(s.Products, &Product{Changelog: product})
	}
	s.findHeirs()
	problems := s.assignHomes()
	s.findReused()
	spelled := casingOf(options.Previous.URLs)
	for _, p := range s.Products {
		p.assignURLs(spelled)
		for _, page := range p.releases {
			s.releasePages[page] = true
		}
	}
	for _, file := range options.Pages {
		name := strings.TrimSuffix(strings.TrimSuffix(file.Path, path.Ext(file.Path)), "/index")
		s.extraPages[file.Path] = spelled.claim(nested(name))
	}
	s.assignOverviews()
	s.assignAnchors()
	for _, p := range s.Products {
		p.indexSections()
		p.indexFiles()
	}
	return s, problems
}

// BasePath returns the path that the site is served under, such as "/notes/".
func (s *Site) BasePath() string { return s.basePath }

// Address returns the site's base URL, as it was given.
func (s *Site) Address() string { return s.options.BaseURL }

// Absolute returns a URL with the site's address, or with its path if that is all that is known.
func (s *Site) Absolute(relative string) string {
	if markdown.IsPlainURL(relative, "/") {
		return s.origin + s.basePath + relative
	}
	relative, fragment, _ := strings.Cut(relative, "#")
	return s.origin + s.basePath + (&url.URL{Path: relative, Fragment: fragment}).String()
}

// ExtraPage returns the page of one of the owner's Markdown files, or "".
func (s *Site) ExtraPage(file string) string { return s.extraPages[file] }

// Find returns the place in [Site.Products] of the product with a name. at is
// where the user wrote the name.
func (s *Site) Find(name string, at diag.Position) (int, diag.List) {
	var products []*changelog.Product
	for i, p := range s.Products {
		if p.Changelog.Name == changelog.Slug(name) {
			return i, nil
		}
		products = append(products, p.Changelog)
	}
	return 0, diag.List{changelog.UnknownProduct(at, name, products)}
}

// Folders returns the folders of the PR, author, release and dependency pages, which are most of a site.
func (s *Site) Folders() []string {
	var folders []string
	for _, p := range s.Products {
		for _, page := range slices.AppendSeq(slices.Clone(p.releases), maps.Values(p.modules)) {
			folders = append(folders, path.Clean(page))
		}
		prs, authors := map[int]bool{}, map[string]bool{}
		for note := range p.Changelog.Notes() {
			for _, pr := range note.PRs {
				if !prs[pr.Number] {
					folders, prs[pr.Number] = append(folders, path.Clean(p.PR(pr.Number))), true
				}
			}
			for _, handle := range note.Authors {
				if !authors[handle] {
					folders, authors[handle] = append(folders, path.Clean(p.Author(handle))), true
				}
			}
		}
	}
	return folders
}

// WayToRoot returns "../../" for a page two folders deep.
func WayToRoot(page string) string {
	if depth := strings.Count(page, "/"); depth > 0 {
		return strings.Repeat("../", depth)
	}
	return "./"
}
