package search

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"changesite/internal/changelog/version"
)

// pageLink is a [Page] or a [Subject] as a result shows it.
type pageLink struct {
	URL     string `json:"url"`
	Title   string `json:"title"`
	Text    string `json:"text"`
	Product string `json:"product,omitempty"` // its title
	Slug    string `json:"slug,omitempty"`    // the product's
}

// addPages files each page under the key that a query for its name looks up.
func (d *dictionary) addPages(corpus Corpus) {
	add := func(key, url, title, text string) {
		link := pageLink{URL: url, Title: title, Text: text, Product: corpus.Title, Slug: corpus.Product}
		if key != "" && !slices.Contains(d.entry(key).pages, link) {
			d.entry(key).pages = append(d.entry(key).pages, link)
		}
	}
	for _, p := range corpus.Releases {
		add(pageKey(p.Name), p.URL, cmp.Or(corpus.Labels["release"][p.Name], p.Name), "Release notes")
	}
	for _, p := range corpus.CVEs {
		add(pageKey(p.Name), p.URL, p.Name, "Security advisory: what is affected, and where it is fixed")
	}
	for _, p := range corpus.Authors {
		handle := strings.TrimPrefix(p.Name, "@")
		add(authorKey(handle), p.URL, "@"+handle, "All changes by this author")
	}
	for _, s := range corpus.Subjects {
		for _, name := range s.Names {
			add(pageKey(name), s.URL, s.Title, s.About)
		}
	}
}

// pageKey is the same for the usual ways to write a name: "--dry-run", "`dry_run`" and "Dry run" are dryrun, and "v2.0-rc.1"
// is 2.0rc1. It starts as the name's term does, so the two nearly always share a shard. assets/js/search/pages.js has its twin.
func pageKey(name string) string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }
	isDigit := func(r rune) bool { return '0' <= r && r <= '9' }
	var key strings.Builder
	for word := range strings.FieldsFuncSeq(fold(strings.TrimLeftFunc(name, isGap)), isGap) {
		if last, _ := utf8.DecodeLastRuneInString(key.String()); isDigit(last) && isDigit(rune(word[0])) {
			key.WriteByte('.')
		}
		key.WriteString(word)
	}
	return key.String()
}

// synonyms is what it takes to understand a filter's value that is none of its options. Few searches download it.
type synonyms struct {
	Stages map[string]int    `json:"stages"` // the words that mark a pre-release; another suffix is a vendor's
	Latest map[string]string `json:"latest"` // by product
	SIGs   map[string]string `json:"sigs"`   // as in [Corpus.SIGForms]
}

func synonymsOf(corpora []Corpus) synonyms {
	s := synonyms{Stages: version.Stages(), Latest: map[string]string{}, SIGs: map[string]string{}}
	for _, corpus := range slices.Backward(corpora) {
		if corpus.Latest != "" {
			s.Latest[corpus.Product] = corpus.Latest
		}
		maps.Copy(s.SIGs, corpus.SIGForms)
	}
	return s
}

// sigsOf returns a function that gives a document's SIGs. Where one product's "scrape" includes
// its "scraping", and another has only "scraping", that option finds the changes of both.
func sigsOf(corpora []Corpus) func(sourced) []string {
	options := labelsOf(corpora, "sig")
	return func(d sourced) []string {
		slugs := slices.Clip(d.SIGs)
		for form, slug := range d.corpus.SIGForms {
			if options[form] != "" && slices.Contains(d.SIGs, slug) {
				slugs = append(slugs, form)
			}
		}
		return slugs
	}
}
