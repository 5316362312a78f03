package dedupe

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/infer/effect"
	"changesite/internal/infer/history"
	"changesite/internal/text/english"
)

// strands holds all the strands of a product.
type strands struct {
	all  []*strand // by id
	byPR map[int][]*strand
	// shared pairs a note with each other strand whose change it also describes.
	shared []sharedNote
}

type sharedNote struct {
	note   *changelog.Note
	strand *strand
}

// sorter puts each note into its strand, from the oldest release on.
type sorter struct {
	strands
	readings      *effect.Readings
	history       history.History
	words         *vocabulary
	creditedAlone map[int]bool
	credits       map[int]int // how many notes credit each PR
	byText        map[prText]*strand
	byLine        map[writing]*strand // of the notes that credit no PR
}

// writing is a bullet in a file. Under a heading with two versions, it gives two notes.
type writing struct {
	changelog.Origin
	text *wording
}

type prText struct {
	pr   int
	text *wording
}

// placing is a note that is being placed, with the PR that it is filed under, or 0.
type placing struct {
	*changelog.Note
	prText
}

func (p placing) restates(other placing) bool {
	return p.pr == other.pr && DifferOnlyInLabels(p.Note, other.Note)
}

func findStrands(product *changelog.Product, readings *effect.Readings, h history.History, words *vocabulary) *strands {
	size := product.NoteCount / 2
	s := &sorter{readings: readings, history: h, words: words, byLine: map[writing]*strand{}}
	s.creditedAlone, s.byText = make(map[int]bool, size), make(map[prText]*strand, size)
	s.byPR, s.credits = make(map[int][]*strand, size), make(map[int]int, size)
	for note := range product.Notes() {
		if len(note.PRs) == 1 {
			s.creditedAlone[note.PRs[0].Number] = true
		}
		for _, pr := range note.PRs {
			s.credits[pr.Number]++
		}
	}
	for _, release := range slices.Backward(product.Releases) {
		s.sortRelease(release)
	}
	for note := range product.Notes() {
		for _, pr := range note.PRs {
			if len(note.PRs) > 1 && h.Branches && len(s.byPR[pr.Number]) == 1 && !s.isOverused(pr.Number) {
				s.shared = append(s.shared, sharedNote{note, s.byPR[pr.Number][0]})
			}
		}
	}
	slices.SortStableFunc(s.all, func(a, b *strand) int { return cmp.Compare(a.near, b.near) })
	for id, each := range s.all {
		each.id, each.cluster = id, &cluster{strands: []*strand{each}, original: each, notes: len(each.notes)}
	}
	return &s.strands
}

// isOverused is true of a number that too many notes credit to be one change, such as a tracking issue's.
func (s *sorter) isOverused(pr int) bool { return s.credits[pr] > maxNotes }

// minFresh is how many new numbers, with no repeated note, show that a final release does not sum up its pre-releases.
const minFresh = 3

// sortRelease places the most certain notes first, so that no other takes their strand:
// notes that match a strand by their words, then the others with a PR, then those without.
func (s *sorter) sortRelease(release *changelog.Release) {
	var reworded, bare []placing
	fresh, repeated := 0, 0
	for _, note := range release.Notes {
		p := placing{note, prText{text: s.words.byNote[note.Index]}}
		if len(note.PRs) == 0 {
			bare = append(bare, p)
			continue
		}
		p.pr = note.PRs[max(0, slices.IndexFunc(note.PRs, func(pr changelog.Reference) bool { return s.creditedAlone[pr.Number] }))].Number
		if s.isOverused(p.pr) {
			same := s.byText[p.prText]
			if same != nil && !same.last().Release.Version.SameBase(release.Version) {
				same = nil
			}
			s.place(p, same, p.pr)
		} else if slices.ContainsFunc(reworded, p.restates) {
			reworded = append(reworded, p) // it must go where the other goes
		} else if found := s.findByWords(p); found != nil || len(s.byPR[p.pr]) == 0 {
			if found == nil {
				fresh++
			} else if first := found.notes[0].Release; first != release && first.Version.SameBase(release.Version) {
				repeated++
			}
			s.place(p, found, p.pr)
		} else {
			reworded = append(reworded, p)
		}
	}
	recaps := repeated > 0 || !release.Version.IsPrerelease() && fresh < minFresh
	for _, p := range reworded {
		s.place(p, cmp.Or(s.findByWords(p), s.findByNumber(p, recaps)), p.pr)
	}
	if len(bare) > 0 {
		s.sortBare(release, bare)
	}
}

