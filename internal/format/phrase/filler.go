package phrase

import (
	"regexp"
)

// maxFiller is the length past which a text surely says something.
const maxFiller = 60

var (
	nothing = Whole(`(none|nothing|n a|nil|tb[ad]|todo|(there (are|were) )?no` +
		`( (new|notable|significant|known|user (facing|visible)|breaking|functional|code|other))*` +
		` (changes?|issues|features|fixes|bug ?fixes|deprecations|removals|updates))` +
		`( (yet|so far|here|new|known|changed|has changed|to report|this time|at this time|(for|in) this (release|version)))*`)
	// placeholder is what a template leaves for the next note: "[Describe the change.]"
	placeholder = regexp.MustCompile(`^\\\[[^\[\]]+\\\]$|(?i)^(?:put |add )?your (?:contribution|change)s? here\.?$`)
)

// SaysNothing reports whether text only fills an empty section, as "None" does.
func SaysNothing(text string) bool {
	return len(text) <= maxFiller && (nothing.MatchString(Of(text)) || placeholder.MatchString(text))
}

var (
	thanks = regexp.MustCompile(`(?i)^\W*(?:(?:a |many |special |big |huge )+)?thank(?:s| you)\b`)
	person = regexp.MustCompile(`\[[^\[\]]*\]\([^()]*\)|@[\w-]+`)
	// forNoChange matches the rest of a thank-you that describes no change.
	forNoChange = Whole(`( ?(to|and|all|also|again|go|goes))*( ?(for )?(the|their|your|his|her|our|all|of|many|new| )*` +
		`(contribut\w+|help|support|sponsor\w*|feedback|testers|testing|everyone|everybody)` +
		`( who \w+)?( (to|in|on|with) this (release|version))?)?`)
)

// IsThanks reports whether text only thanks people, and describes no change.
func IsThanks(text string) bool {
	opening := thanks.FindString(text[:min(len(text), 40)])
	return opening != "" && forNoChange.MatchString(Of(person.ReplaceAllString(text[len(opening):], " ")))
}

var frontMatter = regexp.MustCompile(`\b(change ?logs?|changes|history|news|releases|notes|contents|about|` +
	`legend|tags|format|conventions?|guid\w+|` +
	`versioning|versions|policy|how|contributing|upgrad\w+|migrat\w+|template|license|links|see also)\b`)

// IsFrontMatter reports whether a phrase may be a changelog's title, or the heading of its introduction.
func IsFrontMatter(phrase string) bool { return frontMatter.MatchString(phrase) }

// bookkeeping matches the notes that tools write when a package of a monorepo only follows another.
var bookkeeping = regexp.MustCompile("^(?:Updated? dependencies(?:$|[:\n]| \\\\?\\[)|The following workspace dependencies were updated|" +
	"`?@?[\\w./-]+@\\d+\\.\\d+\\.\\d[\\w.+-]*`?(?:$|\n))")

// IsBookkeeping reports whether a note only says that other packages have new versions.
func IsBookkeeping(text string) bool { return bookkeeping.MatchString(text) }
