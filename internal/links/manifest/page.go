package manifest

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
)

// Page is the anchors of one release page.
type Page struct {
	Notes []Note `json:"notes,omitempty"`
	// Digests has a digest for each of Notes, end to end. Early manifests have none.
	Digests  string   `json:"digests,omitempty"`
	Headings []string `json:"headings,omitempty"`
	// Gone maps each anchor whose note left the page to the note's new URL, or to "".
	Gone map[string]string `json:"gone,omitempty"`
	// Dropped has the digest of the note that an anchor has lost, in case it returns.
	// Such an anchor is in Gone with no URL, or is a PR's anchor in Guessed.
	Dropped map[string]string `json:"dropped,omitempty"`
	// Guessed has the anchors, of Notes or in Gone, that lead to a note only
	// because it is the likeliest.
	Guessed []string `json:"guessed,omitempty"`

	// Clashes is set if the release's new page gives one of these anchors to
	// another note, so that a redirect would mislead.
	Clashes bool `json:"-"`

	earlyGuesses []string // stands in for Guessed in an early manifest
}

// Note is the anchors of one note: first its own, then any it inherited. In
// the file it is one string, "anchor,anchor sketch", to keep diffs short.
type Note struct {
	Anchors []string
	Sketch  Sketch // earlier versions left it out for most notes with a PR
}

// MarshalText implements [encoding.TextMarshaler].
func (n Note) MarshalText() ([]byte, error) {
	return []byte(strings.TrimSpace(strings.Join(n.Anchors, ",") + " " + string(n.Sketch))), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (n *Note) UnmarshalText(text []byte) error {
	anchors, sketch, _ := strings.Cut(string(text), " ")
	n.Anchors, n.Sketch = strings.Split(anchors, ","), Sketch(sketch)
	return nil
}

// noDigest fills the place of a missing digest, when an early manifest is joined with a later one.
var noDigest = strings.Repeat("-", digestDigits)

// digestOf returns the digest of the note at index i, or "".
func (p *Page) digestOf(i int) string {
	if p.Digests == "" {
		return ""
	}
	return strings.TrimPrefix(p.Digests[i*digestDigits:][:digestDigits], noDigest)
}

// HasAnchor reports whether the page, which may be nil, has an anchor of a note, present or gone.
func (p *Page) HasAnchor(anchor string) bool {
	if p == nil {
		return false
	}
	_, isGone := p.Gone[anchor]
	return isGone || slices.ContainsFunc(p.Notes, func(note Note) bool { return slices.Contains(note.Anchors, anchor) })
}

// IsGuessed reports whether an anchor leads to its note only by a guess.
func (p *Page) IsGuessed(anchor string) bool {
	_, found := slices.BinarySearch(p.Guessed, anchor)
	_, foundEarly := slices.BinarySearch(p.earlyGuesses, anchor)
	return found || foundEarly
}

func (p *Page) check() error {
	if p == nil || slices.ContainsFunc(p.Notes, func(note Note) bool { return len(note.Anchors) == 0 }) {
		return errors.New("has no anchors")
	}
	if p.Digests != "" && len(p.Digests) != len(p.Notes)*digestDigits {
		return errors.New("has not one digest for each note")
	}
	return nil
}

// markEarlyGuesses migrates a page from before guesses were recorded. An anchor
// made from a text then reached a note with another text only by a guess.
func (p *Page) markEarlyGuesses() {
	for _, note := range p.Notes {
		for _, anchor := range note.Anchors[1:] {
			if isTextAnchor(anchor) {
				p.earlyGuesses = append(p.earlyGuesses, anchor)
			}
		}
	}
	for anchor, url := range p.Gone {
		if _, now, _ := strings.Cut(url, "#"); url != "" && now != anchor {
			p.earlyGuesses = append(p.earlyGuesses, anchor)
		}
	}
	slices.Sort(p.earlyGuesses)
}

func (p *Page) join(other *Page) {
	known := map[string]bool{}
	var digests strings.Builder
	for i, note := range p.Notes {
		digests.WriteString(cmp.Or(p.digestOf(i), noDigest))
		for _, anchor := range note.Anchors {
			known[anchor] = true
		}
	}
	for i, note := range other.Notes {
		if slices.ContainsFunc(note.Anchors, func(anchor string) bool { return !known[anchor] }) {
			p.Notes = append(p.Notes, note)
			digests.WriteString(cmp.Or(other.digestOf(i), noDigest))
		}
	}
	p.Digests = digests.String()
	p.Headings = append(p.Headings, other.Headings...)
	p.Gone, p.Dropped = joinMaps(p.Gone, other.Gone), joinMaps(p.Dropped, other.Dropped)
	p.Guessed, p.earlyGuesses = joinSorted(p.Guessed, other.Guessed), joinSorted(p.earlyGuesses, other.earlyGuesses)
}

// joinMaps returns the entries of both. Where they differ, mine win.
func joinMaps(mine, theirs map[string]string) map[string]string {
	both := map[string]string{}
	maps.Copy(both, theirs)
	maps.Copy(both, mine)
	return both
}

func joinSorted(mine, theirs []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(mine, theirs))))
}
