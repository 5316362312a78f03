package post

import (
	"io/fs"
	"path"
	"regexp"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format"
	"changesite/internal/text/decode"
)

// Project is a folder in which to look for posts.
type Project struct {
	Tree format.Tree
	Dir  string
	// Name returns what messages call a file of the tree.
	Name func(path string) string
}

var (
	blogFolder = regexp.MustCompile(`(?i)^(?:blogs?|_?posts|news|announcements)$`)
	// siteFolder matches the folders on the way to a site's pages, as in website/docs/en/ and apps/www/src/content/.
	siteFolder = regexp.MustCompile(`(?i)^(?:(?:[\w.]+[-_.])?(?:docs?|documentation|website|site|www)|` +
		`web|apps|packages|src|content|pages|en(?:-us)?)$`)
	docsFolder = regexp.MustCompile(`(?i)(?:^|[-_.])(?:docs?|documentation)$`)
	// passedOver matches the folders of drafts, translations, old copies, guides and examples.
	passedOver = regexp.MustCompile(`(?i)^(?:[._].*|drafts?|node_modules|vendor|dist|build|public|static|i18n|versioned_.*|` +
		`(?:de|es|fr|id|it|ja|ko|pl|pt|ru|tr|uk|vi|zh)(?:[-_][a-z]{2,4})?|.*(?:migrat|upgrad|example|template|fixture).*|tests?)$`)
	pageName    = regexp.MustCompile(`(?i)^(?:[^._].*|_index)\.(?:mdx?|markdown)$`)
	translation = regexp.MustCompile(`(?i)\.(?:[a-df-z][a-z]|e[a-mo-z])(?:-[a-z]{2,4})?\.\w+$`) // post.fr.md, but not post.en.md
)

// place is the kind of folder that a search is in.
type place uint8

const (
	onTheWay place = iota
	inDocs
	inBlog
)

// Find returns the posts about releases in a project's blog and documentation, ordered by path.
func Find(project Project) []Post { return project.search(project.Dir, onTheWay, 0) }

func (p Project) search(dir string, at place, depth int) (posts []Post) {
	const deepest = 9
	entries, _ := fs.ReadDir(p.Tree, dir) // a folder that cannot be read has nothing to find
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if !entry.IsDir() {
			posts = append(posts, p.consider(name, at)...)
		} else if inner, ok := at.enter(entry.Name()); ok && depth < deepest {
			posts = append(posts, p.search(name, inner, depth+1)...)
		}
	}
	return posts
}

// enter returns the place inside a folder, and whether posts may be there.
func (at place) enter(folder string) (place, bool) {
	switch {
	case blogFolder.MatchString(folder):
		return inBlog, true
	case passedOver.MatchString(folder):
		return at, false
	case at == onTheWay && docsFolder.MatchString(folder):
		return inDocs, true
	}
	return at, at != onTheWay || siteFolder.MatchString(folder)
}

// consider returns the post that a file is, if any. Of the many pages of documentation, it opens only those with a number in their name.
func (p Project) consider(name string, at place) []Post {
	base := path.Base(name)
	if at == onTheWay || at == inDocs && !strings.ContainsAny(slugOf(name), "0123456789") {
		return nil
	}
	if !pageName.MatchString(base) || translation.MatchString(base) && !strings.Contains(base, ".js.") {
		return nil
	}
	data, err := p.Tree.ReadPublic(name)
	if err != nil {
		return nil // nobody asked for this file
	}
	file := &changelog.File{Name: p.Name(name), Path: strings.TrimPrefix(name, p.Dir+"/")}
	text, _, err := decode.Text(file.Name, data)
	if err != nil {
		return nil
	}
	if found, ok := ofFile(format.Document{File: file, Text: text, Tree: p.Tree, TreePath: name}, at == inBlog); ok {
		return []Post{found}
	}
	return nil
}
