// Package phrase has the rules that say what the words of a heading, a tag or a
// label mean, in any format.
package phrase

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"changesite/internal/changelog"
)

// Of returns the form of a heading that the rule tables match: "bug fixes" for
// "🐛 Bug Fixes:" and for ":bug: Bug fixes".
func Of(heading string) string {
	if strings.Count(heading, ":") >= 2 {
		heading = emojiCode.ReplaceAllString(heading, " ")
	}
	if strings.HasSuffix(heading, ")") {
		heading = aside.ReplaceAllString(heading, "")
	}
	return changelog.Words(norm.NFKC.String(heading))
}

var (
	emojiCode = regexp.MustCompile(`(^|\s):[a-z_+-]+:`)
	// aside is a count or a pointer after a heading: "Fixed (3 changes)", "Breaking (see the guide)".
	aside = regexp.MustCompile(` \((?:\d+ changes?(?:, [^()]*)?|[Ss]ee [^()]*)\)$`)
)

// Whole compiles a pattern that has to match all of a phrase.
func Whole(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) }
