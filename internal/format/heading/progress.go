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

var openVersion = regexp.MustCompile(`(?i)^\W*(?:version )?v?\d+(?:\.\d+)?\.(?:(next)(?:\.\d+)?|[x?](?:\.[\dxyz?])?)(?:$|[^\w.-](.*))`)

// isOpenVersion reports whether text stands for a release whose number is not settled: "v1.next", "2.x (unreleased)".
func isOpenVersion(text string) bool {
	parts := openVersion.FindStringSubmatch(text)
	return parts != nil && (parts[1] != "" || pendingRemark.MatchString(phrase.Of(parts[2])) || HasBlankDate(parts[2]))
}

// blankDate matches a date with letters or question marks for its digits: 2024-XX-XX, YYYY-MM-DD, "XXX XXXXXX XX XXXX".
var blankDate = regexp.MustCompile(`(?i)\breleasedate\b|` +
	`(?:\b\d\d[\dx?]{2}|\byyyy|\bxxxx|\?{4})[-/.](?:\d[\dx?]|xx|mm|\?\?)[-/.](?:\d?x\b|xx\b|dd\b|\d?\?+)|` +
	`(?:\b(?:x{2,}|dd|mm+|month)|\?{2,})(?:[-/., ]+(?:x{2,}|\?{2,}|dd|mm+|month))*[-/., ]+(?:xxxx\b|yyyy\b|\?{4}|20[\dx?]{2})`)

// HasBlankDate reports whether text has a placeholder for a date.
func HasBlankDate(text string) bool { return blankDate.MatchString(text) }

var pendingLine = phrase.Whole(`(status )?(unreleased|not (yet )?released( yet)?|in development|to be released)|` +
	`(released?( date| on)?|date) (tb[acd]|unreleased|pending|not yet( released)?|to be (announced|decided|determined|confirmed))`)

// IsPendingLine reports whether a line says only that its release is still to come.
func IsPendingLine(line string) bool {
	return len(line) <= maxDateLine && pendingLine.MatchString(phrase.Of(line))
}

// IsBlankDateLine reports whether a line says only when a release came out, with a placeholder for the date.
func IsBlankDateLine(line string) bool {
	return len(line) <= maxDateLine && HasBlankDate(line) && dateLead.MatchString(phrase.Of(blankDate.ReplaceAllString(line, " ")))
}

// SpeaksOfProgress reports whether a heading may mean unreleased work,
// as "dev" and "widget (development version)" do. That reading applies only
// above a file's first release.
func SpeaksOfProgress(text string) bool { return progressWords.MatchString(phrase.Of(text)) }
