package facts

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/cvss"
)

type osvSeverity struct{ Type, Score string }

// readSeverity takes the database's own word, such as GitHub's "MODERATE", or else the word for the score.
// The score is from the newest version of CVSS whose vector agrees with that word.
func (r *osvReader) readSeverity(a *Advisory, severities []osvSeverity, word string) {
	type rated struct {
		cvss.Rating
		vector string
	}
	var all []rated
	for _, s := range severities {
		if !strings.HasPrefix(s.Type, "CVSS_") {
			continue
		}
		// Some databases end a vector with a slash.
		if rating, err := cvss.Rate(strings.TrimSuffix(s.Score, "/")); err == nil {
			all = append(all, rated{rating, strings.TrimSuffix(s.Score, "/")})
		} else {
			r.fail(r.lineOf("severity", s.Score), "%q is no CVSS vector: %v", s.Score, err)
		}
	}
	if level := changelog.LevelOf(word); level != changelog.Unrated {
		a.Severity = strings.ToUpper(word[:1]) + strings.ToLower(word[1:])
		all = slices.DeleteFunc(all, func(r rated) bool { return changelog.LevelOf(r.Severity()) != level })
	}
	if len(all) > 0 {
		best := slices.MaxFunc(all, func(x, y rated) int { return cmp.Or(x.Version-y.Version, cmp.Compare(x.Score, y.Score)) })
		a.Severity, a.Score, a.Vector = cmp.Or(a.Severity, best.Severity()), best.Score, best.vector
	}
}
