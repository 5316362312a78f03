// Package sphinx says what Sphinx's roles and directives mean, for
// reStructuredText and MyST alike.
package sphinx

import (
	"path"
	"regexp"
	"strings"

	"changesite/internal/format/translate"
)

// Project is a translation, with what the conf.py of its Sphinx project says.
type Project struct {
	*translate.Translation
	// Definitions is the reStructuredText that the project adds to every document.
	Definitions string

	root     string // the folder of conf.py
	extlinks map[string]extlink
}

// extlink is a role that the project defines. In both fields, %s stands for the role's text.
type extlink struct{ address, caption string }

// usualRoots are where conf.py is, if the changelog lies outside the documentation.
var usualRoots = strings.Fields("docs doc docs/source doc/source docs/html doc/en")

// Only literals are read from conf.py. It is never run.
var (
	extlinkEntry = regexp.MustCompile(`["']([\w-]+)["']\s*:\s*\(\s*` +
		`["'](https?://[^"'\s]*%s[^"'\s]*)["']\s*,\s*(?:["']([^"'\n]*)["']|None)`)
	ticketSetting = regexp.MustCompile(`changelog_render_ticket\s*=\s*\(?\s*["'](https?://[^"'\s]*%s[^"'\s]*)["']`)
	epilogSetting = regexp.MustCompile(`(?s)rst_(?:epi|pro)log\s*=\s*r?(?:"""(.*?)"""|'''(.*?)''')`)
)

// Open reads the settings of the project that a document belongs to, if it has any.
func Open(t *translate.Translation) *Project {
	p := &Project{Translation: t, root: ".", extlinks: map[string]extlink{}}
	var roots []string
	for dir := t.Doc.TreePath; dir != path.Dir(dir); {
		dir = path.Dir(dir)
		roots = append(roots, dir)
	}
	for _, root := range usualRoots {
		roots = append(roots, path.Join(path.Dir(t.Doc.TreePath), root))
	}
	for _, root := range append(roots, usualRoots...) {
		if settings, ok := translate.Peek(t.Doc.Tree, path.Join(root, "conf.py")); ok {
			p.root = root
			p.readSettings(settings)
			break
		}
	}
	return p
}

func (p *Project) readSettings(settings string) {
	for _, parts := range extlinkEntry.FindAllStringSubmatch(settings, -1) {
		caption := parts[3]
		if !strings.Contains(caption, "%s") {
			caption += "%s" // before Sphinx 4 it was a prefix
		}
		p.extlinks[parts[1]] = extlink{parts[2], caption}
	}
	if parts := ticketSetting.FindStringSubmatch(settings); parts != nil {
		p.extlinks["ticket"] = extlink{parts[1], "#%s"}
	}
	for _, parts := range epilogSetting.FindAllStringSubmatch(settings, 2) {
		p.Definitions += parts[1] + parts[2] + "\n\n"
	}
}

// path returns the place in the tree of a file that a directive names.
func (p *Project) path(name string) string {
	if strings.HasPrefix(name, "/") {
		return path.Join(p.root, name)
	}
	return path.Join(path.Dir(p.Doc.TreePath), name)
}
