package dedupe

import (
	"bytes"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/text/english"
)

// word is a word's number in the vocabulary.
type word int32

// wording is a note's text, reduced to what tells changes apart.
type wording struct {
	// These three rule out most pairs. They come first so that they share a cache line.
	words     []word // sorted, without filler
	weight    int
	signature [4]uint64 // a bit for each word, shared by many

	key         string // equal for texts that differ only in case, markup and punctuation
	versions    []word
	identifiers []word
	sense
}

// vocabulary numbers the words of a product, and weighs each by how rare it is.
type vocabulary struct {
	spellings map[string]*spelling
	numbers   map[string]word
	uses      []int // in how many wordings
	weights   []int
	byText    map[string]*wording
	byKey     map[string]*wording
	byNote    []*wording // by its Index

	// Buffers for the text that is being read.
	key   []byte
	words []word
	cues  []cueAt
}

// spelling is one way to write a word, with what it means for comparing.
type spelling struct {
	lower               string
	word                word // -1 for filler
	version, identifier bool
	cue
}

// vocabularyOf reads a product's notes, from the oldest release on.
func vocabularyOf(product *changelog.Product) *vocabulary {
	notes := product.NoteCount // growing the maps would take a third of the time
	v := &vocabulary{
		spellings: make(map[string]*spelling, notes), numbers: make(map[string]word, notes/2),
		byText: make(map[string]*wording, notes/2), byKey: make(map[string]*wording, notes/2), byNote: make([]*wording, notes),
	}
	for _, release := range slices.Backward(product.Releases) {
		for _, note := range release.Notes {
			v.byNote[note.Index] = v.read(note)
		}
	}
	v.weigh()
	return v
}

// read returns the wording of a note. Identical texts share one.
func (v *vocabulary) read(note *changelog.Note) *wording {
	text := note.Body.Plain
	if w := v.byText[text]; w != nil {
		return w
	}
	w := &wording{}
	key, words, cues := v.key[:0], v.words[:0], v.cues[:0]
	series := note.Release.Version.Series()
	for field := range english.Fields(text) {
		s := v.spell(field)
		afterIn := bytes.HasSuffix(key, []byte(" in "))
		if t := s.after(key); t != (cue{}) {
			cues = append(cues, cueAt{t, len(words), s.word >= 0})
		}
		key = append(append(key, s.lower...), ' ')
		if s.word < 0 || s.version && namesBranch(s.lower, series, afterIn) {
			continue
		}
		words = append(words, s.word)
		if s.version {
			w.versions = append(w.versions, s.word)
		} else if s.identifier {
			w.identifiers = append(w.identifiers, s.word)
		}
	}
	v.key, v.words, v.cues = key, words, cues
	if same := v.byKey[string(key)]; same != nil {
		same.identifiers = collect.AppendNew(same.identifiers, w.identifiers...)
		w = same
	} else {
		w.key, w.sense = string(key), senseOf(words, cues)
		slices.Sort(words)
		w.words = slices.Clone(slices.Compact(words))
		for _, n := range w.words {
			v.uses[n]++
		}
		v.byKey[w.key] = w
	}
	v.byText[text] = w
	return w
}

// namesBranch reports whether a version only says which branch a backport is on,
// as in "1.24.x is now built with…" and "a regression in 1.24.0".
func namesBranch(version, series string, afterIn bool) bool {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(version, "v"), series)
	return ok && (rest == "" || rest == ".x" || afterIn && rest[0] == '.')
}

// synonyms are words that backports swap freely.
var synonyms = map[string]string{"golang": "go", "k8s": "kubernet"}

func (v *vocabulary) spell(field string) *spelling {
	s, known := v.spellings[field]
	if known {
		return s
	}
	s = &spelling{lower: strings.ToLower(field), word: -1}
	base := english.Stem(s.lower)
	if number := strings.TrimLeft(s.lower, "vgo"); strings.Contains(number, ".") && strings.ContainsAny(number[:1], "0123456789") {
		s.version, base = true, number
	}
	s.identifier, s.cue = isIdentifier(field), cueOf[base]
	if synonym := synonyms[base]; synonym != "" {
		base = synonym
	}
	if !fillerStems[base] {
		if _, numbered := v.numbers[base]; !numbered {
			v.numbers[base] = word(len(v.uses)) //nolint:gosec // files are far too small to overflow it
			v.uses = append(v.uses, 0)
		}
		s.word = v.numbers[base]
	}
	v.spellings[field] = s
	return s
}

var fillerStems = func() map[string]bool {
	stems := map[string]bool{}
	for _, w := range english.WordsWith(english.Filler) {
		stems[english.Stem(w)] = true
	}
	return stems
}()

// isIdentifier reports whether a word is code: camelCase, snake_case, a flag, a
// dotted name, or anything with a digit.
func isIdentifier(field string) bool {
	return strings.HasPrefix(field, "--") || strings.ContainsAny(field, "_.0123456789") && field != "e.g" && field != "i.e" ||
		strings.ContainsFunc(field[1:], unicode.IsUpper)
}

// weigh gives rare words more weight, once all notes are read. A weight
// moves in steps, so that editing one note seldom changes how others are merged.
func (v *vocabulary) weigh() {
	const typicalSize = 4096 // smaller projects are weighed as if they had this many wordings
	for _, uses := range v.uses {
		v.weights = append(v.weights, max(1, 11-bits.Len(uint(uses*typicalSize/max(len(v.byKey), typicalSize)))))
	}
	undone := v.prefixedOpposites()
	for _, w := range v.byKey {
		for _, n := range w.words {
			w.weight += v.weights[n]
			w.signature[n%256/64] |= 1 << (n % 64)
			if opposite, ok := undone[n]; ok {
				w.undoes = append(w.undoes, [2]word{n, opposite})
			}
		}
	}
}

func (w *wording) has(n word) bool {
	_, found := slices.BinarySearch(w.words, n)
	return found
}

func (w *wording) countShared(other *wording) int {
	shared := 0
	for _, n := range w.words {
		if other.has(n) {
			shared++
		}
	}
	return shared
}

func (w *wording) addsLittleTo(other *wording) bool { return len(w.words)-w.countShared(other) < 2 }

func (w *wording) sharesMostWords(other *wording) bool {
	shared := w.countShared(other)
	return w == other || 3*shared >= len(w.words)+len(other.words) && shared > 0 && !w.contradicts(other)
}

// contradicts reports whether the wordings are opposites, or each has a version, or
// each an identifier, that the other lacks. One that only adds detail does not.
func (w *wording) contradicts(other *wording) bool {
	if w.opposes(other) {
		return true
	}
	lacks := func(w *wording, words []word) bool {
		return slices.ContainsFunc(words, func(n word) bool { return !w.has(n) })
	}
	// Both may list both versions, but the first is what a note is about.
	if len(w.versions) > 0 && len(other.versions) > 0 {
		if ours, theirs := w.versions[0], other.versions[0]; ours != theirs && w.has(theirs) && other.has(ours) {
			return true
		}
	}
	return lacks(w, other.versions) && lacks(other, w.versions) || lacks(w, other.identifiers) && lacks(other, w.identifiers)
}

var placeholders = []string{
	"n a ", "no changes ", "no change ", "no release note ", "not applicable ", "no significant changes ", "version bump only ",
}

// isPlaceholder reports whether the text says too little to identify a change.
func (w *wording) isPlaceholder() bool {
	return len(w.words) < 2 || slices.Contains(placeholders, w.key)
}
