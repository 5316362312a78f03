package effect

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// parse is all that one text says, whichever release it stands in.
type parse struct {
	found      []found
	aliases    []alias
	revert     *changelog.Revert
	regression *changelog.Regression
}

// namesVersion reports whether the text gives a version for one of its effects.
func (p *parse) namesVersion() bool {
	return slices.ContainsFunc(p.found, func(f found) bool { return !f.when.isZero() })
}

func newReader(words lexicon) *reader {
	return &reader{tokenizer: tokenizer{lexicon: words}}
}

// read reads a text, which has one line for each paragraph or bullet.
func (r *reader) read(text string, above setting) parse {
	var result parse
	r.setting, r.found, r.mentioned, r.last, r.lastIsNew = above, r.found[:0], r.mentioned[:0], subject{}, false
	r.aliases, r.retired = nil, predicate{}
	titled := 0 // how many effects the heading gave to a first line that is a title
	for line := range strings.SplitSeq(text, "\n") {
		isUnderHeading := above.leadIn.action != "" && r.leadIn == above.leadIn
		isTitle := isUnderHeading && len(line) < len(text) && strings.TrimRight(line, ".:") == line
		if r.leadIn.action != "" {
			r.offerFrom = len(r.found)
		}
		r.offerFrom = min(r.offerFrom, len(r.found))
		for first := true; line != ""; first = false {
			line = r.next(line)
			r.readSentence(first)
			if r.roles&(reverting|relanding) != 0 {
				result.revert = cmp.Or(result.revert, r.revert())
			}
			if r.roles&regression != 0 {
				result.regression = cmp.Or(result.regression, r.regression())
			}
		}
		if isTitle {
			titled = len(r.found)
		}
		if r.leadIn == above.leadIn {
			r.leadIn = leadIn{} // a heading speaks of a note's first line
		}
	}
	r.settleTitle(text, titled, above.leadIn.text)
	result.found, result.aliases = r.settle(text), r.aliases
	return result
}

// settleTitle drops what a heading such as "Deprecations" made of the names in a note's title, where the note's
// own text says what is retired, or speaks of the name and of no retirement. The title has the first n effects.
func (r *reader) settleTitle(text string, n int, heading string) {
	if n == 0 {
		return
	}
	_, body, _ := strings.Cut(text, "\n")
	lower := strings.ToLower(body)
	isRetiring := containsAny(lower, "deprecat", "remov", "instead", "replace")
	saysWhat := slices.ContainsFunc(r.found[n:], func(f found) bool { return f.Action.Retires() && !f.Announced && !f.spelled })
	kept := slices.DeleteFunc(slices.Clone(r.found[:n]), func(f found) bool {
		isTitle := strings.HasPrefix(f.Sentence, heading) && f.Replacement == "" && f.Action.Retires()
		return isTitle && (saysWhat || !isRetiring && strings.Contains(body, f.Name))
	})
	r.found = slices.Replace(r.found, 0, n, kept...)
}

// outcome sums up all the effects of one text on one name.
type outcome struct {
	removed, deprecated, removalAnnounced bool
	replacement                           string
}

// oldNameKept has the ways to say that a renamed term still works.
var oldNameKept = []string{
	"name is deprecated", "names are deprecated", "name is still", "names are still", "name still", "names still", "name will still",
	"deprecating the old", "still works", "still recognized", "still supported", "still accepted", "kept as an alias", "deprecated alias",
}

// settle returns each effect of the text once, without those that a removal
// overrides, and then the terms that it only mentions.
func (r *reader) settle(text string) []found {
	if len(r.found)+len(r.mentioned) == 0 {
		return nil
	}
	r.settleForms(text)
	outcomes := outcomesOf(r.found)
	kept := r.withMentions(r.distinctEffects(text, outcomes), outcomes)
	typeLocked(kept)
	if strings.Contains(text, "metric") {
		for i := range kept {
			if f := &kept[i]; !f.typed && f.Action != changelog.Mentioned && isLongSnakeCase(f.Name) {
				f.Type = changelog.Metric
			}
		}
	}
	return kept
}

// typeLocked makes a gate of a name that becomes stable and is locked, as nothing else is.
func typeLocked(all []found) {
	for i := range all {
		f := &all[i]
		followsStable := i > 0 && all[i-1].Name == f.Name && all[i-1].Action == changelog.Stable
		if f.Action == changelog.Locked && f.Type == changelog.Name && followsStable {
			f.Type, all[i-1].Type, f.Vague, all[i-1].Vague = changelog.Gate, changelog.Gate, false, false
		}
	}
}

func isLongSnakeCase(name string) bool {
	return strings.Count(name, "_") > 2 && name == strings.ToLower(name) && english.IsLetter(name[0])
}

func outcomesOf(effects []found) map[string]outcome {
	outcomes := map[string]outcome{}
	for _, f := range effects {
		if f.Action == changelog.Mentioned {
			continue
		}
		all := outcomes[f.Name]
		all.removed = all.removed || f.Action == changelog.Removed && !f.Announced && !f.unsupported
		all.deprecated = all.deprecated || f.Action == changelog.Deprecated && !f.Announced
		all.removalAnnounced = all.removalAnnounced || f.Action == changelog.Removed && f.Announced
		all.replacement = cmp.Or(all.replacement, f.Replacement)
		outcomes[f.Name] = all
	}
	return outcomes
}

// distinctEffects returns the text's effects once each, adjusted to the outcome for each term.
func (r *reader) distinctEffects(text string, outcomes map[string]outcome) []found {
	renames := slices.ContainsFunc(r.found, func(f found) bool { return f.Action == changelog.Renamed })
	keepsOldNames := renames && containsAny(text, oldNameKept...)
	kept := make([]found, 0, len(r.found)+len(r.mentioned))
	seen := map[changelog.Effect]bool{}
	for _, f := range r.found {
		all := outcomes[f.Name]
		if all.removed && !f.Action.Ends() && f.Action != changelog.Added && f.Action != changelog.Restored {
			continue
		}
		if all.stillWorks(&f, keepsOldNames) {
			f.Action = changelog.Deprecated
		}
		if f.Action.Retires() && f.Type != changelog.API {
			f.Replacement = cmp.Or(f.Replacement, all.replacement)
		}
		if key := (changelog.Effect{Term: f.Term, Program: f.Program, Action: f.Action, Announced: f.Announced, Form: f.Form}); !seen[key] {
			seen[key], kept = true, append(kept, f)
		}
	}
	return kept
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// stillWorks reports whether a renamed or unsupported term is only deprecated:
// its removal is still to come, or it is kept as an alias.
func (o outcome) stillWorks(f *found, keepsOldNames bool) bool {
	isAlias := f.Action == changelog.Renamed && (o.deprecated || o.removalAnnounced || keepsOldNames)
	return !f.Announced && (isAlias || f.unsupported && o.removalAnnounced)
}

// withMentions adds the terms that the text names. Of several mentions of one, it keeps the most certain.
func (r *reader) withMentions(kept []found, outcomes map[string]outcome) []found {
	places := map[string]int{}
	for _, f := range r.mentioned {
		_, affected := outcomes[f.Name]
		_, asFlag := outcomes["--"+f.Name]
		if i, ok := places[f.Name]; ok && (f.typed || kept[i].weak) {
			kept[i] = f
		} else if !ok && !asFlag && (!affected || !f.weak) {
			places[f.Name], kept = len(kept), append(kept, f)
		}
	}
	return kept
}
