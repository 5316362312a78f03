package phrase

import (
	"regexp"
	"strings"
)

var (
	// deprecation matches "Deprecate the old form", "The old names are deprecated" and "Remove code that was deprecated".
	deprecation = regexp.MustCompile(`(?i)(?:^|[.:]\s)(?:deprecates? |(?:removed?|drop(?:ped)?) (?:all |the |some )?` +
		`(?:(?:previously|long)[ -])?deprecated |removed? \w+ (?:that|which) (?:was|were) (?:marked (?:as )?)?deprecated)|` +
		`\b(?:is|are|ha(?:s|ve) been)(?: now)? deprecated\b`)
	// incidental matches where a deprecation is only a condition or a reason, or another's.
	incidental = regexp.MustCompile(`(?i)^(?:fix|avoid|replace|stop|docs?\b|document)|\b(?:if|when|whether|because|since|as|that|which)\b` +
		`[^.]*\b(?:is|are|been)(?: now)? deprecated|deprecated (?:use|usage|call|dependenc)`)
)

// Deprecates reports whether a note deprecates something, or removes what was deprecated, though it may name no term.
func Deprecates(plain string) bool {
	return strings.Contains(plain, "eprecate") && deprecation.MatchString(plain) && !incidental.MatchString(plain)
}
