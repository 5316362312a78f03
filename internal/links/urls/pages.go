package urls

import (
	"cmp"
	"path"
	"strings"
)

// LinkOnPage returns the URL that a path leads to on one of the owner's pages,
// which is given as messages name it. It returns "" for any other file.
func (s *Site) LinkOnPage(file, link string) string {
	for _, page := range s.options.Pages {
		if page.Name != file {
			continue
		}
		rooted, isRooted := strings.CutPrefix(link, "/")
		if !isRooted {
			return cmp.Or(s.ExtraPage(path.Join(path.Dir(page.Path), link)), link)
		}
		return cmp.Or(s.ExtraPage(rooted), rooted)
	}
	return ""
}

// FileOnPage returns the whole address that a link on one of the owner's pages has if it leads to a file of the repository, or "".
func (s *Site) FileOnPage(file, link string) string {
	for _, page := range s.options.Pages {
		if page.Name == file {
			return page.RepositoryLinks[link]
		}
	}
	return ""
}
