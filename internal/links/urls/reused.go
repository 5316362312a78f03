package urls

import (
	"maps"
	"strings"
)

// findReused notes the pages of releases and PRs at the root that have been
// another product's than the one that has the root now. Each maps to where that
// product's page was last, or may be now.
func (s *Site) findReused() {
	previous := s.options.Previous
	s.reused = map[string]string{}
	for url, to := range previous.Reused {
		if heir, rest := s.locate(to); to != "" && heir != nil {
			s.reused[url] = heir.root + rest
		} else {
			s.reused[url] = ""
		}
	}
	if first, heir := s.Products[0], s.heirs[""]; first.root == "" && first != heir {
		for _, url := range previous.URLs {
			_, wasReused := previous.Reused[url]
			if namesOne(url) && (previous.HasContent(url) || !wasReused) {
				if s.reused[url] = ""; heir != nil {
					s.reused[url] = heir.root + url
				}
			}
		}
	}
	maps.DeleteFunc(s.reused, func(url, to string) bool { return to == url || s.isForgotten(url) })
}

// namesOne reports whether a URL is the page of one release or one PR at the root.
func namesOne(url string) bool {
	folder, rest, _ := strings.Cut(url, "/")
	return (Folder(folder) == Releases || Folder(folder) == PRs) && strings.HasSuffix(rest, "/")
}

// Reused reports whether a page once showed another product, and returns where
// that product's page is now, or "".
func (s *Site) Reused(page string) (now string, reused bool) {
	now, reused = s.reused[page]
	return now, reused
}