// place adds a note to a strand, or to a new one if that is nil or full.
func (s *sorter) place(p placing, into *strand, near int) *strand {
	if into == nil || len(into.notes) == maxNotes {
		into = &strand{pr: p.pr, near: near}
		if s.all = append(s.all, into); p.pr != 0 {
			s.byPR[p.pr] = append(s.byPR[p.pr], into)
		}
	}
	if into.add(p.Note); p.pr != 0 {
		s.byText[p.prText] = into
	}
	// The text of a note about several PRs would match each of them with the others' backports.
	if len(p.PRs) <= 1 || len(into.notes) == 1 && !s.creditedAlone[p.pr] {
		into.addWording(p.text, p.Note)
	}
	return into
}

// maxCandidates bounds the work for a number that very many notes credit.
const maxCandidates = 16

// findLatest returns the newest strand of a PR that fits, or nil.
func (s *sorter) findLatest(pr int, fits func(*strand) bool) *strand {
	all := s.byPR[pr]
	for _, candidate := range slices.Backward(all[max(0, len(all)-maxCandidates):]) {
		if fits(candidate) {
			return candidate
		}
	}
	return nil
}

func (s *sorter) findByWords(p placing) *strand {
	if same := s.byText[p.prText]; same != nil {
		return same
	}
	restated := func(other *changelog.Note) bool { return DifferOnlyInLabels(other, p.Note) }
	if same := s.findLatest(p.pr, func(candidate *strand) bool { return slices.ContainsFunc(candidate.notes, restated) }); same != nil {
		return same
	}
	return s.findLatest(p.pr, func(candidate *strand) bool {
		if s.namesOtherCode(candidate.last(), p.Note) {
			return false
		}
		if hasOneNote(s.history, p.Note) || hasOneNote(s.history, candidate.notes[0]) {
			return true
		}
		last := candidate.last()
		// Within a release, other labels mean another change, unless one note is the copy among the required actions.
		labelsFit := last.Release != p.Release || haveSameLabels(last, p.Note) || p.ActionRequired != last.ActionRequired
		return labelsFit && slices.ContainsFunc(candidate.wordings, p.text.sharesMostWords) && !s.areSteps(last, p.Note)
	})
}

// hasOneNote is true of changelogs such as Kubernetes', where each PR has one note,
// however it is cut up and reworded later.
func hasOneNote(h history.History, note *changelog.Note) bool {
	return h.Branches && len(note.Authors) > 0
}

// findByNumber returns the strand of its PR that a reworded note joins, or nil.
// recaps says that the note's release may repeat its pre-releases.
func (s *sorter) findByNumber(p placing, recaps bool) *strand {
	fits := func(candidate *strand) bool {
		last := candidate.last()
		switch {
		case slices.ContainsFunc(candidate.wordings, func(w *wording) bool { return w.reverts != p.text.reverts }):
			return false
		case last.Release == p.Release:
			// One PR may fix a vulnerability and add a feature, and neither is the other.
			return haveSameLabels(last, p.Note)
		case s.areSteps(last, p.Note), s.namesOtherCode(last, p.Note):
			return false
		case last.Release.Version.SameBase(p.Release.Version):
			return recaps
		}
		// In a linear history nothing ships twice. A number that comes back in a later
		// release with other words is an issue that several changes worked on.
		return s.history.Branches || !s.history.Contains(p.Release, last.Release)
	}
	return cmp.Or(
		s.findLatest(p.pr, func(candidate *strand) bool { return fits(candidate) && haveSameLabels(candidate.last(), p.Note) }),
		s.findLatest(p.pr, fits),
	)
}

