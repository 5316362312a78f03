package post

import (
	"cmp"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/format/mdx"
	"changesite/internal/format/translate"
	"changesite/internal/text/markdown"
)

var (
	dateLayouts = []string{time.DateOnly, "January 2, 2006", "Jan 2, 2006", "2 January 2006", "2 Jan 2006"}
	writtenDay  = regexp.MustCompile(`(\d{4})[-/](\d\d)[-/](\d\d)`)
)

// dateOf returns the day in a post's front matter or else in its path, as its author wrote it, or the zero time.
func dateOf(front mdx.FrontMatter, name string) time.Time {
	for _, text := range []string{front.Text("date", "publishdate", "pubdate"), name} {
		if day := writtenDay.FindStringSubmatch(text); day != nil {
			text = strings.Join(day[1:], "-")
		}
		for _, layout := range dateLayouts {
			if date, err := time.Parse(layout, text); err == nil {
				return date
			}
		}
	}
	return time.Time{}
}

// imageOf returns the picture that the front matter gives for shared links, or "".
func imageOf(front mdx.FrontMatter) string {
	for _, key := range []string{"image", "images", "cover", "featured_image", "og_image"} {
		for _, value := range listOf(front.Values[key]) {
			if found := textOf(value, "src", "url", "path", "image"); found != "" {
				return found
			}
		}
	}
	return ""
}

// authorsOf returns those in the front matter. A key stands for an entry of Docusaurus's authors.yml.
func authorsOf(front mdx.FrontMatter, tree fs.FS, name string) (authors []changelog.Link) {
	written := append(listOf(front.Values["authors"]), listOf(front.Values["author"])...)
	if len(written) == 0 {
		written = listOf(front.Values["authorname"])
	}
	known := knownAuthors(tree, name)
	for _, author := range written {
		if entry := known[textOf(author, "key")]; entry != nil {
			author = entry
		}
		link := changelog.Link{Text: textOf(author, "name", "key")}
		if fields, ok := author.(map[string]any); ok {
			link.URL = textOf(fields, "url", "link")
		} else if len(written) == 1 {
			link.URL = front.Text("author_url", "authorurl", "authorlink")
		}
		if !strings.HasPrefix(markdown.Scheme(link.URL), "http") {
			link.URL = ""
		}
		if link.Text != "" {
			authors = append(authors, link)
		}
	}
	return authors
}

func knownAuthors(tree fs.FS, name string) map[string]any {
	for dir := path.Dir(name); dir != path.Dir(dir); dir = path.Dir(dir) {
		if text, ok := translate.Peek(tree, path.Join(dir, "authors.yml")); ok {
			known, _ := mdx.ReadYAML([]byte(text)) // without it, the keys stand for the names
			return known
		}
	}
	return nil
}

func listOf(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

// textOf returns a value that is a string, or else the first of some of its fields that is one.
func textOf(value any, keys ...string) string {
	text, _ := value.(string)
	fields, _ := value.(map[string]any)
	return cmp.Or(strings.TrimSpace(text), mdx.FrontMatter{Values: fields}.Text(keys...))
}
