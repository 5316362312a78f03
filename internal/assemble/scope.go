package assemble

import (
	"regexp"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format/phrase"
)

const scopeName = `([\pL@][\pL\d@/._ ,\\-]{0,48}?)`

var (
	markedScope = regexp.MustCompile(`^(?:\*\*\(SEMVER-[A-Z]+\)\*\* )?(?:` + strings.Join([]string{
		`\*\*` + scopeName + `(?::\*\*|\*\*:)`, // **deps:** and **deps**:
		`[*_]\(` + scopeName + `\)[*_]`,        // *(config)*
		`[a-z]+\(` + scopeName + `\)!?:`,       // fix(config):
	}, "|") + `) `)
	// plainScope, as in "PromQL: …", could open any sentence, so it has to recur.
	plainScope = regexp.MustCompile("^`?([\\pL][\\pL\\d/._-]{0,40})`?: ")
	notScopes  = phrase.Whole(`|notes?|security fix|warning|important|breaking( changes?)?|update|todo|` +
		`experimental|action required|example|see`)
)

// minScopeUses is how often a plain scope, or one of several words, has to occur.
const minScopeUses = 3

func addScopes(product *changelog.Product) {
	doubtful, uses := map[*changelog.Note][]string{}, map[string]int{}
	for note := range product.Notes() {
		scopes, marked := scopesOf(note.Text)
		if scopes == nil {
			scopes, marked = scopesOf(scopeAbove(note))
		}
		for _, scope := range scopes {
			uses[sigKey(scope)]++
			if marked && !strings.Contains(scope, " ") {
				note.SIGs = append(note.SIGs, scope)
			} else {
				doubtful[note] = append(doubtful[note], scope)
			}
		}
	}
	for note, scopes := range doubtful {
		for _, scope := range scopes {
			if uses[sigKey(scope)] >= minScopeUses {
				note.SIGs = append(note.SIGs, scope)
			}
		}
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
