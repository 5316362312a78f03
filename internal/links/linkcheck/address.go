package linkcheck

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"
)

// target is a place in the site.
type target struct {
	path   string // clean and slash-separated; "." is the home page
	query  string
	anchor string
}

// isAbove reports whether t is just other with its end cut off, and so corrects nothing in it.
func (t target) isAbove(other target) bool {
	return t.anchor == "" && t.query == "" && (t.path == "." || strings.HasPrefix(other.path+"/", t.path+"/"))
}

// targetOf says where in the site a link in the file from leads. It returns
// false for a link to somewhere else.
func (s *site) targetOf(address, from string) (target, bool) {
	u, ok := parseAddress(address)
	if !ok {
		return target{}, false
	}
	name, ok := s.pathOf(u, from)
	return targetAt(name, u), ok
}

// resolve is like targetOf, for a link in one of the site's own files.
func (s *site) resolve(address, file string) (target, bool) {
	u, ok := parseAddress(address)
	if !ok {
		return target{}, false
	}
	u = (&url.URL{Host: s.base.Host, Path: s.base.Path + file}).ResolveReference(u)
	name, ok := s.underBase(u.Path)
	return targetAt(name, u), ok && strings.EqualFold(u.Host, s.base.Host)
}

// parseAddress returns false for what cannot lead to a web page.
func parseAddress(address string) (*url.URL, bool) {
	u, err := url.Parse(address)
	if err != nil {
		// Browsers take a stray "%" as it stands.
		u, err = url.Parse(strings.ReplaceAll(address, "%", "%25"))
	}
	return u, err == nil && (u.Scheme == "" || u.Scheme == "http" || u.Scheme == "https")
}

func targetAt(name string, u *url.URL) target {
	anchor, _, _ := strings.Cut(u.Fragment, ":~:") // the rest is text to scroll to
	return target{path: name, query: u.RawQuery, anchor: anchor}
}

func (s *site) pathOf(u *url.URL, from string) (string, bool) {
	switch {
	case u.Host != "":
		name, ok := s.underBase(u.Path)
		return name, ok && strings.EqualFold(u.Host, s.base.Host)
	case strings.HasPrefix(u.Path, "/"):
		name, ok := s.underBase(u.Path)
		if s.base.Path != "/" || s.holds(from) {
			return name, ok
		}
		// The documents may be another site with its own root, so only this site's folders count.
		return name, ok && s.hasFolderOf(name)
	case u.Path == "":
		return s.relative(from)
	}
	return s.relative(filepath.Join(filepath.Dir(from), filepath.FromSlash(u.Path)))
}

// hasFolderOf reports whether a path starts in one of the site's folders.
func (s *site) hasFolderOf(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return s.list(".")[first]
}

func (s *site) underBase(urlPath string) (string, bool) {
	rest, ok := strings.CutPrefix(withSlashes(urlPath), s.base.Path)
	return path.Clean(rest), ok
}

// relative returns the path of a file within the site, if it is there.
func (s *site) relative(file string) (string, bool) {
	absolute, _ := filepath.Abs(file)
	name, err := filepath.Rel(s.dir, absolute)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

func (s *site) holds(file string) bool {
	_, ok := s.relative(file)
	return ok
}

// spell writes a target in the same form as like, a link in the file from, so
// that it can replace that link: with a host, from the root, or relative.
func (s *site) spell(to target, like, from string) string {
	u := url.URL{Path: path.Join(s.base.Path, to.path)}
	switch {
	case strings.Contains(like, "//"):
		u.Scheme, u.Host = s.base.Scheme, s.base.Host
	case !strings.HasPrefix(like, "/"):
		dir, _ := filepath.Abs(filepath.Dir(from))
		if name, err := filepath.Rel(dir, filepath.Join(s.dir, filepath.FromSlash(to.path))); err == nil {
			u.Path = filepath.ToSlash(name)
		}
	}
	return s.complete(u, to)
}

// complete adds the rest of a target to an address that has its path.
func (s *site) complete(u url.URL, to target) string {
	if file, _ := s.fileAt(to.path); file != to.path {
		u.Path = strings.TrimSuffix(u.Path, "/") + "/"
	}
	u.RawQuery, u.Fragment = to.query, to.anchor
	return u.String()
}

func withSlashes(urlPath string) string {
	return strings.TrimSuffix(path.Clean("/"+urlPath), "/") + "/"
}
