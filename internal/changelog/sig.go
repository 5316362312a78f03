package changelog

import (
	"strings"
	"unicode/utf8"

	"changesite/internal/distinct"
)

// assignSIGs turns each note's SIGs into slugs, and adds those of the headings
// above it. In a project that names no SIG, scopes take their place.
func assignSIGs(product *Product, aliases map[string]string) {
	names := sigNames{aliases: map[string]string{}, spellings: map[string]map[string]int{}, keys: map[string]string{}}
	for from, to := range aliases {
		names.aliases[sigKey(from)] = to
	}
	for note := range product.Notes() {
		if name := sigHeadingAbove(note); name != "" {
			note.SIGs = append(note.SIGs, name)
		}
		product.HasSIGs = product.HasSIGs || len(note.SIGs) > 0
	}
	if !product.HasSIGs {
		addScopes(product)
	}
	for note := range product.Notes() {
		for i, name := range note.SIGs {
			note.SIGs[i] = names.count(name)
		}
	}
	product.SIGNames = map[string]string{}
	slugs := map[string]string{}
	for key, spellings := range names.spellings {
		name := commonest(spellings)
		if product.HasSIGs && name == strings.ToLower(name) {
			name = titleFromSlug(name)
		}
		slugs[key] = Slug(name)
		product.SIGNames[slugs[key]] = name
	}
	for note := range product.Notes() {
		keys := note.SIGs
		// "### Storage" names a SIG if some note elsewhere says "SIG Storage".
		for s := note.Section; s.Parent != nil && product.HasSIGs; s = s.Parent {
			if key := names.key(s.Name()); key != KindSecurity && key != "docs" { // these name kinds
				keys = append(keys, key)
			}
		}
		note.SIGs = nil
		for _, key := range keys {
			if slugs[key] != "" {
				note.SIGs = distinct.Append(note.SIGs, slugs[key])
			}
		}
	}
	delete(product.SIGNames, "")
}

// sigNames makes one SIG of "API Machinery", "API-machinery" and "apimachinery".
type sigNames struct {
	aliases   map[string]string         // by key
	spellings map[string]map[string]int // by key
	keys      map[string]string         // a cache of key
}

func sigKey(name string) string {
	name, _ = cutSIGPrefix(name)
	return strings.Join(words(name), "")
}

func (n *sigNames) key(name string) string {
	key, cached := n.keys[name]
	if !cached {
		key = sigKey(name)
		if alias := n.aliases[key]; alias != "" {
			key = sigKey(alias)
		}
		n.keys[name] = key
	}
	return key
}

// count notes one use of a spelling, and returns its key.
func (n *sigNames) count(name string) string {
	key := n.key(name)
	if n.spellings[key] == nil {
		n.spellings[key] = map[string]int{}
	}
	weight := 1
	if len(n.aliases) > 0 && n.aliases[sigKey(name)] != "" {
		name, _ = cutSIGPrefix(n.aliases[sigKey(name)])
	}
	if name != strings.ToLower(name) {
		weight = 1000 // krel's slugs name a SIG only if nothing else does
	}
	n.spellings[key][name] += weight
	return key
}

// titleFromSlug takes short words for initials: "API Machinery".
func titleFromSlug(slug string) string {
	parts := words(slug)
	for i, word := range parts {
		_, size := utf8.DecodeRuneInString(word)
		parts[i] = strings.ToUpper(word[:size]) + word[size:]
		if len(word) <= 3 {
			parts[i] = strings.ToUpper(word)
		}
	}
	return strings.Join(parts, " ")
}

func sigHeadingAbove(note *Note) string {
	for s := note.Section; s.Parent != nil; s = s.Parent {
		if name, ok := cutSIGPrefix(s.Name()); ok {
			name, _, _ = strings.Cut(name, " (")
			if len(words(name)) <= 3 {
				return strings.TrimFunc(name, isNotWordRune)
			}
		}
	}
	return ""
}
