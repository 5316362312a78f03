package assemble

import (
	"regexp"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format/phrase"
)

const (
	scopeName = `([\pL@][\pL\d@/._ ,\\-]{0,48}?)`
	scopeWord = `\pL[\pL\d/._-]{0,40}`
)

var (
	markedScope = regexp.MustCompile(`^(?:\*\*\(SEMVER-[A-Z]+\)\*\* )?(?:` + strings.Join([]string{
		`\*\*` + scopeName + `(?::\*\*|\*\*:)`, // **deps:** and **deps**:
		`[*_]\(` + scopeName + `\)[*_]`,        // *(config)*
		`[a-z]+\(` + scopeName + `\)!?:`,       // fix(config):
	}, "|") + `) `)
	// plainScope, as in "PromQL: …", could open any sentence, so it has to recur.
	plainScope = regexp.MustCompile("^(?:`?(" + scopeWord + ")`?|`(" + scopeWord + "(?:,? " + scopeWord + "){1,5})`): ")
	// spacedScope, as in "Remote write: …", is still more like a sentence. It counts only as a spelling of another scope.
	spacedScope = regexp.MustCompile(`^\pL+(?: \pL+){1,2}$`)
	notScopes   = phrase.Whole(`|notes?|security fix|warning|important|breaking( changes?)?|update|todo|` +
		`experimental|action required|example|see`)
)

// minScopeUses is how often a plain scope, or one of several words, has to occur.
const minScopeUses = 3

func addScopes(product *changelog.Product) {
	doubtful, spaced := map[*changelog.Note][]string{}, map[*changelog.Note]string{}
	uses, words := map[string]int{}, map[string]bool{}
	for note := range product.Notes() {
		scopes, marked := scopesOf(note.Text)
		if scopes == nil {
			scopes, marked = scopesOf(scopeAbove(note))
		}
		if start, _, found := strings.Cut(note.Text, ": "); scopes == nil && found && spacedScope.MatchString(start) {
			spaced[note] = start
		}
		for _, scope := range scopes {
			uses[sigKey(scope)]++
			if isPlainName(scope) && !strings.HasPrefix(note.Text, "`") {
				words[sigKey(scope)] = true
			}
			if marked && !strings.Contains(scope, " ") {
				note.SIGs = append(note.SIGs, scope)
			} else {
				doubtful[note] = append(doubtful[note], scope)
			}
		}
	}
	for note, scope := range spaced {
		if key := sigKey(scope); uses[key] > 0 {
			uses[key]++
			doubtful[note] = []string{scope}
		}
	}
	addUsesOfForms(uses, words)
	for note, scopes := range doubtful {
		for _, scope := range scopes {
			if uses[sigKey(scope)] >= minScopeUses {
				note.SIGs = append(note.SIGs, scope)
			}
		}
	}
}

// addUsesOfForms gives each of the words the uses of all its forms, so that a rare "Templating:" counts beside "Templates:".
func addUsesOfForms(uses map[string]int, words map[string]bool) {
	byBase := map[string]int{}
	for word := range words {
		byBase[baseForm(word, words)] += uses[word]
	}
	for word := range words {
		uses[word] = byBase[baseForm(word, words)]
	}
}

// scopeAbove returns "**cli:** " for a note under a bullet that says only "cli:", or else "".
func scopeAbove(note *changelog.Note) string {
	name, hasColon := strings.CutSuffix(note.Section.Name(), ":")
	if !hasColon || !note.Section.Label || strings.Contains(name, " ") || phrase.Kind(phrase.Of(name)) != "" {
		return ""
	}
	return "**" + strings.Trim(name, "`") + ":** "
}

// mayBeScope reports whether a word that names a kind, or none, can be a scope.
// "**docs:**" is a part of a project, and "**Fixed:**" is not.
func mayBeScope(kind string, marked bool) bool {
	switch kind {
	case "":
		return true
	case changelog.KindFeature, changelog.KindBug, changelog.KindImprovement, changelog.KindChange,
		changelog.KindDeprecation, changelog.KindRemoval:
		return false
	}
	return marked
}

// scopesOf returns the scopes that text starts with, and whether they are marked as such.
func scopesOf(text string) (scopes []string, marked bool) {
	text = text[:min(len(text), 100)]
	parts := markedScope.FindStringSubmatch(text)
	if marked = parts != nil; !marked {
		parts = plainScope.FindStringSubmatch(text)
	}
	if parts == nil {
		return nil, false
	}
	for scope := range strings.SplitSeq(strings.ReplaceAll(strings.Join(parts[1:], ""), `\`, ""), ",") {
		if p := phrase.Of(scope); !notScopes.MatchString(p) && mayBeScope(phrase.Kind(p), marked) {
			scopes = append(scopes, strings.TrimSpace(scope))
		}
	}
	return scopes, marked
}
