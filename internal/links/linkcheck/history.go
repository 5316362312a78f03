package linkcheck

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/links/manifest"
)

// history is what the site's manifest knows and its files do not show. A site
// keeps a page or an anchor for all that it has published, so a file that
// exists may only say that its content is gone.
type history struct {
	*manifest.Manifest
	dropped map[string]bool     // by a target's path
	pagesOf map[string][]string // the release pages that give each anchor to a note
}

func readManifest(dir string) (*manifest.Manifest, error) {
	data, err := os.ReadFile(filepath.Join(dir, manifest.FileName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return manifest.Parse(dir, data)
}

func newHistory(m *manifest.Manifest) history {
	h := history{Manifest: m, dropped: map[string]bool{}, pagesOf: map[string][]string{}}
	for _, url := range h.Dropped {
		h.dropped[path.Clean(url)] = true
	}
	// Shorter names come first, so a release goes before its pre-releases.
	byLength := func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }
	for _, url := range slices.SortedFunc(maps.Keys(h.Releases), byLength) {
		for _, note := range h.Releases[url].Notes {
			for _, anchor := range note.Anchors {
				h.pagesOf[anchor] = append(h.pagesOf[anchor], path.Clean(url))
			}
		}
	}
	return h
}

// checkHistory returns what the manifest has against a link whose page and anchor exist.
func (s *site) checkHistory(to target) (fault, bool) {
	to.path = strings.TrimSuffix(to.path, "/index.html")
	record := cmp.Or(s.history.Releases[to.path+"/"], &manifest.Page{})
	now, isGone := record.Gone[to.anchor]
	page, i, guessed := s.history.Follow(to.path + "/#" + to.anchor)
	switch {
	case i >= 0 && (guessed || now != ""):
		note := target{path: path.Clean(page), anchor: s.history.Releases[page].Notes[i].Anchors[0]}
		return detourTo(note, guessed), true
	case isGone:
		return fault{diag.Error, "this note is no longer in the release", s.nearest(to)}, true
	case s.history.dropped[to.path]:
		return fault{diag.Error, "this page is no longer listed", s.nearest(to)}, true
	}
	return fault{}, false
}

// detourTo returns the remark on a link that reaches its note by a guess, or on another page.
func detourTo(note target, guessed bool) fault {
	if guessed {
		return fault{diag.Warning, "the note was edited, and the site can only guess which it is now", note}
	}
	return fault{diag.Notice, "the note has moved to another release", note}
}

var (
	noteAnchor  = regexp.MustCompile(`^(pr|note)-[\da-f]+(-\d+)?$`)
	releasePage = regexp.MustCompile(`^([^/]+/)??releases(/.*)?$`)
	prPage      = regexp.MustCompile(`^(.*/)?pr/(\d+)$`)
)

// nearest returns the likeliest valid target for a dead link. A PR with a nearby
// number is another PR, so for a note that is where the note really is, or no note.
func (s *site) nearest(dead target) target {
	if match := prPage.FindStringSubmatch(dead.path); match != nil && !s.isLive(dead.path) {
		return cmp.Or(s.findNote(match[1], "pr-"+match[2]), target{path: s.nearestPage(path.Dir(path.Dir(dead.path)))})
	}
	page := s.nearestPage(dead.path)
	file, _ := s.fileAt(page)
	anchors := s.page(file).anchors
	switch {
	case noteAnchor.MatchString(dead.anchor) && slices.Contains(s.history.pagesOf[dead.anchor], page):
		return target{path: page, anchor: dead.anchor}
	case noteAnchor.MatchString(dead.anchor):
		product := releasePage.ReplaceAllString(page, "$1")
		return cmp.Or(s.findNote(product, dead.anchor), target{path: page})
	case slices.Contains(anchors, dead.anchor):
		return target{path: page, anchor: dead.anchor}
	case page == dead.path && dead.anchor != "":
		headings := slices.DeleteFunc(slices.Clone(anchors), noteAnchor.MatchString)
		return target{path: page, anchor: diag.Similar(dead.anchor, headings)}
	}
	return target{path: page}
}

// findNote returns a release of the product whose note has the anchor, or else the PR's page.
func (s *site) findNote(product, anchor string) target {
	for _, page := range s.history.pagesOf[anchor] {
		if strings.HasPrefix(page, product+"releases/") {
			return target{path: page, anchor: anchor}
		}
	}
	if number, ok := strings.CutPrefix(anchor, "pr-"); ok && s.isLive(product+"pr/"+number) {
		return target{path: product + "pr/" + number}
	}
	return target{}
}

// isLive reports whether the site has a file for name, with content.
func (s *site) isLive(name string) bool {
	_, ok := s.fileAt(name)
	return ok && !s.history.dropped[name]
}
