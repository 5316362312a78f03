package linkcheck

import (
	"net/url"
	"path"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/links/manifest"
)

// OwnLink is a link that the site's owner wrote for the site itself, such as one in its footer.
type OwnLink struct {
	At      diag.Position
	Text    string // names the link in messages
	Address string // without a host, it starts at the site's root
}

// Unwritten is a site whose files are listed, and not yet made.
type Unwritten struct {
	Manifest *manifest.Manifest
	Paths    []string
	Make     func(path string) []byte // returns nil for a file that it cannot make
}

// CheckOwn returns a warning for each dead link, and a notice for each that
// reaches its note only by a detour. It makes only the files that links lead to.
func CheckOwn(links []OwnLink, files Unwritten) (problems diag.List) {
	base, err := parseBase(files.Manifest.BaseURL)
	if err != nil {
		base = &url.URL{Path: "/"} // links without a host can still be checked
	}
	listings := listingsOf(files.Paths)
	s := newSite(base, files.Manifest, func(dir string) listing { return listings[dir] }, files.Make)
	for _, link := range links {
		to, inside := s.ownTarget(link.Address)
		if !inside {
			continue
		}
		if fault, found := s.follow(to); found {
			problems = append(problems, s.describeOwn(link, to, fault))
		}
	}
	return problems
}

// ownTarget returns false for a link that may lead to something else on the same host.
func (s *site) ownTarget(address string) (target, bool) {
	if u, ok := parseAddress(address); ok && u.Host != "" {
		to, inside := s.resolve(address, "")
		return to, inside && s.hasFolderOf(to.path)
	}
	address = strings.TrimPrefix(address, "/")
	if strings.HasPrefix(path.Clean(address), "..") {
		return target{}, false
	}
	return s.resolve(address, "")
}

func (s *site) describeOwn(link OwnLink, to target, f fault) diag.Problem {
	nearest := s.complete(url.URL{Path: strings.TrimPrefix(path.Clean("/"+f.nearest.path), "/")}, f.nearest)
	hint := "Did you mean " + nearest + "?"
	if f.nearest.isAbove(to) {
		hint = "Correct the link, or remove it."
	}
	if _, exists := s.fileAt(to.path); !exists {
		return diag.Warningf(link.At, "the link %q leads to /%s, which the site does not have", link.Text, to.path).
			WithHint("%s For a page that changesite does not make, write the whole address.", hint)
	}
	if f.severity == diag.Error {
		return diag.Warningf(link.At, "the link %q is dead: %s", link.Text, f.cause).WithHint("%s", hint)
	}
	problem := f.describe(link.At, link.Address, nearest)
	problem.Severity = diag.Notice // it still works, so it must not stop a strict build
	return problem
}

// listingsOf returns the listing of each folder that holds some of the files.
func listingsOf(files []string) map[string]listing {
	listings := map[string]listing{}
	for _, name := range files {
		for isFolder := false; name != "."; name, isFolder = path.Dir(name), true {
			dir := path.Dir(name)
			if listings[dir] == nil {
				listings[dir] = listing{}
			} else if listings[dir][path.Base(name)] {
				break
			}
			listings[dir][path.Base(name)] = isFolder
		}
	}
	return listings
}
