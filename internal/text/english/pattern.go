package english

import (
	"slices"
	"strings"
)

// Pattern is a sequence of words to look for in a sentence, in any letter case.
// It is written as steps with spaces between them:
//
//	fix|patch   one of these words or punctuation marks
//	mitigat*    a word that starts so
//	yet?        the step may be left out
//	~3          up to three words of any kind, but no punctuation
//	#           a version number
//	^  $        the start and the end of the sentence
//
// So "is|are not yet? fixed" matches "CVE-2099-0001 isn't fixed". Write a space
// for a hyphen: "opt in" matches "opt-in" too.
type Pattern struct {
	source string
	steps  []step
}

type step struct {
	choices  []string
	optional bool
	gap      int
}

// Patterns is a list of alternatives.
type Patterns []Pattern

// Compile returns the patterns that the sources describe.
func Compile(sources ...string) Patterns {
	patterns := make(Patterns, len(sources))
	for i, source := range sources {
		patterns[i].source = source
		for text := range strings.FieldsSeq(source) {
			text, optional := strings.CutSuffix(text, "?")
			s := step{choices: strings.Split(text, "|"), optional: optional}
			if len(text) == 2 && text[0] == '~' && isDigit(text[1]) {
				s = step{gap: int(text[1] - '0')}
			}
			patterns[i].steps = append(patterns[i].steps, s)
		}
	}
	return patterns
}

// AnyWord returns a step that matches each word of the vocabulary with one of the roles.
func AnyWord(roles Role) string { return strings.Join(WordsWith(roles), "|") }

func (p Pattern) String() string { return p.source }

// Match reports whether one of the patterns occurs in one of the sentences.
func (ps Patterns) Match(sentences ...Sentence) bool {
	_, _, found := ps.Find(sentences...)
	return found
}

// Find returns where the first match starts and ends, as offsets in the whole text.
func (ps Patterns) Find(sentences ...Sentence) (start, end int, found bool) {
	for _, s := range sentences {
		parts := s.withoutLeadingMarks()
		for i := range parts {
			if next := ps.matchAt(parts, i); next > i {
				return parts[i].start, parts[next-1].end, true
			}
		}
	}
	return 0, 0, false
}

// Remove returns the sentence without the words that the patterns match.
func (ps Patterns) Remove(s Sentence) Sentence {
	parts := s.withoutLeadingMarks()
	s.parts = make([]part, 0, len(parts))
	for i := 0; i < len(parts); i++ {
		if next := ps.matchAt(parts, i); next > i {
			i = next - 1
		} else {
			s.parts = append(s.parts, parts[i])
		}
	}
	return s
}

// matchAt returns the index after the first pattern that matches at parts[i], or -1.
func (ps Patterns) matchAt(parts []part, i int) int {
	for _, p := range ps {
		if next := match(p.steps, parts, i); next >= 0 {
			return next
		}
	}
	return -1
}

func match(steps []step, parts []part, i int) int {
	if len(steps) == 0 {
		return i
	}
	s, rest := steps[0], steps[1:]
	if s.gap > 0 {
		return matchAfterGap(s.gap, rest, parts, i)
	}
	if after := s.take(parts, i); after >= 0 {
		if next := match(rest, parts, after); next >= 0 {
			return next
		}
	}
	if s.optional {
		return match(rest, parts, i)
	}
	return -1
}

// maxCompound bounds the work for a word with very many hyphens.
const maxCompound = 4

// matchAfterGap skips as few words as it can. A compound such as "cross-site" counts as one.
func matchAfterGap(words int, steps []step, parts []part, i int) int {
	for limit := min(len(parts), i+words*maxCompound); ; i++ {
		if next := match(steps, parts, i); next >= 0 || words == 0 || i == limit || parts[i].mark {
			return next
		}
		if !parts[i].continued {
			words--
		}
	}
}

// take returns the index after the step, or -1 if it does not match at parts[i].
func (s step) take(parts []part, i int) int {
	switch first := s.choices[0]; {
	case first == "^" && i == 0, first == "$" && !slices.ContainsFunc(parts[i:], func(p part) bool { return !p.mark }):
		return i
	case i < len(parts) && slices.ContainsFunc(s.choices, parts[i].is):
		return i + 1
	}
	return -1
}

func (p *part) is(choice string) bool {
	if prefix, ok := strings.CutSuffix(choice, "*"); ok {
		return strings.HasPrefix(p.text, prefix)
	}
	return p.text == choice || choice == "#" && IsVersion(p.text)
}
