package dedupe

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// DifferOnlyInLabels reports whether one note of a release is another without some of its
// opening labels, as where the highlights drop the "doc:" of "(minor) doc: add a guide".
func DifferOnlyInLabels(a, b *changelog.Note) bool {
	if a.Release != b.Release || len(a.SIGs) > 0 && len(b.SIGs) > 0 && !slices.Equal(a.SIGs, b.SIGs) {
		return false
	}
	long, short := a.Body.Plain, b.Body.Plain
	if len(long) < len(short) {
		long, short = short, long
	}
	for long != short {
		label, rest, _ := strings.Cut(long, " ")
		if label == "" || !strings.ContainsAny(label[len(label)-1:], ":,)]") {
			return false
		}
		long, short = rest, strings.TrimPrefix(short, label+" ")
	}
	return a.Body.Plain != b.Body.Plain
}
