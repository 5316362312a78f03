package dedupe

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/markdown"
)

var (
	// A backport links to its own PR and commits, and to files on its own branch.
	ownWork  = regexp.MustCompile(`/(?:pulls?|merge_requests|pull-requests|commits?|compare)/`)
	repoFile = regexp.MustCompile(`/(?:blob|tree|src/branch)/`)
)

// maxLinks bounds the work for a note that is a list of links.
const maxLinks = 8

// linksOf returns where a note's text links to, without what differs from one
// branch to the next. Two security notes may differ in nothing else.
func linksOf(note *changelog.Note) []string {
	var links []string
	for _, link := range note.Body.Refs(markdown.RefLink) {
		if len(links) == maxLinks || ownWork.MatchString(link) {
			continue
		}
		if repoFile.MatchString(link) {
			link = path.Base(link)
		}
		series := note.Release.Version.Series()
		link = strings.ReplaceAll(strings.ReplaceAll(link, "/v"+series+"/", "/"), "/"+series+"/", "/")
		links = append(links, strings.TrimRight(strings.TrimPrefix(strings.TrimPrefix(link, "http://"), "https://"), "/"))
	}
	return links
}

// linkElsewhere reports whether each list has a link that the other lacks.
func linkElsewhere(a, b []string) bool {
	exceeds := func(a, b []string) bool {
		return slices.ContainsFunc(a, func(link string) bool { return !slices.Contains(b, link) })
	}
	return exceeds(a, b) && exceeds(b, a)
}

// shortHash is how many digits of a commit's hash every changelog gives.
const shortHash = 7

// commitsOf returns the hashes of the commits that a note credits, as far as it gives them.
func commitsOf(note *changelog.Note) []string {
	var hashes []string
	for _, commit := range note.Commits {
		if len(commit.Hash) >= shortHash {
			hashes = append(hashes, commit.Hash)
		}
	}
	return hashes
}
