package facts

import (
	"time"

	"changesite/internal/changelog"
)

// Advisory is what one record says of one package.
type Advisory struct {
	Fact
	ID      string // the record's, which its other packages share
	Aliases []string
	Summary string // plain text
	Details string // Markdown
	Links   []string

	Modified    time.Time
	Withdrawn   time.Time // zero if the record stands
	IsDuplicate bool      // it was withdrawn only because another record has the same flaw

	Severity string // "High", or "" if it is not rated
	Score    float64
	Vector   string

	// Affected has the ranges, and then each version that is listed. They have no Text.
	Affected []changelog.Range
	// Tags has the listed versions that are not spelled as versions, such as "curl-8_1_0".
	Tags []string
	// Unread is a version that could not be ordered, if that leaves Affected incomplete.
	Unread string
	// MayStartEarlier is set if a range reaches back to the start of a Go module that has earlier major versions.
	MayStartEarlier bool
}
