package assemble

import (
	"index/suffixarray"
	"slices"
	"strings"
	"sync"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/config"
	"changesite/internal/format/phrase"
	"changesite/internal/text/markdown"
)

// selector finds the notes that a correction applies to. It uses indexes, since a
// config may have thousands of corrections.
type selector struct {
	notes      []*changelog.Note // of all products
	productOf  map[*changelog.Release]*changelog.Product
	byPR       map[int][]int // indexes into notes
	containing func() func(words string) []int
	wordsOf    func(*markdown.Text) string
	hidden     map[*changelog.Note]bool
	reworded   []int // notes whose text a correction replaced; the word index has their old text
}

func newSelector(products []*changelog.Product) *selector {
	s := &selector{productOf: map[*changelog.Release]*changelog.Product{}, byPR: map[int][]int{}, hidden: map[*changelog.Note]bool{}}
	s.containing = sync.OnceValue(s.indexWords)
	s.wordsOf = collect.Memo(func(text *markdown.Text) string { return phrase.Of(text.Plain) })
	for _, product := range products {
		for note := range product.Notes() {
			for _, pr := range note.PRs {
				s.byPR[pr.Number] = append(s.byPR[pr.Number], len(s.notes))
			}
			s.notes, s.productOf[note.Release] = append(s.notes, note), product
		}
	}
	return s
}

// indexWords returns a look-up of the notes that have some words.
func (s *selector) indexWords() func(words string) []int {
	var all []byte
	ends := make([]int, len(s.notes))
	for i, note := range s.notes {
		all = append(append(all, s.wordsOf(note.Body)...), '\n')
		ends[i] = len(all) - 1
	}
	index := suffixarray.New(all)
	return func(words string) []int {
		places := index.Lookup([]byte(words), -1)
		for i, offset := range places {
			places[i], _ = slices.BinarySearch(ends, offset)
		}
		return places
	}
}

// find returns the indexes of the notes that c selects. If no changelog has its
// words, it tries the text that earlier corrections wrote.
func (s *selector) find(c config.Correction) []int {
	wanted := phrase.Of(c.Match)
	only, _ := version.Parse(c.Release)
	among := func(places []int) []int {
		return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(places))), func(i int) bool {
			note := s.notes[i]
			return s.hidden[note] || c.Release != "" && version.Compare(only, note.Release.Version) != 0 ||
				wanted != "" && !strings.Contains(s.wordsOf(note.Body), wanted)
		})
	}
	switch {
	case c.Match != "" && wanted == "":
		return nil
	case c.PR != 0:
		return among(s.byPR[c.PR])
	}
	if found := among(s.containing()(wanted)); len(found) > 0 {
		return found
	}
	return among(s.reworded)
}
