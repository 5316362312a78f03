package manifest

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"unicode"
)

// Sketch is a fingerprint of a note's words: the smallest of their 12-bit
// hashes, in hex. It finds the note again after an edit, without keeping text
// that its authors have withdrawn.
type Sketch string

const (
	sketchWords = 20
	hashDigits  = 3
	stemLength  = 5 // "fixed" and "fixes" differ, but "removed" and "removes" do not
)

// NewSketch returns the sketch of a plain text.
func NewSketch(text string) Sketch {
	var hashes []uint32
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		hashes = append(hashes, crc32.ChecksumIEEE([]byte(word[:min(len(word), stemLength)]))%(1<<(4*hashDigits)))
	}
	slices.Sort(hashes)
	hashes = slices.Compact(hashes)
	var sketch []byte
	for _, hash := range hashes[:min(len(hashes), sketchWords)] {
		sketch = fmt.Appendf(sketch, "%03x", hash)
	}
	return Sketch(sketch)
}

// likeness estimates the share of words that two texts have in common.
func (s Sketch) likeness(other Sketch) float64 {
	shared, total := 0, len(s)+len(other)
	for len(s) >= hashDigits && len(other) >= hashDigits {
		a, b := s[:hashDigits], other[:hashDigits]
		if a == b {
			shared += 2 * hashDigits
		}
		if a <= b {
			s = s[hashDigits:]
		}
		if a >= b {
			other = other[hashDigits:]
		}
	}
	return float64(shared) / float64(max(total, 1))
}
