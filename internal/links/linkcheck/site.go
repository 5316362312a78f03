package linkcheck

import (
	"cmp"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"changesite/internal/diag"
)

const maxRedirects = 10

// site is a built site, read as far as links lead into it. Names are looked up
// in listings, so letter case counts on every system, as it does on Pages.
type site struct {
	dir      string
	base     *url.URL                   // its path starts and ends with a slash
	listings map[string]map[string]bool // folder to name to "is a folder"
	pages    map[string]page
	history  history
}

func openSite(dir, baseURL string) (*site, error) {
	base, err := url.Parse(baseURL)
	if err != nil || base.Host == "" && baseURL != "" && !strings.HasPrefix(baseURL, "/") {
		return nil, diag.Errorf(diag.Position{}, "%q is not the address of a site", baseURL).
			WithHint("Write it like https://example.com/notes/.")
	}
	base.Path = withSlashes(base.Path)
	s := &site{base: base, listings: map[string]map[string]bool{}, pages: map[string]page{}}
	if s.dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if _, ok := s.fileAt("."); !ok {
		return nil, diag.Errorf(diag.Position{File: dir}, "there is no built site here").
			WithHint("Run changesite build first, or name the site's folder with --site.")
	}
	s.history, err = readHistory(dir)
	return s, err
}

// fault is what is wrong with a link, and where it might lead instead.
type fault struct {
	severity diag.Severity // an error for a dead link
	cause    string
	nearest  target
}

// follow goes where a browser would. A redirect keeps the link's anchor, unless
// it has one of its own.
func (s *site) follow(to target) (fault, bool) {
	for range maxRedirects {
		file, ok := s.fileAt(to.path)
		if !ok {
			return fault{diag.Error, "the site has no page " + to.path, s.nearest(to)}, true
		}
		page := s.page(file)
		if page.redirect == "" {
			if to.anchor == "" || to.anchor == "top" || !isHTML(file) || slices.Contains(page.anchors, to.anchor) {
				return s.recall(to)
			}
			return fault{diag.Error, "the page has no anchor #" + to.anchor, s.nearest(to)}, true
		}
		next, inside := s.targetOf(page.redirect, s.onDisk(file))
		if !inside {
			return fault{}, false
		}
		to = target{next.path, cmp.Or(next.anchor, to.anchor)}
	}
	return fault{diag.Error, "it redirects in a circle", target{path: "."}}, true
}

// nearestPage corrects a path one segment at a time, as far as that leads to a
// page. Comparing whole paths would be slower, and would stray between sections.
func (s *site) nearestPage(wanted string) string {
	best, dir := ".", "."
	for segment := range strings.SplitSeq(wanted, "/") {
		names := s.list(dir)
		if _, ok := names[segment]; !ok {
			// Backwards, so that of equally near versions the newest wins.
			choices := slices.Sorted(maps.Keys(names))
			slices.Reverse(choices)
			segment = diag.Nearest(segment, slices.DeleteFunc(choices, isNoDestination))
		}
		dir = path.Join(dir, segment)
		if s.isLive(dir) {
			best = dir
		}
	}
	return best
}

func isNoDestination(name string) bool {
	return strings.HasPrefix(name, ".") || name == "index.html" || name == "404.html"
}

// fileAt returns the file that a server would send for name.
func (s *site) fileAt(name string) (string, bool) {
	if name == "." || s.list(path.Dir(name))[path.Base(name)] {
		name = path.Join(name, "index.html")
	}
	isFolder, ok := s.list(path.Dir(name))[path.Base(name)]
	return name, ok && !isFolder
}

func (s *site) list(dir string) map[string]bool {
	names, ok := s.listings[dir]
	if !ok && (dir == "." || s.list(path.Dir(dir))[path.Base(dir)]) {
		names = map[string]bool{}
		entries, _ := os.ReadDir(s.onDisk(dir)) // what cannot be read cannot be served
		for _, entry := range entries {
			names[entry.Name()] = entry.IsDir()
		}
		s.listings[dir] = names
	}
	return names
}

func (s *site) page(file string) page {
	p, ok := s.pages[file]
	if !ok && isHTML(file) {
		data, _ := os.ReadFile(s.onDisk(file)) // an unreadable page has no anchors
		p = scanHTML(string(data))
		p.links = nil
		s.pages[file] = p
	}
	return p
}

func (s *site) onDisk(name string) string { return filepath.Join(s.dir, filepath.FromSlash(name)) }
