package site

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
)

// A URL here is relative to the site's root, such as "pr/412/". Site.href and
// Site.absolute make one fit for a link.

// sections are the folders at a product's root.
var sections = strings.Fields("releases series pr sig kind author cve dependency term search compare api assets")

func (s *Site) productFolder(name string) string {
	if slices.Contains(sections, name) {
		return name + "-product"
	}
	return segment(name)
}

func releasePath(release *changelog.Release) string {
	return "releases/" + release.Version.String() + "/"
}

// assignURLs needs the product's prefix and anchors.
func (p *product) assignURLs() {
	p.noteHrefs = make([]string, p.NoteCount)
	for _, release := range p.Releases {
		url := p.site.paths.claim(p.prefix + releasePath(release))
		p.releaseURLs = append(p.releaseURLs, url)
		href := p.site.href(url)
		for _, note := range release.Notes {
			p.noteHrefs[note.Index] = href + "#" + p.anchors[note.Index][0]
		}
	}
}

func (p *product) releaseURL(release *changelog.Release) string { return p.releaseURLs[release.Index] }

func (p *product) noteURL(note *changelog.Note) string {
	return strings.TrimPrefix(p.noteHrefs[note.Index], p.site.root)
}

func (p *product) seriesURL(series *catalog.Series) string {
	return p.prefix + "series/" + series.Name + "/"
}

func (p *product) prURL(number int) string { return p.prefix + "pr/" + strconv.Itoa(number) + "/" }

func (p *product) changeURL(change *catalog.Change) string {
	if change.PR == 0 {
		return p.noteURL(change.Main)
	}
	return p.prURL(change.PR)
}

func (p *product) topicURL(section, slug string) string {
	return p.prefix + section + "/" + segment(slug) + "/"
}

func (p *product) authorURL(handle string) string {
	return p.topicURL("author", catalog.AuthorSlug(handle))
}

func (p *product) cveURL(id string) string { return p.prefix + "cve/" + id + "/" }

func (p *product) compareURL(from, to *changelog.Release) string {
	return p.prefix + "compare/?" + url.Values{"from": {from.Version.String()}, "to": {to.Version.String()}}.Encode()
}

// nestedURL returns the page for a path from the input, such as a module's.
func (s *Site) nestedURL(folder, path string) string {
	for part := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' }) {
		folder += segment(part) + "/"
	}
	return s.paths.claim(folder)
}

var (
	windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
	unsafeInName  = regexp.MustCompile(`^\.|\.$|[^\pL\pN._~+@-]`)
)

// segment makes a name safe as a folder on every system. Nearly all are already.
func segment(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' }) {
		name = unsafeInName.ReplaceAllString(name, "_")
	}
	stem, _, _ := strings.Cut(name, ".")
	if len(stem) <= len("com1") && windowsDevice.MatchString(stem) || strings.EqualFold(name, "index.html") || strings.EqualFold(name, "feed.xml") {
		return "_" + name
	}
	return name
}

// casing remembers how each folder was first spelled. Names that differ only in
// case share that spelling, as macOS and Windows would make them share a folder.
type casing map[string]string

func (c casing) claim(url string) string {
	claimed := ""
	for part := range strings.SplitAfterSeq(url, "/") {
		key := strings.ToLower(claimed + part)
		if c[key] == "" {
			c[key] = claimed + part
		}
		claimed = c[key]
	}
	return claimed
}

// href returns a link to url that works from any page.
func (s *Site) href(url string) string { return s.root + url }

// absolute returns url with the site's address, or with its path if that is all that is known.
func (s *Site) absolute(path string) string {
	path, fragment, _ := strings.Cut(path, "#")
	return s.origin + s.basePath + (&url.URL{Path: path, Fragment: fragment}).String()
}
