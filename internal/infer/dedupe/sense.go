package dedupe

import (
	"bytes"
	"slices"
	"strings"
)

// sense is what turns a text's meaning round while it leaves most words alone.
type sense struct {
	// first and all have two bits for each of the opposites: for the side that the
	// text names first, and for every side that it names.
	first, all uint64
	reverts    int // 2 for the revert of a revert
	denials    []denial
	moves      [][2]word // the words around "to", as in "from 5 to 10"
	undoes     [][2]word // "unmount" with "mount"
}

// denial is a word such as "not" or "remove", with the few that it bears on.
type denial struct {
	side  uint64 // 0 for a plain negation
	words []word
}

// opposites has two sides on each line. The second also denies what follows it,
// if it starts with "!": "Remove support for X" is the opposite of "Support X".
var opposites = []string{
	"add adding introduce restore readd re-add reintroduce keep | ! remove drop dropped delete",
	"enable activate re-enable reenable | ! disable deactivate off",
	"allow permit accept grant | ! disallow forbid forbidden deny denied denies reject refuse block prohibit",
	"promote graduate stabilize | ! deprecate demote",
	"increase raise higher larger bigger more extend grow | decrease reduce lower smaller less fewer shorten shrink",
	"start resume begin | ! stop stopped pause",
	"true | false", "include | exclude", "show shown visible | hide hidden", "before | after", "first | last",
	"max maximum | min minimum", "faster | slower", "newer newest | older oldest", "above | below",
	"mandatory required | optional", "public | private", "ascending | descending",
	"succeed success | fail failure", "open | close", "read | write", "inbound ingress | outbound egress",
	"attach | detach", "encode encrypt | decode decrypt", "import | export", "upload | download",
	"sync synchronous synchronously | async asynchronous asynchronously", "explicit explicitly | implicit implicitly",
	"opt-in | opt-out", "respect honor honour | ignore", "uppercase | lowercase",
}

// turn is what a word does to the sense of a text.
type turn struct {
	side                   uint64
	denies, reverts, moves bool
	ends                   bool   // a denial just before it, as in "deleted or scheduled"
	needs                  string // how the text before it must end, as for the "t" of "don't"
}

// turnOf is keyed by stem.
var turnOf = func() map[string]turn {
	all := map[string]turn{
		"t": {denies: true, needs: "n "}, "back": {reverts: true, needs: "roll "},
		"longer": {denies: true, needs: "no "}, "or": {ends: true},
	}
	set := func(words string, t turn) {
		for w := range strings.FieldsSeq(words) {
			all[stem(w)] = t
		}
	}
	for i, line := range opposites {
		one, other, _ := strings.Cut(line, " | ")
		other, denies := strings.CutPrefix(other, "! ")
		set(one, turn{side: 1 << (2 * i)})
		set(other, turn{side: 2 << (2 * i), denies: denies})
	}
	set("not no never cannot without dont doesnt", turn{denies: true})
	set("revert undo undoes undid undone rollback rolled downgrade backout", turn{reverts: true})
	set("to into with than over instead", turn{moves: true})
	return all
}()

func (t turn) after(text []byte) turn {
	if t.needs != "" && !bytes.HasSuffix(text, []byte(t.needs)) {
		return turn{}
	}
	return t
}

// turnAt is a turn with its place among the words that are no filler.
type turnAt struct {
	turn
	at     int
	isWord bool // it is one of them itself
}

// denialReach is how many words a denial bears on, as in "no longer silently retries".
const denialReach = 3

// maxTurns bounds the work for a very long note.
const maxTurns = 64

// senseOf takes a text's words in their order.
func senseOf(words []word, turns []turnAt) sense {
	var s sense
	for i, t := range turns[:min(len(turns), maxTurns)] {
		rest := words[t.at:]
		if t.isWord {
			rest = rest[1:]
		}
		if s.all&otherSides(t.side) == 0 {
			s.first |= t.side
		}
		s.all |= t.side
		switch {
		case t.reverts && (s.reverts == 0 || t.at == s.reverts):
			s.reverts++
		case t.denies && i+1 < len(turns) && turns[i+1].ends && turns[i+1].at == len(words)-len(rest):
		case t.denies && len(rest) == 0: // "X is removed"
			s.denials = append(s.denials, denial{t.side, slices.Clone(words[max(0, t.at-denialReach):t.at])})
		case t.denies:
			s.denials = append(s.denials, denial{t.side, slices.Clone(rest[:min(len(rest), denialReach)])})
		case t.moves && t.at > 0 && len(rest) > 0:
			s.moves = append(s.moves, [2]word{words[t.at-1], rest[0]})
		}
	}
	return s
}

// otherSides swaps the two bits of each of the opposites.
func otherSides(sides uint64) uint64 {
	const firstSides = 0x5555555555555555
	return sides&firstSides<<1 | sides>>1&firstSides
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
	// One names only this side and the other only that, or both name both, the other way round.
	both := w.all & otherSides(w.all) & other.all & otherSides(other.all)
	crossed := w.all&^other.all&otherSides(other.all&^w.all) | both&(w.first^other.first)
	return w != other && (crossed != 0 || w.reverts != other.reverts || w.turnsRound(other) || other.turnsRound(w))
}

func (w *wording) turnsRound(other *wording) bool {
	return slices.ContainsFunc(w.denials, other.affirms) ||
		slices.ContainsFunc(w.moves, func(move [2]word) bool {
			return slices.Contains(other.moves, [2]word{move[1], move[0]}) && !slices.Contains(other.moves, move)
		}) ||
		slices.ContainsFunc(w.undoes, func(pair [2]word) bool { return !other.has(pair[0]) && other.has(pair[1]) && !w.has(pair[1]) })
}

// affirms reports whether w has what another wording denies, without denying it too.
func (w *wording) affirms(d denial) bool {
	if w.all&d.side != 0 {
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
