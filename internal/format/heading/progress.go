package heading

import (
	"regexp"

	"changesite/internal/format/phrase"
)

var (
	// unreleasedPhrase is sure enough to begin a release anywhere in a file.
	unreleasedPhrase = phrase.Whole(`(unreleased|not yet released|upcoming|next|vnext|in development)( (changes|release|version))?` +
		`( (main|master|tbd|releasedate|yyyy mm dd|xxxx xx xx))?|(main|master|head|next|changes) unreleased`)
	progressWords = regexp.MustCompile(`\b(un ?released|unpublished|unversioned|untagged|` +
		`not (yet )?(released|published|tagged)|to be released|` +
		`upcoming|forthcoming|coming (soon|up|next)|v?next|in (progress|development|git|the works)|under development|` +
		`(development|dev|devel|current|git|working|future|pending) (version|release|branch|changes|master|main)|` +
		`(latest|recent) changes|since (the )?(last|latest) release|wip|tb[acd]|snapshot|x [xy] [xz])\b|` +
		`^(\S+ )?(dev|devel|develop|development|head|main|master|trunk|tip|` +
		`edge|nightly|canary|current|latest|pending|staged|future|git)( branch)?$`)
)

// SpeaksOfProgress reports whether a heading may mean unreleased work,
// as "dev" and "widget (development version)" do. That reading applies only
// above a file's first release.
func SpeaksOfProgress(text string) bool { return progressWords.MatchString(phrase.Of(text)) }
