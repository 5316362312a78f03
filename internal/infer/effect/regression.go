package effect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
)

// regressionReach is how many words may stand between "regression" and its verb or its version.
const regressionReach = 6

// regression returns the regression that the sentence says is fixed, or nil.
func (r *reader) regression() *changelog.Regression {
	c := clause(r.tokens)
	i := slices.IndexFunc(c, func(t token) bool { return t.is(regression) })
	if i < 0 || !c.fixesRegression(i) {
		return nil
	}
	isNear := func(t *token) bool {
		return t.at >= c[max(0, i-regressionReach)].at && (i+regressionReach >= len(c) || t.at <= c[i+regressionReach].at)
	}
	for _, words := range []clause{r.tokens, r.brackets} {
		for j := range words {
			if t := &words[j]; t.is(number) && words.datesRegression(j, t.at < c[i].at, isNear(t)) {
				since, _ := version.Parse(strings.TrimSuffix(strings.TrimSuffix(t.text, "+"), ".x"))
				return &changelog.Regression{Since: since}
			}
		}
	}
	return &changelog.Regression{}
}

// fixesRegression reports whether the regression at i is fixed, and not only avoided or tested for.
func (c clause) fixesRegression(i int) bool {
	around, before := c[max(0, i-2*regressionReach):min(len(c), i+regressionReach)], c[max(0, i-3):i]
	return slices.ContainsFunc(around, func(t token) bool { return t.is(fixing | reverting) }) &&
		!slices.ContainsFunc(before, func(t token) bool { return t.says("prevent", "avoid", "for", "potential") })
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
