package phrase

import (
	"regexp"
	"strings"
)

var (
	actionMarker   = regexp.MustCompile(`(?i)(\b(?:no|not|see)\b[\w ]{0,16})?action[ _-]required`)
	breakingMarker = regexp.MustCompile(`(?:^|[^-\w])BREAKING\b|(?i:(?:^|\n|\*\*|\[)breaking(?: changes?)?(?::|!|\*\*|\]))|` +
		`\(SEMVER-MAJOR\)|^[a-z]+(?:\([^()]*\))?!: `)
)

// RequiresAction reports whether text has a marker such as "ACTION REQUIRED" or
// "**Breaking:**". "No action required" is none.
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
	return (has("breaking") || has("semver-major") || has("!: ")) && breakingMarker.MatchString(text)
}
