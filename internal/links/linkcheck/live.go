package linkcheck

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"changesite/internal/diag"
	"changesite/internal/links/manifest"
)

// Live gives the published site's link history, for a site that was built without it.
// Such a build lacks the old pages and anchors that publishing keeps.
type Live struct {
	// Read returns nil if the build lacked nothing. It may use the network, so it
	// is called at most once, and only if an answer depends on it. It may be nil.
	Read func() (*manifest.Manifest, error)
	Cure string // the hint that tells how to build with the history
}

// of returns a Live that reads once, and ignores the history of another site.
func (l Live) of(built *manifest.Manifest) Live {
	return Live{Cure: l.Cure, Read: sync.OnceValues(func() (*manifest.Manifest, error) {
		if l.Read == nil {
			return nil, nil
		}
		m, err := l.Read()
		if m == nil || !built.Overlap().IsMostOf(m) {
			return nil, err
		}
		return m, nil
	})}
}

// address returns the published site's address, or "" if it has none or is not known.
func (l Live) address() (string, diag.List) {
	m, err := l.Read()
	switch {
	case err != nil:
		return "", diag.List{diag.Warningf(diag.Position{}, "links with a host are not checked, as the site's address is missing: %v", err).
			WithHint("%s Or give the address with --base-url.", l.Cure)}
	case m == nil:
		return "", nil
	}
	return m.BaseURL, nil
}

// judge is like follow, but asks the live history about a link that is dead in the built site.
// If the two do not settle it, unsure says why.
func (s *site) judge(to target, live Live) (f fault, found bool, unsure string) {
	f, found = s.follow(to)
	if !found || f.severity != diag.Error || s.remembers(to) {
		return f, found, ""
	}
	m, err := live.Read()
	if err != nil {
		return f, true, err.Error()
	}
	now, detour, works := followLive(m, to)
	if !works {
		return f, true, ""
	}
	if later, changed := s.follow(now); changed && later.severity == diag.Error {
		return f, true, "it works on the published site, but what it leads to has changed since"
	}
	return detour, detour.cause != "", ""
}

// remembers reports whether the built site knows what became of a target, so that no other history can revive it.
func (s *site) remembers(to target) bool {
	name := strings.TrimSuffix(to.path, "/index.html")
	file, exists := s.fileAt(name)
	if record := s.history.Releases[name+"/"]; record != nil {
		return record.HasAnchor(to.anchor) || to.anchor == ""
	}
	return exists && s.page(file).redirect == ""
}

// followLive returns where a link leads on the site of m, which may be nil, and any remark on its way there.
func followLive(m *manifest.Manifest, to target) (now target, detour fault, works bool) {
	url := strings.TrimSuffix(to.path, "/index.html")
	if m == nil {
		return to, fault{}, false
	} else if !slices.Contains(m.URLs, url) {
		url += "/"
	}
	if moved, ok := m.Moved[url]; ok {
		page, anchor, _ := strings.Cut(moved, "#")
		url, to.anchor = page, cmp.Or(anchor, to.anchor)
	} else if !slices.Contains(m.URLs, url) {
		return to, fault{}, false
	}
	to.path = path.Clean(url)
	record := m.Releases[url]
	if record == nil || to.anchor == "" {
		return to, fault{}, m.HasContent(url)
	}
	if slices.Contains(record.Headings, to.anchor) {
		return target{path: to.path}, fault{}, m.HasContent(url)
	}
	page, i, guessed := m.Follow(url + "#" + to.anchor)
	if i < 0 {
		return to, fault{}, false
	}
	now = target{path: path.Clean(page), anchor: m.Releases[page].Notes[i].Anchors[0]}
	if guessed || page != url {
		detour = detourTo(now, guessed)
	}
	return now, detour, true
}
