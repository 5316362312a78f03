package search

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/collect"
)

const (
	// maxKeyLength keeps long URLs and digests out of the dictionary.
	maxKeyLength = 80
	// fieldGap keeps a phrase from running from one field into the next.
	fieldGap = 8
	// Marks follow a handle, a PR number, a short flag or a product rather than
	// lead it, so that it shares a shard with the same word in a text.
	authorMark  = "@"
	prMark      = "#"
	flagMark    = "-"
	productMark = "/"
	// authorClass is the length class of a note of some twenty words.
	authorClass = 5
)

// entry is all that the index knows under one key.
type entry struct {
	key      string
	postings postingList // if the key is a term
	stem     *entry      // if the key is a word as some text spells it
	pages    []pageLink  // that the key names

	positions []int // in the document that is being added
}

// occurrence is a term at a position.
type occurrence struct {
	term     *entry
	position int
}

// dictionary is the inverted index while it is being built.
type dictionary struct {
	entries     map[string]*entry
	totalLength int

	// Most compounds recur, so each is split and stemmed only once.
	analyzed map[string][]occurrence
	// scratch holds the fields of the document that is being added.
	scratch []occurrence
	tokens  []token // of the compound that is being analyzed
}

// newDictionary is sized for so many documents, each of which brings a few new keys.
func newDictionary(documents int) *dictionary {
	return &dictionary{entries: make(map[string]*entry, 4*documents), analyzed: make(map[string][]occurrence, 2*documents)}
}

func (d *dictionary) entry(key string) *entry {
	e := d.entries[key]
	if e == nil {
		e = &entry{key: key}
		d.entries[key] = e
	}
	return e
}

// addDocument must be called with rising ids.
func (d *dictionary) addDocument(id int, document *Document) {
	terms := make([]*entry, 0, 128)
	place := func(term *entry, position int) {
		if len(term.positions) == 0 {
			terms = append(terms, term)
		}
		term.positions = append(term.positions, position)
	}
	for _, pr := range document.PRs {
		place(d.entry(strconv.Itoa(pr)+prMark), 0)
	}
	// An author's changes all count as of one length, so they rank by age.
	for _, author := range document.Authors {
		if term := d.entry(authorKey(author)); term.postings.next <= id {
			term.postings.addPosting(id, authorClass, []int{0})
		}
	}

	start, length := 0, 0
	for _, field := range d.fields(document) {
		for _, o := range field {
			place(o.term, start+o.position)
		}
		start += width(field) + fieldGap
		length += width(field)
	}

	class := lengthClass(length)
	for _, term := range terms {
		slices.Sort(term.positions)
		term.postings.addPosting(id, class, slices.Compact(term.positions))
		term.positions = term.positions[:0]
	}
	d.totalLength += length
}

// addProduct lets a query find a document by the name of its product, which notes seldom spell out.
func (d *dictionary) addProduct(id int, slug string) {
	if slug != "" {
		d.entry(strings.ReplaceAll(fold(slug), "-", "")+productMark).postings.addPosting(id, authorClass, []int{0})
	}
}

// fields returns the terms of each text of a document, leaving out wordings
// that differ from an earlier one only in case, punctuation or endings.
func (d *dictionary) fields(document *Document) [][]occurrence {
	var fields [][]occurrence
	d.scratch = d.scratch[:0]
	ids := strings.Join(collect.Distinct(document.CVEs), " ")
	for _, text := range slices.Concat([]string{document.Title, document.Text}, document.Wordings, []string{ids}) {
		field := d.read(text)
		repeats := func(earlier []occurrence) bool { return slices.Equal(earlier, field) }
		if len(field) > 0 && !slices.ContainsFunc(fields, repeats) {
			fields = append(fields, field)
		}
	}
	return fields
}

// read returns the terms of text, with positions that start at 0.
func (d *dictionary) read(text string) []occurrence {
	first := len(d.scratch)
	for offset, compound := range compounds(text) {
		start := width(d.scratch[first:])
		if isShortFlag(text[:offset], compound) {
			d.scratch = append(d.scratch, occurrence{d.entry(fold(compound) + flagMark), start})
		}
		for _, o := range d.analyze(compound) {
			d.scratch = append(d.scratch, occurrence{o.term, start + o.position})
		}
	}
	return d.scratch[first:]
}

// isShortFlag reports whether a compound is the f of "-f", given the text before it.
func isShortFlag(before, compound string) bool {
	before, dashed := strings.CutSuffix(before, "-")
	return dashed && len(compound) <= 2 && !strings.HasSuffix(before, "-")
}

// width returns how many positions a run of terms takes.
func width(field []occurrence) int {
	if len(field) == 0 {
		return 0
	}
	return field[len(field)-1].position + 1
}

// analyze returns the terms of one compound. A term that stands for several
// parts is at all their positions, so a phrase can enter and leave it.
func (d *dictionary) analyze(compound string) []occurrence {
	found, known := d.analyzed[compound]
	if known {
		return found
	}
	d.tokens = appendTokens(d.tokens[:0], compound)
	for _, t := range d.tokens {
		if len(t.text) > maxKeyLength {
			continue
		}
		term := d.term(t)
		for position := t.start; position < t.end; position++ {
			found = append(found, occurrence{term, position})
		}
	}
	d.analyzed[compound] = found
	return found
}

// term returns the entry that holds a token's postings, and records the
// spelling of a word for completion and correction.
func (d *dictionary) term(t token) *entry {
	if t.compound {
		return d.entry(stem(t.text))
	}
	word := d.entry(t.text)
	if word.stem == nil {
		word.stem = d.entry(stem(t.text))
	}
	return word.stem
}

func authorKey(handle string) string { return fold(handle) + authorMark }

// sorted returns the entries in the order in which JavaScript compares keys.
func (d *dictionary) sorted() []*entry {
	entries := slices.AppendSeq(make([]*entry, 0, len(d.entries)), maps.Values(d.entries))
	slices.SortFunc(entries, func(a, b *entry) int { return compareUTF16(a.key, b.key) })
	return entries
}

// compareUTF16 differs from byte order in one way: U+E000 to U+FFFF, which
// start with 0xEE or 0xEF, come after the runes that need a surrogate pair.
func compareUTF16(a, b string) int {
	n := commonPrefix(a, b)
	if n == len(a) || n == len(b) {
		return cmp.Compare(len(a), len(b))
	}
	rank := func(lead byte) int {
		if lead == 0xEE || lead == 0xEF {
			return int(lead) + 0x100
		}
		return int(lead)
	}
	return cmp.Compare(rank(a[n]), rank(b[n]))
}

func commonPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
