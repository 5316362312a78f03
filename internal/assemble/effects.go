package assemble

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/diag"
)

// checkEffects finds the words in the config's effects that the model does not have.
func checkEffects(corrections []config.Correction) diag.List {
	var problems diag.List
	for _, c := range corrections {
		for _, e := range c.Effects {
			if !slices.Contains(changelog.Actions, changelog.Action(e.Effect)) {
				problems = append(problems, notOneOf(e.At, "effect", e.Effect, changelog.Actions))
			}
			if e.Type != "" && !slices.Contains(changelog.TermTypes, changelog.TermType(e.Type)) {
				problems = append(problems, notOneOf(e.At, "type", e.Type, changelog.TermTypes))
			}
		}
	}
	return problems
}

func notOneOf[T ~string](at diag.Position, key, value string, known []T) diag.Problem {
	words := make([]string, len(known))
	for i, word := range known {
		words[i] = string(word)
	}
	return diag.Errorf(at, "unknown %s %q", key, value).WithHint("Write one of %s.", strings.Join(words, ", "))
}

// correctEffects gives a note what the config says that it does. The effect package reads the rest.
func correctEffects(note *changelog.Note, c config.Correction) {
	for _, e := range c.Effects {
		note.StatedEffects = append(note.StatedEffects, changelog.Effect{
			Term:   changelog.Term{Name: e.Name, Type: changelog.TermType(e.Type), Within: e.Within},
			Action: changelog.Action(e.Effect), Program: e.Program, Replacement: e.Replacement,
			Announced: e.Announced != "", Forecast: e.Announced, ByConfig: true,
		})
	}
	if c.Reverts != nil {
		note.StatedRevert = &changelog.Revert{PRs: c.Reverts, Plain: true}
	}
}
