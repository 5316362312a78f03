package site

import (
	"cmp"
	"html/template"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/markdown"
)

// prose renders a text from a changelog. Its section may be nil.
func (p *product) prose(text *markdown.Text, release *changelog.Release, section *changelog.Section) template.HTML {
	l := linker{product: p, text: text, release: release, section: section}
	if section != nil {
		l.file = section.File
	}
	return text.HTML(l.link)
}

// linker finds the addresses for what one text mentions.
type linker struct {
	*product
	text    *markdown.Text
	file    *changelog.File
	release *changelog.Release // nil for a preface
	section *changelog.Section
}

func (l linker) link(kind markdown.RefKind, target string) string {
	switch kind {
	case markdown.RefCode:
		if term := l.Term(target); term != nil {
			return href(l.URLs.Topic(urls.Terms, term.Slug))
		}
	case markdown.RefNumber:
		number, _ := strconv.Atoi(target)
		return cmp.Or(l.prHref(number), l.Repository.Issue(target))
	case markdown.RefNumberLink:
		return cmp.Or(l.prHref(l.Repository.Number(target)), l.address(target))
	case markdown.RefCVE:
		if a := l.Advisory(target); a != nil {
			return href(l.URLs.Advisory(a))
		}
	case markdown.RefVersion:
		return l.version(target)
	case markdown.RefForge:
		return l.mention(target)
	case markdown.RefFile:
		return href(urls.Picture(target))
	case markdown.RefLink:
		return l.address(target)
	}
	return ""
}

func (l linker) prHref(number int) string {
	if l.PR(number) == nil {
		return ""
	}
	return href(l.URLs.PR(number))
}

var (
	ownVersionWords  = strings.Fields("in since before after until see release (")
	versionJoinWords = strings.Fields("from to and or than of -")
	dependencyUpdate = regexp.MustCompile(`(?i)\b(bump|updat|upgraded|upgrades|downgrad|vendor|versions? to)|^upgrade\b|→|->`)
)

// version links a version to its release, if the words show that it is the
// product's own: "CoreDNS v1.9.3" is not Kubernetes v1.9.3.
func (l linker) version(target string) string {
	word, name, _ := strings.Cut(strings.ToLower(target), " ")
	own := l.marksOwnVersion(word)
	if !own && word != "" && !slices.Contains(versionJoinWords, word) {
		return ""
	}
	v, _ := version.Parse(name)
	release := l.Release(v)
	if v.IsZero() || release == nil || release == l.release {
		return ""
	}
	if (!own || word == "(") && l.isAboutDependencies() {
		return ""
	}
	return href(l.URLs.Release(release))
}

// marksOwnVersion reports whether a version that follows this word is the product's.
func (l linker) marksOwnVersion(word string) bool {
	inAdvisory := l.section != nil && l.section.Role == changelog.RoleAdvisory
	return inAdvisory || slices.Contains(ownVersionWords, word) || word != "" && strings.EqualFold(word, l.Title)
}

func (l linker) isAboutDependencies() bool {
	return dependencyUpdate.MatchString(l.text.Plain) || l.section != nil && l.section.Role.IsInventory()
}

var bareHost = regexp.MustCompile(`^(www\.[\w.-]+|[\w.-]+\.(com|org|io|net|dev))(/|$)`)

// address resolves a link's destination: into the site if it names a place in a
// changelog, and against the repository if it is relative.
func (l linker) address(target string) string {
	if upload := l.Repository.Upload(target); upload != "" {
		return upload
	}
	absolute := markdown.Scheme(target) != ""
	if absolute && (l.Repository.URL == "" || !strings.HasPrefix(target, l.filesURL)) {
		return target
	}
	file, id, hasID := strings.Cut(target, "#")
	if url := l.placeInChangelog(file, id, absolute); url != "" {
		return href(url)
	}
	switch {
	case absolute:
		return target
	case file == "":
		return ""
	case strings.HasPrefix(file, "//"), bareHost.MatchString(file):
		return "https://" + strings.TrimPrefix(target, "//")
	}
	address := l.Repository.Relative(l.file, file)
	if hasID && address != "" {
		address += "#" + id
	}
	return address
}

func (l linker) placeInChangelog(file, id string, absolute bool) string {
	if decoded, err := url.PathUnescape(id); err == nil {
		id = strings.ToLower(decoded)
	}
	name := path.Base(file)
	if file == "" && l.file != nil {
		name = path.Base(l.file.Path)
	}
	// "#known-issues" means this release's, whichever GitHub gives that id today.
	if file == "" && l.release != nil {
		for section := range l.release.Body.All() {
			if l.URLs.SectionID(section) == id && id != "" {
				return l.URLs.Section(l.release, section)
			}
		}
	}
	isChangelog := l.URLs.HasFile(name) || strings.HasPrefix(strings.ToLower(name), "changelog")
	// An address with a tag in it may name a changelog that has since been cut short.
	if !isChangelog || id == "" && (file == "" || absolute) {
		return ""
	}
	return l.URLs.InChangelog(name, id)
}

// sourceLink returns a link to a line of a changelog, with no URL if the file's
// place in the repository is unknown.
func (p *product) sourceLink(origin changelog.Origin) view.Link {
	if origin.File.Path == "" { // commits and release pages have links of their own
		return view.Link{}
	}
	return view.Link{URL: p.Repository.Source(origin), Text: origin.Place()}
}

// creditLinks returns the issues and commits that a note credits, and then docs.
func (p *product) creditLinks(note *changelog.Note, docs []changelog.Link) []view.Link {
	var links []view.Link
	for _, ref := range slices.Concat(note.Issues, note.Commits) {
		links = append(links, view.Link{URL: p.Repository.Address(ref), Text: ref.Label()})
	}
	for _, doc := range docs {
		links = append(links, view.Link{URL: doc.URL, Text: doc.Text})
	}
	return links
}
