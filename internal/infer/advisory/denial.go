package advisory

import (
	"slices"
	"sort"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// denial is a clause such as "though the broker is not affected".
type denial struct {
	start     int    // the offset of the clause in the whole text
	who       string // what is not affected
	conceding bool   // it opens with a word such as "though"
}

// findDenial returns the clause of a sentence that says that something is not affected.
func findDenial(s english.Sentence) (denial, bool) {
	verb, _, found := notAffected.Find(s)
	if !found {
		_, end, found := doesNotAffect.Find(s)
		if !found {
			return denial{}, false
		}
		object := s.Text[end-s.Start:]
		if reason, _, found := givingReason.Find(english.Sentences(object)...); found {
			object = object[:reason]
		}
		return denial{start: end, who: object}, true
	}
	before := s.Text[:verb-s.Start]
	d := denial{who: before[max(0, strings.LastIndexAny(before, ";:(—–")):]}
	if _, end, found := conceding.Find(english.Sentences(d.who)...); found {
		d.who, d.conceding = d.who[end:], true
	}
	d.start = verb - len(d.who)
	return d, true
}

// isOf reports whether the denial is about the whole product: by its name, as "we", or with no subject at all.
func (d denial) isOf(product *changelog.Product) bool {
	words := slices.DeleteFunc(english.Words(d.who), func(word string) bool { return slices.Contains(aroundName, word) })
	who := strings.Join(words, " ")
	return who == "" || who == changelog.Words(product.Name) || who == changelog.Words(product.Title) ||
		ourselves.Match(english.Sentences(who)...)
}

// applyDenials makes mentions of the ids that come just before "the product is not affected".
//
// The same words also give the extent of a real fix: "Windows is not affected", "the encoder is not affected".
// So a denial counts only if it names the product, or if its place shows that it means the product.
func (r *reading) applyDenials(sentences []english.Sentence, mentions []mention, product *changelog.Product) {
	isUpdate := matchesAnyLabel(updating, sentences[0])
	for i, s := range sentences {
		d, found := findDenial(s)
		if !found {
			continue
		}
		last := sort.Search(len(mentions), func(j int) bool { return mentions[j].start >= d.start && !mentions[j].isOnlyLinked() }) - 1
		if last < 0 {
			continue
		}
		m := mentions[last]
		isAllThatIsSaid := !m.isOnlyLinked() && m.start >= s.Start && !r.verdicts[i].fixes && hasOnlyIDs(r.text[s.Start:d.start])
		meansProduct := (isAllThatIsSaid || isUpdate && d.conceding) && !somePart.Match(english.Sentences(d.who)...)
		if meansProduct || d.isOf(product) {
			r.deny(mentions[:last+1])
		}
	}
}

// deny makes a mention of the last id, and of those that form a list with it.
func (r *reading) deny(mentions []mention) {
	for i, m := range slices.Backward(mentions) {
		v := r.verdictAt(m.start)
		if v.mentionsFrom <= m.start {
			return
		}
		v.mentionsFrom = m.start
		if i > 0 && english.HasWord(strings.Replace(r.text[mentions[i-1].end:m.start], "and", "", 1)) {
			return
		}
	}
}
