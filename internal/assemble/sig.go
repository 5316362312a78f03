package assemble

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/text/english"
)

// assignSIGs turns each note's SIGs into slugs, and adds those of the headings
// above it. In a project that names no SIG, scopes take their place.
func assignSIGs(product *changelog.Product, aliases map[string]string) {
	addHeadingSIGs(product)
	if !product.HasSIGs {
		addScopes(product)
	}
	names := countSIGNames(product, aliases)
	product.SIGNames = map[string]string{}
	slugs := map[string]string{}
	for key, spellings := range names.spellings {
		name := collect.Commonest(spellings)
		if product.HasSIGs && name == strings.ToLower(name) {
			name = titleFromSlug(name)
		}
		slugs[key] = changelog.Slug(name)
		product.SIGNames[slugs[key]] = name
	}
	product.SIGForms = map[string]string{}
	for key, head := range names.joinForms(product) {
		delete(product.SIGNames, slugs[key])
		product.SIGForms[slugs[key]], slugs[key] = slugs[head], slugs[head]
	}
	delete(product.SIGNames, "")
	names.addSpellings(product, slugs)
	// "### Storage" names a SIG if some note elsewhere says "SIG Storage".
	slugsAbove := collect.Memo(func(s *changelog.Section) (found []string) {
		for ; s.Parent != nil && product.HasSIGs; s = s.Parent {
			if key := names.keys(s.Name()); slugs[key] != "" && key != changelog.KindSecurity && key != "docs" { // these name kinds
				found = append(found, slugs[key])
			}
		}
		return found
	})
	for note := range product.Notes() {
		spelled := note.SIGs
		note.SIGs = nil
		for _, name := range spelled {
			if slug := slugs[names.keys(name)]; slug != "" {
				note.SIGs = collect.AppendNew(note.SIGs, slug)
			}
		}
		note.SIGs = collect.AppendNew(note.SIGs, slugsAbove(note.Section)...)
	}
}

// addHeadingSIGs gives each note the SIG of a heading such as "SIG Storage" above it.
func addHeadingSIGs(product *changelog.Product) {
	headings := collect.Memo(sigHeadingAbove)
	for note := range product.Notes() {
		if name := headings(note.Section); name != "" {
			note.SIGs = append(note.SIGs, name)
		}
		product.HasSIGs = product.HasSIGs || len(note.SIGs) > 0
	}
}

func countSIGNames(product *changelog.Product, aliases map[string]string) *sigNames {
	names := &sigNames{aliases: map[string]string{}, spellings: map[string]map[string]int{}, uses: map[string]int{}}
	names.keys = collect.Memo(names.key)
	for from, to := range aliases {
		names.aliases[sigKey(from)] = to
	}
	for note := range product.Notes() {
		for _, name := range note.SIGs {
			names.count(name)
		}
	}
	return names
}

// sigNames makes one SIG of "API Machinery", "API-machinery" and "apimachinery".
type sigNames struct {
	aliases   map[string]string         // by key
	spellings map[string]map[string]int // by key
	uses      map[string]int            // by key
	keys      func(string) string       // of key
}

func sigKey(name string) string {
	name, _ = changelog.CutSIGPrefix(name)
	return strings.Join(english.Words(name), "")
}

func (n *sigNames) key(name string) string {
	key := sigKey(name)
	if alias := n.aliases[key]; alias != "" {
		return sigKey(alias)
	}
	return key
}

// capitalWeight is what a spelling with a capital counts for, so that krel's slugs name a SIG only if nothing else does.
const capitalWeight = 1000

// count records one use of a spelling.
func (n *sigNames) count(name string) {
	key := n.keys(name)
	if n.spellings[key] == nil {
		n.spellings[key] = map[string]int{}
	}
	n.uses[key]++
	weight := 1
	if len(n.aliases) > 0 && n.aliases[sigKey(name)] != "" {
		name, _ = changelog.CutSIGPrefix(n.aliases[sigKey(name)])
	}
	if strings.ContainsFunc(name, func(r rune) bool { return r != unicode.ToLower(r) }) {
		weight = capitalWeight
	}
	n.spellings[key][name] += weight
}

// addSpellings keeps "opampbridge" working in URLs once "opamp-bridge" is the commoner spelling. slugs is by key.
func (n *sigNames) addSpellings(product *changelog.Product, slugs map[string]string) {
	for key, spellings := range n.spellings {
		for spelling := range spellings {
			if slug := changelog.SIGSlug(spelling); slug != "" && slugs[key] != "" && product.SIGNames[slug] == "" {
				product.SIGForms[slug] = slugs[key]
			}
		}
	}
}

// titleFromSlug takes short words for initials: "API Machinery".
func titleFromSlug(slug string) string {
	parts := english.Words(slug)
	for i, word := range parts {
		_, size := utf8.DecodeRuneInString(word)
		parts[i] = strings.ToUpper(word[:size]) + word[size:]
		if len(word) <= 3 {
			parts[i] = strings.ToUpper(word)
		}
	}
	return strings.Join(parts, " ")
}

func sigHeadingAbove(s *changelog.Section) string {
	for ; s.Parent != nil; s = s.Parent {
		if name, ok := changelog.CutSIGPrefix(s.Name()); ok {
			name, _, _ = strings.Cut(name, " (")
			if len(english.Words(name)) <= 3 {
				return english.TrimToWords(name)
			}
		}
	}
	return ""
}
