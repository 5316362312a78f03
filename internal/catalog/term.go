package catalog

import (
	"slices"
	"strings"

	"changesite/internal/fields"
)

// minTermChanges is how many changes must name a term for it to have a story.
const minTermChanges = 3

// termKind is the shape of a word that may be a term.
type termKind int

const (
	noTerm     termKind = iota
	flagTerm            // --cloud-provider
	metricTerm          // apiserver_request_total
	camelTerm           // TopologyManager; a feature gate and a type look alike
)

// gateReach is how many words from a name "feature gate" may stand.
const gateReach = 4

// indexTerms finds the feature gates, flags and metrics that several changes name.
// Older notes have no backticks, so running text counts as well.
func (c *Catalog) indexTerms() {
	names, confirmed := map[string]string{}, map[string]bool{}
	var words []string
	all := c.topics(func(change *Change) []string {
		var slugs []string
		last := ""
		for _, member := range change.Members {
			if text := member.Body.Plain; text != last {
				words, last = slices.AppendSeq(words[:0], termSeparators.Fields(text)), text
				for i, word := range words {
					name, kind := readTerm(word)
					if kind == noTerm {
						continue
					}
					slug := termSlug(name)
					if !confirmed[slug] && isConfirmed(kind, words, i) {
						names[slug], confirmed[slug] = name, true
					}
					slugs = append(slugs, slug)
				}
			}
		}
		return slugs
	}, nil)
	for _, topic := range all {
		if confirmed[topic.Slug] && len(topic.Changes) >= minTermChanges {
			topic.Name = names[topic.Slug]
			c.Terms = append(c.Terms, topic)
		}
	}
}

// Term returns the term that a code span is, such as "--v=2", or nil.
func (c *Catalog) Term(code string) *Topic {
	if name, kind := readTerm(code); kind != noTerm {
		return c.Terms.Find(termSlug(name))
	}
	return nil
}

func termSlug(name string) string { return strings.ToLower(strings.TrimPrefix(name, "--")) }

var termSeparators = fields.NewSeparators(func(r rune) bool { return strings.ContainsRune(" \n,;()[]{}\"'", r) })

const maxTermLength = 100

// readTerm returns the name in a word, without backticks, punctuation and "=value".
func readTerm(word string) (string, termKind) {
	if len(word) < 4 || isPlainWord(word) {
		return "", noTerm
	}
	name, _, _ := strings.Cut(word, "=")
	name = strings.TrimRight(strings.TrimLeft(name, "`"), "`.:")
	if len(name) > maxTermLength || strings.HasSuffix(name, "-") || strings.HasSuffix(name, "_") {
		return "", noTerm
	}
	switch n := countCharacters(name); {
	case n.other > 0 || n.lower < 2:
	case strings.HasPrefix(name, "--") && name[2] != '-':
		return name, flagTerm
	case n.underscores > 0 && n.upper+n.hyphens == 0 && name[0] >= 'a':
		return name, metricTerm
	case n.upper >= 2 && n.lower >= 4 && n.underscores+n.hyphens == 0 && 'A' <= name[0] && name[0] <= 'Z':
		return name, camelTerm
	}
	return "", noTerm
}

// isPlainWord spares most words a closer look: every term has a second capital, a dash or an underscore.
func isPlainWord(word string) bool {
	return !strings.ContainsFunc(word[1:], func(r rune) bool { return r < 'a' })
}

type characters struct{ upper, lower, underscores, hyphens, other int }

// countCharacters leaves out digits.
func countCharacters(name string) (n characters) {
	for i := range len(name) {
		switch c := name[i]; {
		case 'a' <= c && c <= 'z':
			n.lower++
		case 'A' <= c && c <= 'Z':
			n.upper++
		case c == '_':
			n.underscores++
		case c == '-':
			n.hyphens++
		case c < '0' || c > '9':
			n.other++
		}
	}
	return n
}

// isConfirmed reports whether this use of words[i] shows that it is a name in
// the product's code, rather than a word such as "GitHub".
func isConfirmed(kind termKind, words []string, i int) bool {
	switch word := words[i]; {
	case kind == flagTerm, strings.HasPrefix(word, "`"):
		return true
	case kind == metricTerm:
		return strings.Count(word, "_") >= 2
	}
	near := strings.ToLower(strings.Join(words[max(0, i-gateReach/2):min(len(words), i+gateReach)], " "))
	return slices.ContainsFunc([]string{"feature gate", "feature-gate", "feature flag", "=true", "=false"}, func(sign string) bool {
		return strings.Contains(near, sign)
	})
}
