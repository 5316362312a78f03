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

// subject returns the words for what is not affected, without those that may stand around a name.
func (d denial) subject() string {
	return strings.Join(slices.DeleteFunc(english.Words(d.who), func(word string) bool { return slices.Contains(aroundName, word) }), " ")
}

// isOf reports whether the denial is about the whole product: by its name, as "we", or with no subject at all.
func (d denial) isOf(product *changelog.Product) bool {
	who := d.subject()
	return who == "" || who == changelog.Words(product.Name) || who == changelog.Words(product.Title) ||
		ourselves.Match(english.Sentences(who)...)
}

func (d denial) isOfPart() bool  { return somePart.Match(english.Sentences(d.who)...) }
func (d denial) isOfWhole() bool { return aWhole.Match(english.Sentences(d.subject())...) }

// applyDenials makes mentions of the ids that "the product is not affected" names, or that come just before it.
//
// The same words also give the extent of a real fix: "Windows is not affected", "the encoder is not affected".
// So a denial counts only if it names the product, or if its place shows that it means the product.
func (r *reading) applyDenials(sentences []english.Sentence, mentions []mention, product *changelog.Product) {
	for i, s := range sentences {
		d, found := findDenial(s)
		if !found {
			continue
		}
		last := sort.Search(len(mentions), func(j int) bool { return mentions[j].start >= d.start && !mentions[j].isOnlyLinked() }) - 1
		if last < 0 || !d.isOf(product) && !r.meansProduct(d, sentences, i, mentions[last]) {
			continue
		}
		named := ids.FindAllString(r.text[d.start:s.Start+len(s.Text)], -1)
		if len(named) == 0 {
			named = r.listBefore(mentions[:last+1])
		}
		for _, id := range named {
			r.denied[strings.ToUpper(id)] = true
		}
	}
}

// meansProduct judges a denial in sentence i by its place. m is the id before it.
func (r *reading) meansProduct(d denial, sentences []english.Sentence, i int, m mention) bool {
	s := sentences[i]
	switch {
	case d.isOfPart():
		return false
	case !m.isOnlyLinked() && m.start >= s.Start && !r.verdicts[i].fixes && hasOnlyIDs(r.text[s.Start:d.start]):
		return true // it is all that is said
	case matchesAnyLabel(updating, sentences[0]): // another project's fault is seldom in just one part of this one
		return d.conceding || i > 0 && !statesExtent.Match(sentences...)
	}
	return i > 0 && d.isOfWhole() && !r.isFix && !fixing.Match(sentences...) && !statesExtent.Match(sentences...)
}

// bodyDenies reports whether the text under an id's heading says that the product is not affected, or has no fix.
func bodyDenies(body, id string, product *changelog.Product) bool {
	sentences := english.Sentences(body)
	claimsFix := slices.ContainsFunc(sentences, func(s english.Sentence) bool { return fixing.Match(s) && !noFixYet.Match(s) })
	for i, s := range sentences {
		if named := ids.FindAllString(s.Text, -1); len(named) > 0 && !hasID(named, id) {
			continue
		}
		d, found := findDenial(s)
		if found && d.isOf(product) || !claimsFix && noFixYet.Match(s) {
			return true
		}
		if found && !claimsFix && !d.isOfPart() && (i == 0 || d.isOfWhole()) && !statesExtent.Match(sentences...) {
			return true
		}
	}
	return false
}

func hasID(named []string, id string) bool {
	return slices.ContainsFunc(named, func(other string) bool { return strings.EqualFold(other, id) })
}

// spreadDenials makes mentions of all that a release says of an advisory whose own section denies it.
func spreadDenials(findings []finding) {
	type place struct {
		release *changelog.Release
		id      string
	}
	denied := map[place]bool{}
	for _, f := range findings {
		if f.denied {
			denied[place{f.Release, f.id}] = true
		}
	}
	for i, f := range findings {
		if denied[place{f.Release, f.id}] && f.Claim == changelog.Fixes {
			findings[i].Claim = changelog.Mentions
		}
	}
}

// listBefore returns the last id, and those that form a list with it.
func (r *reading) listBefore(mentions []mention) []string {
	var list []string
	for i, m := range slices.Backward(mentions) {
		list = append(list, m.id)
		if i > 0 && english.HasWord(strings.Replace(r.text[mentions[i-1].end:m.start], "and", "", 1)) {
			break
		}
	}
	return list
}
