package changelog

import (
	"regexp"
	"strings"
)

var mention = regexp.MustCompile(`^([^#!@]+/[^#!@]+)?(#|!|@|GH-|gh-|)(.+)$`)

// Mention returns where the forge would link a word of running text, or "": a person
// as "@ann", or a [Reference] as "GH-7", GitLab's "!7" or a whole hash. "acme/lamp" before
// "#7", "!7" or "@" and a hash names another repository on the same host.
func (r Repository) Mention(word string) string {
	parts := mention.FindStringSubmatch(word)
	if parts == nil || r.URL == "" {
		return ""
	}
	other, mark, name := parts[1], parts[2], parts[3]
	if other != "" {
		r.URL = r.host() + "/" + other
	}
	switch {
	case mark == "@" && other == "":
		return r.Profile(name)
	case mark == "@" || mark == "":
		return r.Commit(name)
	case mark == "#", strings.EqualFold(mark, "GH-") && (r.Forge == GitHub || r.Forge == ""):
		return r.Issue(name)
	case mark == "!" && (r.Forge == GitLab || r.Forge == Gitea):
		return r.PR(ParseNumber(name))
	}
	return ""
}
