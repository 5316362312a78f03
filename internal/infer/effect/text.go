package effect

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/text/english"
)

// parse is all that one text says, whichever release it stands in.
type parse struct {
	found      []found
	revert     *changelog.Revert
	regression *changelog.Regression
}

// namesVersion reports whether the text gives a version for one of its effects.
func (p *parse) namesVersion() bool {
	return slices.ContainsFunc(p.found, func(f found) bool { return f.when != "" })
}

func newReader(words lexicon) *reader {
	return &reader{tokenizer: tokenizer{lexicon: words}}
}

// read reads a text, which has one line for each paragraph or bullet.
func (r *reader) read(text string, above setting) parse {
	var result parse
	r.setting, r.found, r.mentioned, r.last, r.lastIsNew = above, r.found[:0], r.mentioned[:0], subject{}, false
	for line := range strings.SplitSeq(text, "\n") {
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
		if r.leadIn == above.leadIn {
			r.leadIn = leadIn{} // a heading speaks of a note's first line
		}
	}
	result.found = r.settle(text)
	return result
}

// fate is what one text does to a name.
type fate struct {
	removed, deprecated, foretold bool
	replacement                   string
}

// oldNameKept has the ways to say that a renamed term still works.
var oldNameKept = []string{"name is deprecated", "names are deprecated", "name is still", "names are still", "name still", "names still"}

// settle returns each effect of the text once, without those that another makes
// moot, and then the terms that it only mentions.
func (r *reader) settle(text string) []found {
	if len(r.found)+len(r.mentioned) == 0 {
		return nil
	}
	fates := fatesOf(r.found)
	kept := r.withMentions(r.lasting(text, fates), fates)
	if strings.Contains(text, "metric") {
		for i := range kept {
			if f := &kept[i]; !f.typed && f.Action != changelog.Mentioned && strings.Count(f.Name, "_") > 2 && f.Name == strings.ToLower(f.Name) && english.IsLetter(f.Name[0]) {
				f.Type = changelog.Metric
			}
		}
	}
	return kept
}

func fatesOf(effects []found) map[string]fate {
	fates := map[string]fate{}
	for _, f := range effects {
		all := fates[f.Name]
		all.removed = all.removed || f.Action == changelog.Removed && !f.Announced && !f.unsupported
		all.deprecated = all.deprecated || f.Action == changelog.Deprecated && !f.Announced
		all.foretold = all.foretold || f.Action == changelog.Removed && f.Announced
		all.replacement = cmp.Or(all.replacement, f.Replacement)
		fates[f.Name] = all
	}
	return fates
}

// lasting returns the text's effects, once each, as the fates of their terms leave them.
func (r *reader) lasting(text string, fates map[string]fate) []found {
	keepsOldNames := strings.Contains(text, "old name") && slices.ContainsFunc(oldNameKept, func(words string) bool { return strings.Contains(text, words) })
	kept := make([]found, 0, len(r.found)+len(r.mentioned))
	seen := map[changelog.Effect]bool{}
	for _, f := range r.found {
		all := fates[f.Name]
		if all.removed && !f.Action.Ends() && f.Action != changelog.Added && f.Action != changelog.Restored {
			continue
		}
		// The name still works, if its removal is to come or it is kept as an alias.
		if !f.Announced && (f.Action == changelog.Renamed && (all.deprecated || all.foretold || keepsOldNames) || f.unsupported && all.foretold) {
			f.Action = changelog.Deprecated
		}
		if f.Action.Retires() && f.Type != changelog.API {
			f.Replacement = cmp.Or(f.Replacement, all.replacement)
		}
		if key := (changelog.Effect{Term: f.Term, Program: f.Program, Action: f.Action, Announced: f.Announced}); !seen[key] {
			seen[key], kept = true, append(kept, f)
		}
	}
	return kept
}

// withMentions adds the terms that the text names, each in its surest reading.
func (r *reader) withMentions(kept []found, fates map[string]fate) []found {
	places := map[string]int{}
	for _, f := range r.mentioned {
		_, affected := fates[f.Name]
		_, asFlag := fates["--"+f.Name]
		if i, ok := places[f.Name]; ok && (f.typed || kept[i].weak) {
			kept[i] = f
		} else if !ok && !asFlag && (!affected || !f.weak) {
			places[f.Name], kept = len(kept), append(kept, f)
		}
	}
	return kept
}

// regressionReach is how many words may part "regression" from its verb or its version.
const regressionReach = 6

// regression returns the regression that the sentence says is mended, or nil.
func (r *reader) regression() *changelog.Regression {
	c := clause(r.tokens)
	i := slices.IndexFunc(c, func(t token) bool { return t.is(regression) })
	if i < 0 || !slices.ContainsFunc(c[max(0, i-2*regressionReach):min(len(c), i+regressionReach)], func(t token) bool { return t.is(fixing | reverting) }) ||
		slices.ContainsFunc(c[max(0, i-3):i], func(t token) bool { return t.says("prevent", "avoid", "for", "potential") }) {
		return nil
	}
	for _, words := range []clause{r.tokens, r.brackets} {
		for j := range words {
			if t := &words[j]; t.is(number) && words.datesRegression(j, t.at < c[i].at, t.at >= c.at(max(0, i-regressionReach)).at && (i+regressionReach >= len(c) || t.at <= c[i+regressionReach].at)) {
				since, _ := version.Parse(strings.TrimSuffix(strings.TrimSuffix(t.text, "+"), ".x"))
				return &changelog.Regression{Since: since}
			}
		}
	}
	return &changelog.Regression{}
}

// datesRegression reports whether the version at i is the one that brought a
// regression in, and not that of a peer or of another project: "on Go 1.26".
func (c clause) datesRegression(i int, before, near bool) bool {
	lead := i - 1
	for c.at(lead).is(article|program|capital) && !c.at(lead).is(fixing) || c.at(lead).says("default", "version", "possible") {
		lead--
	}
	switch word := c.at(lead); {
	case c.at(lead-1).says("introduced") && word.is(preposition):
		return true
	case before:
		return near && (word.is(fixing|reverting) || word.says("to"))
	default:
		return near && word.says("in", "since", "from")
	}
}
