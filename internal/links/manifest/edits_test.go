package manifest

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"changesite/internal/testkit"
)

// recurringLines are in many releases, with no PR.
var recurringLines = []string{"Update dependencies.", "Refresh translations.", "Improve documentation."}

func (n tracked) isRecurring() bool { return !strings.Contains(n.text, "when") }

// ordinaryProject is a changelog whose notes a reader could always tell apart, however they are edited.
type ordinaryProject struct {
	project
	lastPR, releases int
}

// add writes a note in Unreleased. Half of its words are in every note.
func (p *ordinaryProject) add() {
	p.ids++
	own := func(letter rune) string { return fmt.Sprintf("%c%c%c", letter, 'a'+p.ids/26, 'a'+p.ids%26) }
	text := fmt.Sprintf("Fix the %s %s when %s is %s", own('k'), own('m'), own('p'), own('t'))
	p.notes = append(p.notes, tracked{id: p.ids, pr: p.newPR(), page: "next", text: text})
}

func (p *ordinaryProject) newPR() int {
	p.lastPR++
	return p.lastPR
}

// release moves all of Unreleased to a new page, and returns the text of those notes by id.
func (p *ordinaryProject) release() map[int]string {
	texts := map[int]string{}
	p.releases++
	for i := range p.notes {
		if p.notes[i].page == "next" {
			p.notes[i].page, texts[p.notes[i].id] = strconv.Itoa(p.releases), p.notes[i].text
		}
	}
	return texts
}

// polish edits the recurring lines among the notes just released. A line keeps its words unless
// two other notes are released with it word for word, as nothing tells it from a new note otherwise.
func (p *ordinaryProject) polish(t *rapid.T, released map[int]string) {
	var lines []*tracked
	others := 0
	for i := range p.notes {
		if note := &p.notes[i]; released[note.id] == note.text && note.page == strconv.Itoa(p.releases) {
			if note.isRecurring() {
				lines = append(lines, note)
			} else {
				others++
			}
		}
	}
	for _, note := range lines {
		verb, noun, _ := strings.Cut(strings.TrimSuffix(note.text, "."), " ")
		forms := []string{note.text, verb + " " + noun, verb + " `" + noun + "`."}
		if others >= 2 {
			forms = append(forms, strings.TrimSuffix(verb, "e")+"ed "+noun+".", verb+" all "+noun+".")
		}
		note.text = rapid.SampledFrom(forms).Draw(t, "released as")
	}
}

func (p *ordinaryProject) recur(line string) {
	if !slices.ContainsFunc(p.notes, func(n tracked) bool { return n.page == "next" && n.text == line }) {
		p.ids++
		p.notes = append(p.notes, tracked{id: p.ids, page: "next", text: line})
	}
}

// touch makes any of these edits to a note at once: its signs, one letter, its PR, its release and its place.
func (p *ordinaryProject) touch(t *rapid.T, id int) {
	i := slices.IndexFunc(p.notes, func(n tracked) bool { return n.id == id })
	note := p.notes[i]
	if rapid.Bool().Draw(t, "signs") {
		note.text += "."
	}
	if rapid.Bool().Draw(t, "letter") {
		words := strings.Fields(note.text)
		word := rapid.IntRange(0, len(words)-1).Draw(t, "word")
		words[word] = "x" + words[word]
		note.text = strings.Join(words, " ")
	}
	note.pr = rapid.SampledFrom([]int{note.pr, p.newPR(), 0}).Draw(t, "pr")
	if page := rapid.IntRange(-p.releases, p.releases).Draw(t, "page"); page > 0 {
		note.page = strconv.Itoa(page)
	}
	p.notes = slices.Delete(p.notes, i, i+1)
	p.notes = slices.Insert(p.notes, rapid.IntRange(0, len(p.notes)).Draw(t, "place"), note)
}

// work makes the edits between two builds.
func (p *ordinaryProject) work(t *rapid.T) {
	var released map[int]string
	if rapid.Bool().Draw(t, "release") {
		released = p.release()
	}
	for _, note := range slices.Clone(p.notes) {
		if !note.isRecurring() && rapid.IntRange(0, 2).Draw(t, "edit") == 2 {
			p.touch(t, note.id)
		}
	}
	p.polish(t, released)
	for _, line := range recurringLines {
		if rapid.Bool().Draw(t, "recur") {
			p.recur(line)
		}
	}
	for range rapid.IntRange(0, 2).Draw(t, "new notes") {
		p.add()
	}
}

func TestALinkFollowsItsNoteThroughSeveralEditsAtOnce(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		var p ordinaryProject
		m, meant := &Manifest{}, map[string]tracked{}
		for range 6 {
			p.work(t)
			e, pages := p.edition()
			m = e.build(t, m)
			for _, link := range slices.Sorted(maps.Keys(meant)) {
				note := meant[link]
				page, i, _ := m.Follow(link)
				if i < 0 {
					t.Fatalf("%s to %v is dead in %v", link, note, pages)
				}
				if pages[page][i].id != note.id {
					t.Fatalf("%s to %v leads to %v in %v", link, note, pages[page][i], pages)
				}
			}
			for url, notes := range pages {
				for i, note := range notes {
					meant[url+"#"+m.Releases[url].Notes[i].Anchors[0]] = note
				}
			}
		}
	})
}
