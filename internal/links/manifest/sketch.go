package manifest

import (
	"hash/crc32"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// digestDigits is the length of a digest.
const digestDigits = 8

// digest is a fingerprint of a note's exact text.
func digest(text []byte) string {
	return string(appendHex(make([]byte, 0, digestDigits), crc32.ChecksumIEEE(text), digestDigits))
}

// Sketch is a fingerprint of a note's words: the smallest of their 12-bit
// hashes, in hex. It finds the note again after an edit, without keeping text
// that its authors have withdrawn.
type Sketch string

const (
	sketchWords = 20
	hashDigits  = 3
	stemLength  = 5
)

// NewSketch returns the sketch of a plain text.
func NewSketch(text string) Sketch {
	hashes, word := make([]uint32, 0, 64), make([]byte, 0, 4*stemLength)
	for stem := range stems(text) {
		word = append(word[:0], stem...)
		hashes = append(hashes, hashOf(word))
	}
	slices.Sort(hashes)
	hashes = slices.Compact(hashes)
	sketch := make([]byte, 0, sketchWords*hashDigits)
	for _, hash := range hashes[:min(len(hashes), sketchWords)] {
		sketch = appendHex(sketch, hash, hashDigits)
	}
	return Sketch(sketch)
}

func hashOf(stem []byte) uint32 { return crc32.ChecksumIEEE(stem) % (1 << (4 * hashDigits)) }

func appendHex(text []byte, n uint32, digits int) []byte {
	for i := digits - 1; i >= 0; i-- {
		text = append(text, "0123456789abcdef"[n>>(4*i)&0xf])
	}
	return text
}

// stems yields the start of each word. In scripts that have no spaces, each
// character counts as a word.
func stems(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		lower, start := strings.ToLower(text)+" ", 0
		for i, r := range lower {
			if 'a' <= r && r <= 'z' || !isSeparator(r) && !isUnspaced(r) {
				continue
			}
			if start < i && !yield(stem(lower[start:i])) {
				return
			}
			if start = i + utf8.RuneLen(r); !isSeparator(r) && !yield(lower[i:start]) {
				return
			}
		}
	}
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// stem is the same for "removed" and "removes", and for "add" and "added".
func stem(word string) string {
	for _, ending := range []string{"ed", "es", "s"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= 3 && len(rest) < stemLength {
			return rest
		}
	}
	letters := 0
	for i := range word {
		if letters++; letters > stemLength {
			return word[:i]
		}
	}
	return word
}

// hashes returns the sketch's parts, in order.
func (s Sketch) hashes() []string {
	var hashes []string
	for ; len(s) >= hashDigits; s = s[hashDigits:] {
		hashes = append(hashes, string(s[:hashDigits]))
	}
	return hashes
}

// likeness estimates, from 0 to 1, how much of each text's words the other has.
func (s Sketch) likeness(other Sketch) float64 {
	shared, a, b := 0, 0, 0 // in digits
	for a+hashDigits <= len(s) && b+hashDigits <= len(other) {
		mine, theirs := s[a:a+hashDigits], other[b:b+hashDigits]
		if mine == theirs {
			shared += hashDigits
		}
		if mine <= theirs {
			a += hashDigits
		}
		if mine >= theirs {
			b += hashDigits
		}
	}
	if shared == 0 {
		return 0
	}
	// A full sketch says nothing of the hashes past its last.
	if !other.isFull() {
		a = len(s)
	}
	if !s.isFull() {
		b = len(other)
	}
	return (float64(shared)/float64(a) + float64(shared)/float64(b)) / 2
}

// lacksNumberOf reports whether text has a word with a digit that the sketch does not have.
func (s Sketch) lacksNumberOf(text string) bool {
	hashes := s.hashes()
	for stem := range stems(text) {
		i, found := slices.BinarySearch(hashes, string(appendHex(nil, hashOf([]byte(stem)), hashDigits)))
		if !found && (i < len(hashes) || !s.isFull()) && strings.ContainsFunc(stem, unicode.IsDigit) {
			return true
		}
	}
	return false
}

func (s Sketch) isFull() bool { return len(s) >= sketchWords*hashDigits }
