package urls

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/links/manifest"
)

// covers reports whether an entry under `forget` is for a URL or an anchor.
func covers(entry, url string) bool {
	entry = strings.Trim(entry, "/")
	return url == entry || strings.HasPrefix(url, entry+"/")
}

// isForgotten reports whether the config drops a URL, or an anchor, from the manifest.
func (s *Site) isForgotten(url string) bool {
	return slices.ContainsFunc(s.options.Config.Forget, func(entry string) bool { return covers(entry, url) })
}

// markOf returns the hash that the manifest keeps of an entry, since it must not name what was dropped.
func markOf(entry string) string {
	sum := sha256.Sum256([]byte(strings.Trim(entry, "/")))
	return hex.EncodeToString(sum[:4])
}

// spentForgets returns the marks of the entries that have dropped something, now
// or earlier. A manifest of revision 0 does not record them, so all count.
func (s *Site) spentForgets(live map[string]bool) (marks []string) {
	previous := s.options.Previous
	for _, entry := range s.options.Config.Forget {
		isEarly := previous.Format > 0 && previous.Revision == 0
		if isEarly || slices.Contains(previous.Forgotten, markOf(entry)) || s.drops(entry, live) {
			marks = append(marks, markOf(entry))
		}
	}
	return marks
}

func (s *Site) drops(entry string, live map[string]bool) bool {
	previous := s.options.Previous
	if page, anchor, ok := strings.Cut(strings.Trim(entry, "/"), "#"); ok {
		return previous.Releases[page].HasAnchor(anchor) && !s.records[page].HasAnchor(anchor)
	}
	return slices.ContainsFunc(previous.URLs, func(url string) bool {
		_, reused := previous.Reused[url]
		return (!live[url] || reused) && covers(entry, url)
	})
}

// CheckForget reports the entries under `forget` that have never dropped anything.
func (s *Site) CheckForget(record *manifest.Manifest) (problems diag.List) {
	cfg := s.options.Config
	for _, entry := range cfg.Forget {
		switch {
		case slices.Contains(record.Forgotten, markOf(entry)):
		case s.options.Previous.Format == 0:
			problem := diag.Noticef(cfg.At("forget"), "%q under forget matches nothing, as this build has no link history", entry)
			problems = append(problems, problem.WithHint("Name the published site with --previous."))
		default:
			const hint = "Write a URL from the site's root, such as author/old-handle/. What the changelogs still list cannot be dropped."
			problem := diag.Warningf(cfg.At("forget"), "%q under forget matches nothing that is gone from the site", entry)
			problems = append(problems, problem.WithHint(hint))
		}
	}
	return problems
}
