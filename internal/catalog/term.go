package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/facts"
	"changesite/internal/infer/effect"
)

// A term with no effect gets a page once this many changes mention it.
const minTermChanges = 3

// Term is all that the notes and the facts say of a name, however they spell it.
type Term struct {
	Topic
	Type      changelog.TermType
	Spellings []string // other than Name
	Lives     []*Life
	Events    []*Event // the steps of all its lives, oldest first, without the upcoming ones
}

// indexTerms finds the terms that a note affects, or that several changes name.
func (c *Catalog) indexTerms() {
	bySlug := map[string]*Term{}
	termOf := func(e *changelog.Effect) *Term {
		slug := termSlug(e.Name)
		term := bySlug[slug]
		if term == nil {
			term = &Term{Topic: Topic{Slug: slug, Name: e.Name}, Type: e.Type}
			bySlug[slug] = term
		}
		term.spell(e.Term)
		return term
	}
	for _, change := range c.Changes {
		for i := range change.Effects {
			if term := termOf(&change.Effects[i]); len(term.Changes) == 0 || term.Changes[len(term.Changes)-1] != change {
				term.Changes = append(term.Changes, change)
			}
		}
	}
	for _, event := range c.Events {
		term := termOf(&event.Effect)
		term.Events = append(term.Events, event)
	}
	for _, life := range c.lives {
		term := termOf(&life.Steps[0].Effect)
		term.Lives = append(term.Lives, life)
	}

	maps.DeleteFunc(bySlug, func(_ string, term *Term) bool { return !term.hasStory() })
	c.Terms = slices.SortedFunc(maps.Values(bySlug), func(a, b *Term) int { return cmp.Compare(a.Slug, b.Slug) })
	c.termsByName = map[string]*Term{}
	for _, term := range c.Terms {
		term.Spellings = slices.DeleteFunc(collect.Distinct(term.Spellings), func(name string) bool { return name == term.Name })
		for _, name := range append([]string{term.Name}, term.Spellings...) {
			c.termsByName[strings.ToLower(name)] = term
		}
	}
}

// spell records one way to write the term. A spelling with a specific type becomes the term's name.
func (t *Term) spell(written changelog.Term) {
	if written.Name != t.Name {
		t.Spellings = append(t.Spellings, t.Name, written.Name)
	}
	if t.Type == changelog.Name && written.Type != changelog.Name {
		t.Name, t.Type = written.Name, written.Type
	}
}

// hasStory reports whether a term is worth a page. A plain word such as "min" means many
// things, so its notes tell one story only if they follow it from deprecation to removal.
func (t *Term) hasStory() bool {
	isCode := func(name string) bool {
		return strings.ContainsFunc(name[1:], func(r rune) bool { return r == '_' || unicode.IsUpper(r) })
	}
	has := func(holds func(*Event) bool) bool { return slices.ContainsFunc(t.Events, holds) }
	switch {
	case has((*Event).IsStated), slices.ContainsFunc(t.Lives, (*Life).IsStated):
		return true
	case t.Type != changelog.Name || !isPlainWord(t.Name):
		return len(t.Events) > 0 ||
			len(t.Changes) >= minTermChanges && (t.Type != changelog.Name || isCode(t.Name) || slices.ContainsFunc(t.Spellings, isCode))
	case t.Name != strings.ToLower(t.Name): // the name of a class
		return has(func(e *Event) bool { return e.Action.Retires() && e.Name == t.Name })
	}
	return has(func(e *Event) bool { return e.Action == changelog.Deprecated }) && has((*Event).ends)
}

// isPlainWord reports whether a name is spelled like a word of a sentence: "url", "Url" or "URL".
func isPlainWord(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }) &&
		(!strings.ContainsFunc(name[1:], unicode.IsUpper) || !strings.ContainsFunc(name, unicode.IsLower))
}

// Term returns the term that a code span is, such as "--v=2", or nil.
func (c *Catalog) Term(code string) *Term { return c.TermNamed(effect.Spelled(code)) }

// TermNamed returns the term that an effect names, or nil if it has no page.
func (c *Catalog) TermNamed(name string) *Term { return c.termsByName[strings.ToLower(name)] }

// termSlug makes one folder of a name: "--Fast" is fast, and "batch/v1" is batch.v1.
func termSlug(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '/' || r == ':' || r == '#' || r == '\\' {
			return '.'
		}
		return unicode.ToLower(r)
	}, cmp.Or(strings.TrimLeft(name, "-"), name))
}

// gateNoun returns the name for a gate that most sentences about gates use.
func (c *Catalog) gateNoun() string {
	if slices.ContainsFunc(c.Facts.Terms, func(t facts.Term) bool { return t.Type == changelog.Gate }) {
		return "feature gate"
	}
	best, counts := "feature flag", map[string]int{}
	for _, e := range c.Events {
		if e.Type != changelog.Gate {
			continue
		}
		for _, word := range [...]string{"flag", "gate", "toggle"} {
			if noun := "feature " + word; strings.Contains(strings.ToLower(e.Sentence), word) {
				if counts[noun]++; counts[noun] > counts[best] {
					best = noun
				}
			}
		}
	}
	if len(counts) == 0 {
		return "feature"
	}
	return best
}
