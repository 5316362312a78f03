package assemble

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"changesite/internal/changelog"
	"changesite/internal/collect"
)

// longForms has the usual abbreviations of components' names, in the singular.
var longForms = map[string]string{
	"config": "configuration", "dep": "dependency", "doc": "documentation", "env": "environment", "install": "installation",
	"perf": "performance", "repo": "repository", "util": "utility",
}

// ownWords look like a form of a shorter word, but name something else.
var ownWords = strings.Fields("binding building bytes heading linking listing news packaging setting stats streaming strings " +
	"testing timing typing windows")

// sameAsThing has the activities that name the same part of a project as their things do: "Templating" and "Templates".
var sameAsThing = strings.Fields("caching filtering formatting indexing labeling labelling scraping sharding styling templating theming")

// joinForms makes one SIG of names that are forms of one word, such as "asset" and "assets", "scrape" and "scraping", or
// "config" and "configuration". It returns the key that each joined key now goes by: that of the commonest form.
//
// A false join files changes under the wrong part of a project, so only plain words are joined.
func (n *sigNames) joinForms(product *changelog.Product) map[string]string {
	words := n.plainWords(product)
	families := map[string][]string{}
	for _, key := range slices.Sorted(maps.Keys(words)) {
		base := baseForm(key, words)
		families[base] = append(families[base], key)
	}
	joined := map[string]string{}
	for _, family := range families {
		if len(family) == 1 || n.namedTogether(product, family) {
			continue
		}
		head := slices.MaxFunc(family, func(a, b string) int { return n.uses[a] - n.uses[b] })
		for _, key := range family {
			if key != head {
				joined[key] = head
			}
		}
	}
	return joined
}

// plainWords returns the keys of the names that are spelled as words are. In code, useQuery and useQueries are two things,
// and so are `key` and `keys`. A name that the config has under sig_aliases stays as it says.
func (n *sigNames) plainWords(product *changelog.Product) map[string]bool {
	words := map[string]bool{}
	for key, spellings := range n.spellings {
		if isPlainName(collect.Commonest(spellings)) {
			words[key] = true
		}
	}
	for from, to := range n.aliases {
		delete(words, from)
		delete(words, sigKey(to))
	}
	for note := range product.Notes() {
		if len(note.SIGs) > 0 && strings.HasPrefix(note.Text, "`"+note.SIGs[0]+"`") {
			delete(words, n.keys(note.SIGs[0]))
		}
	}
	return words
}

// isPlainName accepts "plugins", "Data Sources" and "APIs", but not "HTTPS", "useQueries" or "data/pods".
func isPlainName(name string) bool {
	previous := ' '
	for _, r := range name {
		if r != ' ' && !unicode.IsLetter(r) || unicode.IsUpper(r) && unicode.IsLower(previous) {
			return false
		}
		previous = r
	}
	return !strings.HasSuffix(name, "S")
}

// namedTogether reports whether one note names two of the keys, which shows that they differ.
func (n *sigNames) namedTogether(product *changelog.Product, keys []string) bool {
	for note := range product.Notes() {
		first := ""
		for _, name := range note.SIGs {
			if key := n.keys(name); slices.Contains(keys, key) {
				if first != "" && first != key {
					return true
				}
				first = key
			}
		}
	}
	return false
}

// baseForm returns what all forms of a word have in common. words are the project's names.
func baseForm(word string, words map[string]bool) string {
	word = singular(word)
	if stem, ok := strings.CutSuffix(word, "ing"); ok && len(stem) >= 3 && !slices.Contains(ownWords, word) {
		for _, verb := range []string{stem + "e", stem, undoubled(stem)} {
			// With a plural it is mostly a thing rather than an activity: "Logs" shows logs, and "Logging" writes them.
			if isThing := words[verb+"s"]; isThing && slices.Contains(sameAsThing, word) || !isThing && words[verb] {
				return baseForm(verb, nil)
			}
		}
	}
	if long, ok := longForms[word]; ok {
		return long
	}
	return word
}

func singular(word string) string {
	stem, ok := strings.CutSuffix(word, "s")
	isInitials := len(stem) < 3 || !strings.ContainsAny(stem, "aeiouy") // https is not several of http
	switch {
	case !ok || isInitials || strings.HasSuffix(stem, "s") || slices.Contains(ownWords, word):
		return word
	case strings.HasSuffix(stem, "ie"):
		return strings.TrimSuffix(stem, "ie") + "y"
	}
	return stem
}

// undoubled returns "log" for the "logg" of "logging".
func undoubled(stem string) string {
	if last := len(stem) - 1; stem[last] == stem[last-1] {
		return stem[:last]
	}
	return stem
}
