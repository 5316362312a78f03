package manifest

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"changesite/internal/testkit"
)

// tracked is a note whose identity the test knows through every edit.
type tracked struct {
	id, pr     int
	page, text string
}

// project is a changelog under random edits. Its few words and PRs make for many lookalikes.
type project struct {
	notes, removed []tracked
	prefix         string // how its versions are spelled
	ids            int
}

var (
	anyWord = rapid.SampledFrom(strings.Fields("add drop fix support for python dark mode the crash 3 8"))
	anyPage = rapid.SampledFrom([]string{"next", "1", "2-rc", "2"})
	anyPR   = rapid.IntRange(-3, 4) // up to 0 is none
)

func (p *project) edit(t *rapid.T) {
	text := func() string { return strings.Join(rapid.SliceOfN(anyWord, 1, 6).Draw(t, "words"), " ") }
	kind := rapid.SampledFrom([]string{
		"add", "add", "copy", "remove", "restore", "reword", "rewrite", "credit", "move", "release", "respell", "several", "recur",
	}).Draw(t, "edit")
	if len(p.notes) == 0 {
		kind = "add"
	}
	i := rapid.IntRange(0, max(0, len(p.notes)-1)).Draw(t, "note")
	switch p.ids++; kind {
	case "add":
		p.notes = slices.Insert(p.notes, i, tracked{p.ids, anyPR.Draw(t, "pr"), anyPage.Draw(t, "page"), text()})
	case "copy":
		p.notes = append(p.notes, tracked{p.ids, p.notes[i].pr, anyPage.Draw(t, "page"), p.notes[i].text})
	case "remove":
		p.removed, p.notes = append(p.removed, p.notes[i]), slices.Delete(p.notes, i, i+1)
	case "restore":
		p.notes, p.removed = append(p.notes, p.removed...), nil
	case "reword":
		p.notes[i].text += " " + anyWord.Draw(t, "word")
	case "rewrite":
		p.notes[i].text = text()
	case "credit":
		p.notes[i].pr = anyPR.Draw(t, "pr")
	case "move":
		p.notes[i].page = anyPage.Draw(t, "page")
	case "several":
		note := p.notes[i]
		note.pr, note.page = anyPR.Draw(t, "pr"), rapid.OneOf(rapid.Just(note.page), anyPage).Draw(t, "page")
		note.text += rapid.SampledFrom([]string{"s", "x", " the"}).Draw(t, "ending")
		p.notes = slices.Delete(p.notes, i, i+1)
		p.notes = slices.Insert(p.notes, rapid.IntRange(0, len(p.notes)).Draw(t, "place"), note)
	case "release":
		p.movePage(p.notes[i].page, anyPage.Draw(t, "page"))
	case "recur":
		again := tracked{id: p.ids, page: "next", text: p.notes[i].text}
		p.movePage(p.notes[i].page, anyPage.Draw(t, "page"))
		p.notes[i].text += rapid.SampledFrom([]string{"", "s", " the"}).Draw(t, "ending")
		p.notes = append(p.notes, again)
	case "respell":
		p.prefix = map[string]string{"": "v", "v": ""}[p.prefix]
	}
}

func (p *project) movePage(from, to string) {
	for i := range p.notes {
		if p.notes[i].page == from {
			p.notes[i].page = to
		}
	}
}

func (p *project) edition() (edition, map[string][]tracked) {
	e, pages := edition{}, map[string][]tracked{}
	for _, note := range p.notes {
		url, text := note.page, note.text
		if url != "next" {
			url = p.prefix + url
		}
		if note.pr > 0 {
			text += fmt.Sprint(" #", note.pr)
		}
		e[url], pages[url] = append(e[url], text), append(pages[url], note)
	}
	return e, pages
}

func anchorsOf(m *Manifest) (links []string) {
	for url, page := range m.Releases {
		for _, note := range page.Notes {
			for _, anchor := range note.Anchors {
				links = append(links, url+"#"+anchor)
			}
		}
		for anchor := range page.Gone {
			links = append(links, url+"#"+anchor)
		}
	}
	slices.Sort(links)
	return links
}

func TestNoLinkLeadsToAnotherNoteUnannounced(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		var p project
		last, published := &Manifest{}, []string{}
		meant := map[string][]tracked{} // each state of the note that a link has surely led to
		var before map[string][]tracked
		for range 8 {
			for range rapid.IntRange(1, 4).Draw(t, "edits") {
				p.edit(t)
			}
			e, pages := p.edition()
			m := e.build(t, last)
			if again := e.build(t, m); !reflect.DeepEqual(again, m) {
				a, _ := m.Encode()
				b, _ := again.Encode()
				t.Fatalf("a rebuild changed\n%s\nto\n%s", a, b)
			}
			links := anchorsOf(m)
			if published = joinSorted(published, links); !slices.Equal(links, published) {
				t.Fatalf("the site has %v, but has published %v", links, published)
			}
			for _, link := range links {
				page, i, guessed := m.Follow(link)
				if oldPage, j, _ := last.Follow(link); j >= 0 && isUnmistakable(before[oldPage][j], before, pages) && i < 0 {
					t.Fatalf("%s is dead, though %v is unchanged: %v", link, before[oldPage][j], pages)
				}
				if i < 0 || guessed {
					continue
				}
				note := pages[page][i]
				// A link under one spelling may be a copy of that under the other, and mean what that did.
				unspelled := strings.TrimPrefix(link, "v")
				if len(meant[link]) > 0 && !slices.ContainsFunc(slices.Concat(meant[unspelled], meant["v"+unspelled]), note.passesFor) {
					t.Fatalf("%s led to %v, and now to %v", link, meant[link], note)
				}
				meant[link] = append(meant[link], note)
			}
			requireExactTextWins(t, last, m, before, pages)
			last, before = m, pages
		}
	})
}

// passesFor is true if nothing in a changelog could tell the notes apart: one
// may be the other, with its text or its PR edited.
func (n tracked) passesFor(other tracked) bool {
	return n.id == other.id || n.text == other.text || n.pr > 0 && n.pr == other.pr
}

// isUnmistakable reports whether a note kept its text, which no other has before or after.
func isUnmistakable(note tracked, before, after map[string][]tracked) bool {
	for _, pages := range []map[string][]tracked{before, after} {
		all := slices.Concat(slices.Collect(maps.Values(pages))...)
		same := slices.DeleteFunc(all, func(other tracked) bool { return other.text != note.text })
		if len(same) != 1 || same[0].id != note.id {
			return false
		}
	}
	return true
}

func requireExactTextWins(t *rapid.T, last, m *Manifest, before, after map[string][]tracked) {
	for url, notes := range before {
		for i, note := range notes {
			link := url + "#" + last.Releases[url].Notes[i].Anchors[0]
			page, j, guessed := m.Follow(link)
			if !isUnmistakable(note, before, after) || after[page][j].id == note.id && !guessed {
				continue
			}
			// A note that left its PR may lose its link to a new note of that PR: by a guess,
			// or because it left the release too, and so reads as a backport.
			if now := after[page][j]; now.pr <= 0 || now.pr != note.pr || now.page != note.page && !guessed {
				t.Fatalf("%s led to %v, which is unchanged, and now to %v\nbefore: %v\nafter: %v", link, note, now, before, after)
			}
		}
	}
}