// areSteps reports whether notes of two versions retire terms differently, or b breaks what a did not. Under
// one number, they are steps of an issue: first a deprecation, and then the removal.
func (s *sorter) areSteps(a, b *changelog.Note) bool {
	if a.Release.Version.SameBase(b.Release.Version) {
		return false
	}
	return retirementOf(s.readings.Of(a)) != retirementOf(s.readings.Of(b)) ||
		b.ActionRequired && !a.ActionRequired && s.history.Contains(b.Release, a.Release)
}

// namesOtherCode reports whether b is of a later version that has a already, and each has code that the
// other lacks. Under one number, they do the same to different things.
func (s *sorter) namesOtherCode(a, b *changelog.Note) bool {
	hasOwn := func(note, other *changelog.Note) bool {
		return slices.ContainsFunc(english.CodeSpans(note.Body.Plain), func(code string) bool { return !strings.Contains(other.Body.Plain, code) })
	}
	return !a.Release.Version.SameBase(b.Release.Version) && s.history.Contains(b.Release, a.Release) && hasOwn(a, b) && hasOwn(b, a)
}

// retirementOf returns the strongest retirement in a note: a removal or rename, a deprecation, or "".
func retirementOf(note effect.Reading) (furthest changelog.Action) {
	for _, e := range note.Effects {
		if e.Action.Retires() && !e.Announced && !furthest.Ends() {
			furthest = e.Action
		}
	}
	return furthest
}

func haveSameLabels(a, b *changelog.Note) bool {
	return a.ActionRequired == b.ActionRequired &&
		slices.Equal(a.Kinds, b.Kinds) && slices.Equal(a.CVEs, b.CVEs) && slices.Equal(a.SIGs, b.SIGs)
}

// sortBare places the notes that credit no PR. A release may list one change twice
// in the same words: under its commit and its PR, or also among the breaking changes.
func (s *sorter) sortBare(release *changelog.Release, bare []placing) {
	type twin struct {
		note   *changelog.Note
		strand *strand // nil if the text stands for several
	}
	twins, near := map[*wording]twin{}, medianPR(release)
	meet := func(note *changelog.Note, text *wording, own *strand) {
		if other, seen := twins[text]; !seen {
			twins[text] = twin{note, own}
		} else if other.strand != own {
			twins[text] = twin{}
		}
	}
	for _, note := range release.Notes {
		if len(note.PRs) > 0 {
			text := s.words.byNote[note.Index]
			meet(note, text, s.byText[prText{note.PRs[0].Number, text}])
		}
	}
	for _, p := range bare {
		other := twins[p.text]
		if other.strand == nil || p.text.isPlaceholder() || !areTwins(other.note, p.Note, p.text) {
			other.strand = nil
		}
		if p.Line == 0 { // it is in no file
			meet(p.Note, p.text, s.place(p, other.strand, near))
			continue
		}
		written := writing{p.Origin, p.text}
		s.byLine[written] = s.place(p, cmp.Or(s.byLine[written], other.strand), near)
		meet(p.Note, p.text, s.byLine[written])
	}
}

// minTellingWords is how many words a text needs to be one change under two commits. "Fix a typo" may be two.
const minTellingWords = 3

// areTwins reports whether a note without a PR repeats another of its release that has the same text.
func areTwins(first, bare *changelog.Note, text *wording) bool {
	if len(first.SIGs) > 0 && len(bare.SIGs) > 0 && !slices.Equal(first.SIGs, bare.SIGs) || linkElsewhere(linksOf(first), linksOf(bare)) {
		return false
	}
	ours, theirs := commitsOf(first), commitsOf(bare)
	switch {
	case len(first.PRs) > 0 && len(theirs) > 0:
		return true // the PR's own commit has another hash than its merge
	case len(ours) > 0 && len(theirs) > 0:
		return ours[0][:shortHash] == theirs[0][:shortHash] ||
			len(text.words) >= minTellingWords && slices.Equal(first.Kinds, bare.Kinds) // a revert may repeat the text
	}
	return len(first.PRs) > 0 || first.ActionRequired != bare.ActionRequired
}
