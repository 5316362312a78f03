package advisory

import (
	"fmt"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/infer/history"
)

// disagreementsOf returns a sentence for each thing on which an advisory's sources differ.
func disagreementsOf(product *changelog.Product, h history.History, a *changelog.Advisory) []string {
	sentences := disagreementsWithNotes(product, h, a)
	for _, record := range a.Records {
		if len(a.Records) == 1 || len(record.Affected) == 0 {
			continue
		}
		own := changelog.Advisory{Affected: record.Affected}
		if runs := runsOf(product, func(t Target) bool { return a.Lists(t.Version) && !own.Lists(t.Version) }); runs != "" {
			sentences = append(sentences, fmt.Sprintf("%s leaves out %s, which another record lists as affected.", record.ID, runs))
		}
	}
	return sentences
}

func disagreementsWithNotes(product *changelog.Product, h history.History, a *changelog.Advisory) (sentences []string) {
	noted := a.Noted
	switch {
	case noted == nil, a.Withdrawn != nil && len(noted.Fixed)+len(noted.Affected) == 0:
		return nil
	case a.Withdrawn != nil:
		return []string{"The record is withdrawn, but the notes treat it as a real flaw."}
	case noted.Withdrawn != nil:
		return []string{"The notes withdraw it, but the record stands."}
	}
	if a.VersionsStated {
		sentences = disagreementsOnVersions(product, h, a)
	}
	if noted.Severity != "" && noted.Level() != a.Level() {
		sentences = append(sentences, fmt.Sprintf("The record rates it %s, but the notes rate it %s.", a.Rating(), noted.Rating()))
	}
	return sentences
}

func disagreementsOnVersions(product *changelog.Product, h history.History, a *changelog.Advisory) (sentences []string) {
	report := func(format string, differs func(t Target, noted Exposure) bool) {
		if runs := runsOf(product, func(t Target) bool { return differs(t, byNotesOf(h, a, t)) }); runs != "" {
			sentences = append(sentences, fmt.Sprintf(format, runs))
		}
	}
	report("The notes say that it affects %s, but the record does not.", func(t Target, noted Exposure) bool {
		return !a.Lists(t.Version) && isDisputed(h, a, t, noted)
	})
	report("The record says that it affects %s, but by the notes it is fixed there.", func(t Target, noted Exposure) bool {
		return noted == Fixed && a.Lists(t.Version)
	})
	report("The record says that it affects %s, but the notes' list does not.", func(t Target, noted Exposure) bool {
		return noted == Outside && a.Lists(t.Version)
	})
	report("The record says that it is fixed in %s, but the notes put the fix later.", func(t Target, noted Exposure) bool {
		return noted == Unfixed && hasFixOfSeries(a, t.Version) && !a.Lists(t.Version) && !isDisputed(h, a, t, noted)
	})
	return sentences
}

// runsOf names the final releases that match, as in "v1.0.0 to v1.2.3, v2.0.1". It returns "" if there are none.
func runsOf(product *changelog.Product, matches func(Target) bool) string {
	var runs []string
	first := ""
	for _, release := range slices.Backward(product.Releases) {
		switch name := release.Version.String(); {
		case !release.IsPublished() || release.Version.IsPrerelease():
		case !matches(TargetOf(release)):
			first = ""
		case first == "":
			first, runs = name, append(runs, name)
		default:
			runs[len(runs)-1] = first + " to " + name
		}
	}
	return strings.Join(runs, ", ")
}
