// Package post finds and reads the posts in which a project announces its releases.
package post

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/mdx"
)

// Post is a page about one release. Its Document reads it as that release's notes, with the announcement.
type Post struct {
	format.Document
	About
	// Page is its path in the folder of the owner's pages, or "" for a post that was found.
	Page   string
	InBlog bool // and not in the documentation
}

// About says which release a post tells of.
type About struct {
	Version version.Version
	Stage   string // such as "beta", if it is about a pre-release and does not say which
	Subject string // the product, as the post calls it, or ""
}

// IsDraft reports whether a page's author holds it back.
func IsDraft(text string) bool {
	front, _ := mdx.ReadFrontMatter(text)
	if front.Err != nil {
		return draftLine.MatchString(text)
	}
	isSet := func(key string) bool { return isYes.MatchString(front.Text(key)) }
	return isSet("draft") || isSet("unlisted") || isSet("hidden") || isSet("private") || isNo.MatchString(front.Text("published"))
}

var (
	isYes     = regexp.MustCompile(`(?i)^(?:true|yes|on)$`)
	isNo      = regexp.MustCompile(`(?i)^(?:false|no|off)$`)
	draftLine = regexp.MustCompile(`(?im)^(?:(?:draft|unlisted|hidden|private) *[:=] *true|published *[:=] *false)`)
)

// OfPage returns the announcement that one of the owner's pages is, or nil if it names no release.
// page is its path in the folder of pages.
func OfPage(page string, doc format.Document) (*Post, diag.List) {
	front, length := mdx.ReadFrontMatter(doc.Text)
	at := diag.Position{File: doc.File.Name, Line: keyLine(doc.Text, length, "release")}
	if at.Line == 0 {
		return nil, nil
	}
	if front.Err != nil {
		return nil, diag.List{diag.Warningf(at, "cannot read the front matter, so this page announces no release: %v", front.Err).
			WithHint("Correct it. A title with a colon needs quotes.")}
	}
	about, ok := stated(front)
	if !ok {
		return nil, diag.List{diag.Warningf(at, "%q is not a version, so this page announces no release", front.Text("release")).
			WithHint("Write it like `release: 2.0.0`.")}
	}
	p := newPost(doc, about, page)
	return &p, nil
}

// keyLine returns the number of the line that has a key of the front matter, or 0.
func keyLine(text string, length int, key string) int {
	for i, line := range strings.SplitN(text, "\n", length+1)[:length] {
		name, _, found := strings.Cut(strings.Replace(line, "=", ":", 1), ":")
		if found && strings.EqualFold(strings.TrimRight(name, " "), key) {
			return i + 1
		}
	}
	return 0
}

func stated(front mdx.FrontMatter) (About, bool) {
	name := front.Text("release")
	at := strings.LastIndexByte(name, '@')
	v, ok := version.Parse(name[at+1:])
	return About{Version: v, Subject: cmp.Or(front.Text("product"), name[:max(at, 0)])}, ok
}

// ofFile returns the post that a file of a project is, if it is clearly about one version.
func ofFile(doc format.Document, inBlog bool) (Post, bool) {
	front, length := mdx.ReadFrontMatter(doc.Text)
	if front.Err != nil || IsDraft(doc.Text) {
		return Post{}, false
	}
	about, ok := stated(front)
	if !ok || about.Version.Depth() < 2 {
		about, ok = aboutOf(cmp.Or(titleOf(front), topHeading(doc.Text, length)), slugOf(doc.TreePath), inBlog)
	}
	found := newPost(doc, about, "")
	found.InBlog, found.Head.Date = inBlog, dateOf(front, doc.TreePath)
	return found, ok
}

func newPost(doc format.Document, about About, page string) Post {
	doc.Extent, doc.Head.Version = format.OneRelease, about.Version
	doc.Read = func(doc format.Document, context *format.Context) format.Contents {
		return read(doc, context, page, true)
	}
	return Post{Document: doc, About: about, Page: page}
}

// AsProse returns a document that reads the post for a release that has notes of its own. Its one listing has only the announcement.
func (p Post) AsProse() format.Document {
	doc := p.Document
	doc.Read = func(doc format.Document, context *format.Context) format.Contents {
		return read(doc, context, p.Page, false)
	}
	return doc
}

// At returns where the post names its release.
func (p Post) At() diag.Position {
	_, length := mdx.ReadFrontMatter(p.Text)
	return diag.Position{File: p.File.Name, Line: keyLine(p.Text, length, "release")}
}

var slugLike = regexp.MustCompile(`^(?:[a-z]+-)+\d[\d-]*$`)

// titleOf returns the title in the front matter, or "" if that is only a name for the post's URL, as "version-060" is.
func titleOf(front mdx.FrontMatter) string {
	if title := front.Text("title"); !slugLike.MatchString(title) {
		return title
	}
	return ""
}

var firstHeading = regexp.MustCompile("(?m)^(?:# +(.+)|##|```)")

func topHeading(text string, frontLength int) string {
	parts := strings.SplitN(text, "\n", frontLength+1)
	if found := firstHeading.FindStringSubmatch(parts[len(parts)-1]); found != nil {
		return found[1]
	}
	return ""
}

var datePrefix = regexp.MustCompile(`^\d{4}-\d\d-\d\d-?`)

// slugOf returns what a post's file or its folder is called, without a date.
func slugOf(name string) string {
	slug := strings.TrimSuffix(path.Base(name), path.Ext(name))
	if slug == "index" || slug == "_index" {
		slug = path.Base(path.Dir(name))
	}
	return datePrefix.ReplaceAllString(slug, "")
}

// Names reports whether the post's subject is one of some names.
func (a About) Names(names ...string) bool {
	letters := func(name string) string { return strings.ReplaceAll(changelog.Slug(name), "-", "") }
	subject := letters(a.Subject)
	for _, name := range names {
		if name = letters(name); name != "" && (subject == name || subject == name+"js" || subject+"js" == name) {
			return true
		}
	}
	return false
}
