package linkcheck

import (
	"cmp"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"changesite/internal/collect"
	"changesite/internal/diag"
	"changesite/internal/links/manifest"
)

const maxRedirects = 10

// site is a built site, read as far as links lead into it. Names are looked up
// in listings, so letter case counts on every system, as it does on Pages.
type site struct {
	dir     string   // "" if the site is not on a disk
	base    *url.URL // its path starts and ends with a slash
	history history

	list    func(dir string) listing
	page    func(file string) page
	compare func(file string) *comparePage
}

// listing tells of each name in a folder whether it is a folder too.
type listing map[string]bool

// newSite takes functions that give nothing for what they cannot read, as that cannot be served either.
func newSite(base *url.URL, m *manifest.Manifest, list func(dir string) listing, read func(file string) []byte) *site {
	s := &site{base: base, history: newHistory(m)}
	s.list = collect.Memo(func(dir string) listing {
		if dir != "." && !s.list(path.Dir(dir))[path.Base(dir)] {
			return nil
		}
		return list(dir)
	})
	s.page = collect.Memo(func(file string) page {
		if !isHTML(file) {
			return page{}
		}
		p := scanHTML(string(read(file)))
		p.links = nil
		return p
	})
	s.compare = collect.Memo(func(file string) *comparePage { return readComparePage(file, read) })
	return s
}

func parseBase(address string) (*url.URL, error) {
	base, err := url.Parse(address)
	if err != nil || base.Host == "" && address != "" && !strings.HasPrefix(address, "/") {
		return nil, diag.Errorf(diag.Position{}, "%q is not the address of a site", address).
			WithHint("Write it like https://example.com/notes/.")
	}
	base.Path = withSlashes(base.Path)
	return base, nil
}

func openSite(dir, baseURL string) (*site, error) {
	base, err := parseBase(baseURL)
	if err != nil {
		return nil, err
	}
	files := os.DirFS(dir)
	if info, err := fs.Stat(files, "index.html"); err != nil || info.IsDir() {
		return nil, diag.Errorf(diag.Position{File: dir}, "there is no built site here").
			WithHint("Run changesite build first, or name the site's folder with --site.")
	}
	m, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	list := func(dir string) listing {
		names := listing{}
		entries, _ := fs.ReadDir(files, dir)
		for _, entry := range entries {
			names[entry.Name()] = entry.IsDir()
		}
		return names
	}
	s := newSite(base, m, list, func(file string) []byte {
		data, _ := fs.ReadFile(files, file)
		return data
	})
	s.dir, err = filepath.Abs(dir)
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
			return s.arrive(to, file)
		}
		next, inside := s.resolve(page.redirect, file)
		if !inside {
			return fault{}, false
		}
		to = target{next.path, cmp.Or(next.query, to.query), cmp.Or(next.anchor, to.anchor)}
	}
	return fault{diag.Error, "it redirects in a circle", target{path: "."}}, true
}

// arrive checks the rest of a link that has reached its file.
func (s *site) arrive(to target, file string) (fault, bool) {
	if found, ok := s.compare(file).check(to); ok {
		return found, true
	}
	if to.anchor == "" || to.anchor == "top" || !isHTML(file) || slices.Contains(s.page(file).anchors, to.anchor) {
		return s.checkHistory(to)
	}
	return fault{diag.Error, "the page has no anchor #" + to.anchor, s.nearest(to)}, true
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
			if segment = diag.Similar(segment, slices.DeleteFunc(choices, isNoDestination)); segment == "" {
				break
			}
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
