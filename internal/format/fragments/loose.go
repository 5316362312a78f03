package fragments

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format/translate"
	"changesite/internal/text/markdown"
)

// Many projects gather fragments with a script of their own, so only a folder's name tells of them.
var (
	// unreleasedFolders say by their names that all in them waits for a release.
	unreleasedFolders = []string{
		"changelog_unreleased", "changelog/unreleased", "changelogs/unreleased", "changes/unreleased", ".changelog/unreleased",
	}
	// sharedFolders may as well hold changelogs, or fragments that have been released.
	sharedFolders = []string{"changelog.d", "changelog", "changes"}

	notAFragment   = regexp.MustCompile(`(?i)template|^_?index\.|^change-?log|^v?\d+\.\d|^\d{4}-\d\d`)
	releaseHeading = regexp.MustCompile(`(?m)^#+ \W*(?i:v|version )?\d+\.\d`)
)

// WithLoose adds the project's fragments that no tool's config tells of.
func (f Found) WithLoose(p Project) Found {
	r := reader{Project: p, Found: Found{Folders: f.Folders, Problems: f.Problems}}
	r.loose()
	r.Documents = append(r.Documents, f.Documents...) // they name no package, so they come first
	return r.Found
}

func (r *reader) loose() {
	for _, name := range slices.Concat(unreleasedFolders, sharedFolders) {
		folder := path.Join(r.Dir, name)
		if info, err := fs.Stat(r.Tree, folder); err != nil || !info.IsDir() || slices.Contains(r.Folders, folder) {
			continue
		}
		if slices.Contains(sharedFolders, name) {
			r.add(folder, r.bulletsIn(folder))
			continue
		}
		all := r.looseIn(folder, nil)
		entries, _ := fs.ReadDir(r.Tree, folder) // looseIn has reported the error
		for _, e := range entries {
			if e.IsDir() {
				all = append(all, r.looseIn(path.Join(folder, e.Name()), []heading{{title: e.Name()}})...)
			}
		}
		r.Folders = append(r.Folders, folder)
		r.add(folder, all)
	}
}

// looseIn makes a fragment of each text file in a folder.
func (r *reader) looseIn(folder string, headings []heading) (all []fragment) {
	for _, file := range r.filesIn(folder) {
		if notAFragment.MatchString(path.Base(file)) || !slices.Contains([]string{".md", ".txt", ""}, path.Ext(file)) {
			continue
		}
		if text, ok := r.text(file); ok && strings.TrimSpace(markdown.StripComments(text)) != "" {
			f := looseFragment(file, text)
			f.headings = headings
			all = append(all, f)
		}
	}
	return all
}

// bulletsIn takes the Markdown files that are only notes, which the changelog at the top does not have yet.
func (r *reader) bulletsIn(folder string) (all []fragment) {
	released, ok := translate.Peek(r.Tree, path.Join(r.Dir, "CHANGELOG.md"))
	if !ok {
		return nil
	}
	for _, file := range r.filesIn(folder) {
		if path.Ext(file) != ".md" || notAFragment.MatchString(path.Base(file)) {
			continue
		}
		text, _ := translate.Peek(r.Tree, file) // one that cannot be read may yet be a changelog, and is reported as that
		bullet := firstBullet(text)
		if bullet == "" || releaseHeading.MatchString(text) {
			continue
		}
		if r.Folders = append(r.Folders, file); strings.Contains(released, bullet) {
			continue
		}
		if text, ok := r.text(file); ok {
			all = append(all, fragment{file: file, line: 1, text: text, markup: inMarkdown, isProse: true})
		}
	}
	return all
}

// firstBullet returns the text of the bullet that a file opens with, below any headings, or "".
func firstBullet(text string) string {
	for line := range strings.Lines(markdown.StripComments(text)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
			if width := markdown.MarkerWidth(line); width > 0 {
				return line[min(width, len(line)):]
			}
			break
		}
	}
	return ""
}

// looseFragment reads a file of bullets as it is. Any other is one note: its heading, if it has
// one, is the first line, and the links to PRs that it ends with are its credits.
func looseFragment(file, text string) fragment {
	f := fragment{file: file, line: 1, text: text, markup: inMarkdown}
	if title, rest, _ := strings.Cut(text, "\n"); strings.HasPrefix(title, "####") || strings.HasPrefix(title, "# ") {
		f.text = strings.TrimLeft(title, "# ") + "\n" + rest
	} else if f.isProse = firstBullet(text) != ""; f.isProse {
		return f
	}
	lines := strings.Split(strings.TrimRight(f.text, "\n "), "\n")
	for len(lines) > 1 {
		last := lines[len(lines)-1]
		if link, ok := changelog.ParseForgeLink(last); !ok || link.Number == 0 || strings.Contains(last, " ") {
			break
		}
		f.credits, lines = slices.Insert(f.credits, 0, credit{text: last}), lines[:len(lines)-1]
	}
	f.text = strings.Join(lines, "\n")
	return f
}
