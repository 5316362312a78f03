package advisory

import (
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/infer/history"
	"changesite/internal/text/english"
)

// withReplacements joins a reverted fix that has no id to the fix that takes its place. No id ties
// the two together, so the revert would otherwise count against every later release.
func withReplacements(h history.History, findings []finding, turnsOf Turns) []finding {
	findings = slices.Clone(findings)
	for i := range findings {
		old := findings[i]
		if old.id != "" || old.Claim != changelog.Fixes || old.Note == nil {
			continue
		}
		turns := turnsOf(old.Note)
		if len(turns) == 0 || turns[len(turns)-1].Claim != changelog.RevertsFix {
			continue
		}
		if next, ok := replacementOf(h, old, turns, findings); ok {
			for j, f := range findings {
				if f.id == "" && f.key == old.key {
					findings[j].id, findings[j].key = next.id, next.key
				}
			}
		}
	}
	return findings
}

// replacementOf returns the first fix, in the release of a revert or after it, that is of the same flaw as the old one.
func replacementOf(h history.History, old finding, turns []changelog.Statement, findings []finding) (finding, bool) {
	for _, f := range slices.Backward(findings) {
		followsRevert := func(turn changelog.Statement) bool { return h.Contains(f.Release, turn.Release) }
		if f.Claim != changelog.Fixes || f.key == old.key || f.Release == old.Release || !slices.ContainsFunc(turns, followsRevert) {
			continue
		}
		if callsReplaced(f, old.Note) || shareMostWords(tellingWords(f.title, ""), tellingWords(old.title, "")) {
			return f, true
		}
	}
	return finding{}, false
}

var (
	replacingWords = strings.Fields("previous earlier original first replace replaces replacing supersedes instead reworks redo again")
	// A flaw that the old fix caused is another flaw.
	causingWords = strings.Fields("regression introduced caused added since")
)

// callsReplaced reports whether a fix names the PR of an older one as its forerunner: "the previous fix (#4)".
func callsReplaced(f finding, old *changelog.Note) bool {
	for _, paragraph := range paragraphsOf(f) {
		words := english.Words(paragraph)
		has := func(word string) bool { return slices.Contains(words, word) }
		isCited := func(pr changelog.Reference) bool { return citesNumber(paragraph, pr.Number) }
		if slices.ContainsFunc(old.PRs, isCited) && slices.ContainsFunc(replacingWords, has) && !slices.ContainsFunc(causingWords, has) {
			return true
		}
	}
	return false
}

// paragraphsOf returns the text that a finding was read from.
func paragraphsOf(f finding) []string {
	if f.Note != nil {
		return strings.Split(f.Note.Body.Plain, "\n")
	}
	all := strings.Split(textOf(f.Section), "\n")
	return slices.DeleteFunc(all, func(paragraph string) bool { return !f.heading && !strings.Contains(paragraph, f.id) })
}

func citesNumber(text string, number int) bool {
	isApart := func(r rune) bool { return r != '#' && (r < '0' || r > '9') }
	return slices.Contains(strings.FieldsFunc(text, isApart), "#"+strconv.Itoa(number))
}
