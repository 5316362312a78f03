package parser

import (
	"regexp"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format/credit"
	"changesite/internal/format/phrase"
)

var dependencyHeading = phrase.Whole(`added|changed|removed`)

// readDependency reads krel's "- module: [v1 → v2](address)" under a heading
// that says whether the module was added, changed or removed.
func readDependency(heading, line string) (*changelog.Dependency, bool) {
	module, versions, ok := strings.Cut(strings.TrimPrefix(line, "- "), ": ")
	if !ok || !modulePath.MatchString(module) {
		return nil, false
	}
	d := &changelog.Dependency{Module: module}
	if start, label, address, isLink := credit.LastLink(versions); isLink && start == 0 {
		versions, d.URL = label, address
	}
	from, to, changed := strings.Cut(strings.Replace(versions, " -> ", " → ", 1), " → ")
	switch {
	case strings.ContainsAny(from+to, " []<>`"):
		return nil, false
	case changed:
		d.From, d.To = from, to
	case strings.EqualFold(heading, "added"):
		d.To = from
	case strings.EqualFold(heading, "removed"):
		d.From = from
	default:
		return nil, false
	}
	return d, true
}

var (
	modulePath = regexp.MustCompile(`^[A-Za-z0-9][\w.~/-]{0,150}$`)
	// unchanged marks a line that cites the PR of an earlier release.
	unchanged = regexp.MustCompile(`(?i)\bunchanged\b`)
)
