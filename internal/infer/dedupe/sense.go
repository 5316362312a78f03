package dedupe

import (
	"bytes"
	"slices"
	"strings"

	"changesite/internal/text/english"
)

// sense holds the words of a text that can reverse its meaning while most other words stay the same.
type sense struct {
	sides   []side // in the order that the text first names them
	reverts int    // 2 for the revert of a revert
	denials []denial
	moves   [][2]word // the words around "to", as in "from 5 to 10"
	undoes  [][2]word // "unmount" with "mount"
}

// side is one half of a pair in [english.Opposites]: n for the nth pair's One, and -n for its Other. 0 is none.
type side int

// denial is a word such as "not" or "remove", with the few words that it applies to.
type denial struct {
	side  side // 0 for a plain negation
	words []word
}

// cue is what a word adds to the sense of a text.
type cue struct {
	side                   side
	denies, reverts, moves bool
	ends                   bool   // it cancels a denial just before it, as in "deleted or scheduled"
	needs                  string // how the text before it must end, as for the "t" of "don't"
}

// cueOf is keyed by stem.
var cueOf = func() map[string]cue {
	all := map[string]cue{
		"t": {denies: true, needs: "n "}, "back": {reverts: true, needs: "roll "},
		"longer": {denies: true, needs: "no "}, "or": {ends: true},
	}
	set := func(words []string, c cue) {
		for _, w := range words {
			all[english.Stem(w)] = c
		}
	}
	for i, pair := range english.Opposites {
		set(strings.Fields(pair.One), cue{side: side(i + 1)})
		set(strings.Fields(pair.Other), cue{side: -side(i + 1), denies: pair.Denies})
	}
	set(english.WordsWith(english.Negation), cue{denies: true})
	set(english.WordsWith(english.Reverting|english.RollingBack), cue{reverts: true})
	set(english.WordsWith(english.Direction), cue{moves: true})
	return all
}()

// after returns the cue if it counts after the given text, and otherwise none.
func (c cue) after(text []byte) cue {
	if c.needs != "" && !bytes.HasSuffix(text, []byte(c.needs)) {
		return cue{}
	}
	return c
}

// cueAt is a cue with its place among the words that are not filler.
type cueAt struct {
	cue
	at     int
	isWord bool // it is one of those words itself
}

// denialReach is how many words a denial applies to, as in "no longer silently retries".
const denialReach = 3

// maxCues bounds the work for a very long note.
const maxCues = 64

// senseOf takes a text's words and cues in their order.
func senseOf(words []word, cues []cueAt) sense {
	var s sense
	for i, c := range cues[:min(len(cues), maxCues)] {
		next := c.at
		if c.isWord {
			next++
		}
		if c.side != 0 && !s.names(c.side) {
			s.sides = append(s.sides, c.side)
		}
		if cancelled := c.denies && i+1 < len(cues) && cues[i+1].ends && cues[i+1].at == next; !cancelled {
			s.add(c.cue, words[:c.at], words[next:])
		}
	}
	return s
}

// add records a cue that stands between two runs of words.
func (s *sense) add(c cue, before, after []word) {
	switch {
	case c.reverts && (s.reverts == 0 || len(before) == s.reverts):
		s.reverts++
	case c.denies && len(after) == 0: // "X is removed"
		s.denials = append(s.denials, denial{c.side, slices.Clone(before[max(0, len(before)-denialReach):])})
	case c.denies:
		s.denials = append(s.denials, denial{c.side, slices.Clone(after[:min(len(after), denialReach)])})
	case c.moves && len(before) > 0 && len(after) > 0:
		s.moves = append(s.moves, [2]word{before[len(before)-1], after[0]})
	}
}

func (s *sense) names(x side) bool { return slices.Contains(s.sides, x) }

// takesOtherSide reports whether, of some pair of opposites, each text names only
// the side that the other lacks, or both name both sides in the reverse order.
func (s *sense) takesOtherSide(other *sense) bool {
	for i, x := range s.sides {
		same, opposite, ownOpposite := slices.Index(other.sides, x), slices.Index(other.sides, -x), slices.Index(s.sides, -x)
		if opposite >= 0 && (ownOpposite < 0 && same < 0 || ownOpposite > i && same > opposite) {
			return true
		}
	}
	return false
}

// prefixedOpposites maps a word such as "unmount" to "mount", where there are both.
func (v *vocabulary) prefixedOpposites() map[word]word {
	undone := map[word]word{}
	for text, n := range v.numbers {
		for _, prefix := range [...]string{"un", "non-", "non", "dis", "de", "in", "im"} {
			if rest, ok := strings.CutPrefix(text, prefix); ok && len(rest) >= 3 {
				if plain, ok := v.numbers[rest]; ok {
					undone[n] = plain
				}
			}
		}
	}
	return undone
}

// opposes reports whether one wording says the opposite of the other, or takes it back.
func (w *wording) opposes(other *wording) bool {
	return w != other && (w.takesOtherSide(&other.sense) || w.reverts != other.reverts || w.reverses(other) || other.reverses(w))
}

// reverses reports whether w denies what other says, swaps its "from" and "to", or adds a prefix such as "un".
func (w *wording) reverses(other *wording) bool {
	return slices.ContainsFunc(w.denials, other.affirms) ||
		slices.ContainsFunc(w.moves, func(move [2]word) bool {
			return slices.Contains(other.moves, [2]word{move[1], move[0]}) && !slices.Contains(other.moves, move)
		}) ||
		slices.ContainsFunc(w.undoes, func(pair [2]word) bool { return !other.has(pair[0]) && other.has(pair[1]) && !w.has(pair[1]) })
}

// affirms reports whether w has what another wording denies, without denying it too.
func (w *wording) affirms(d denial) bool {
	if w.names(d.side) {
		return false // "X is removed" agrees with "Remove X"
	}
	denied := func(n word) bool { return slices.Contains(d.words, n) }
	shared := 0
	for _, n := range d.words {
		if w.has(n) {
			shared++
		}
	}
	// With less in common, the denial is in a clause that w does not have at all.
	return shared > 0 && (w.has(d.words[0]) || 2*shared > len(d.words)) &&
		!slices.ContainsFunc(w.denials, func(own denial) bool { return slices.ContainsFunc(own.words, denied) })
}
