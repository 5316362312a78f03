package phrase

import (
	"regexp"
	"slices"
	"strings"
)

const breakingLabel = `(?:(?:(?:` + degree + `|potentially|possibly|(?:backwards? )?compatibility) )?` +
	`breaking(?: (?:api )?changes?| (?:bug ?)?fix)?|(?:` + degree + `|backwards?) incompatibilit(?:y|ies)|` +
	`bc[ -](?:break(?:s|ing)?|warning|notice)|backwards?[ -]incompatible(?: change| with [\w. ]{1,40})?|incompatible change)`

var (
	actionMarker   = regexp.MustCompile(`(?i)(\b(?:no|not|see)\b[\w ]{0,16})?action[ _-]required`)
	breakingMarker = regexp.MustCompile(strings.Join([]string{
		`(?:^|[^-\w])BREAKING\b`,
		// A label opens the note or a sub-bullet, follows a scope, or stands in bold or in brackets.
		`(?i:(?:^|\n|\*\*|\[|: )(?: *- )?[^[:alnum:]\n\x60]{0,4}` + breakingLabel +
			`(?:(?:[ *_]|\([\w/-]+\))?:|!|\*\*|\\?\]| [/–—-] ))`,
		`(?i:\([*_]*` + breakingLabel + `[*_]*\))`,
		`(?i:(?:^|\n *- )(?:\\?[*_])+` + breakingLabel + `\\?[*_])`,
		`^(?:(?:BC|Break):|\\?\[BC\\?\]) `,
		`\(SEMVER-MAJOR\)`,
		`^[a-z]+(?:(?:\([^()]*\))?!|!\([^()]*\)): `,
	}, "|"))
	// notBreaking matches what would otherwise pass for a marker.
	notBreaking = regexp.MustCompile(`(?i)\b(?:not|no|non|future|upcoming|planned) \**(?:breaking|\w+[ -]incompatible)`)
)

// breakingHints has a part, in lower case, of each thing that breakingMarker matches.
var breakingHints = []string{"breaking", "break:", "incompatib", "bc ", "bc-", "bc:", "[bc", "semver-major", "!: ", "!("}

// RequiresAction reports whether text has a marker such as "ACTION REQUIRED" or
// "**Breaking:**", or says that it breaks something. "No action required" is none.
func RequiresAction(text string) bool {
	// Looking for the words first saves 850 ms on the Kubernetes changelogs.
	lower := strings.ToLower(text)
	has := func(part string) bool { return strings.Contains(lower, part) }
	if has("required") && has("action") {
		for _, match := range actionMarker.FindAllStringSubmatch(text, -1) {
			if match[1] == "" {
				return true
			}
		}
	}
	if statesBreak(lower) || has("upgrade note") && hasUpgradeNote(lower) {
		return true
	}
	return slices.ContainsFunc(breakingHints, has) &&
		breakingMarker.MatchString(text) && breakingMarker.MatchString(notBreaking.ReplaceAllString(text, " "))
}

var (
	// upgradeNote matches the label where it opens a line or a sentence, and takes the rest of its paragraph.
	upgradeNote = regexp.MustCompile(`(?:^|\n|\. )[^\pL\d\n\x60"]*upgrade notes?[*_]*:[*_]*\s*((?:.+\n?)+)`)
	nothingToDo = regexp.MustCompile(`^\W*(?:none|nothing|n/a)\b|\b(?:drop-in|nothing to do|no (?:\w+ )?(?:action|breaking)|` +
		`no (?:\w+ ){1,3}(?:needed|required|necessary))\b|^(?:see |\[|<?http)`)
)

// hasUpgradeNote reports whether text, in lower case, has "Upgrade note:" before more than an all-clear or a link.
func hasUpgradeNote(lower string) bool {
	parts := upgradeNote.FindStringSubmatch(lower)
	return parts != nil && !nothingToDo.MatchString(parts[1])
}
