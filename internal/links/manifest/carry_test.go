package manifest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// edition is one build's notes, by page. A note credits each "#N" at its end.
// The page "next" is changing, and "v1" is another spelling of "1".
type edition map[string][]string

var creditPattern = regexp.MustCompile(` #(\d+)`)

func listed(note string) Listed {
	l := Listed{Text: creditPattern.ReplaceAllString(note, "")}
	for _, match := range creditPattern.FindAllStringSubmatch(note, -1) {
		l.Credits = append(l.Credits, "pr-"+match[1])
	}
	return l
}

func newestFirst(a, b string) int {
	rank := func(url string) string { return strings.TrimPrefix(url, "v") + "." } // "2-rc." is before "2."
	return strings.Compare(rank(b), rank(a))
}

type failer interface{ Fatal(...any) }

// build returns the manifest that follows last, as the next build will read it.
func (e edition) build(t failer, last *Manifest) *Manifest {
	var listings []Listing
	now := map[string]string{}
	for _, url := range slices.SortedFunc(maps.Keys(e), newestFirst) {
		listing := Listing{URL: url, Product: "p", Changing: url == "next"}
		for _, note := range e[url] {
			listing.Notes = append(listing.Notes, listed(note))
		}
		listings, now[strings.TrimPrefix(url, "v")] = append(listings, listing), url
	}
	var formers []Former
	for _, url := range slices.Sorted(maps.Keys(last.Releases)) {
		formers = append(formers, Former{Page: last.Releases[url], URL: url, Product: "p", Now: now[strings.TrimPrefix(url, "v")]})
	}
	m := &Manifest{Format: Format, Revision: Revision, Moved: map[string]string{}, Feeds: map[string]string{}}
	m.Releases = Carry(listings, formers, func(string) bool { return false })
	return reread(t, m)
}

func reread(t failer, m *Manifest) *Manifest {
	data, err := m.Encode()
	if err == nil {
		m, err = Parse("site", data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// linkTo returns the link that a page offers for its first note.
func (m *Manifest) linkTo(page string) string {
	return page + "#" + m.Releases[page].Notes[0].Anchors[0]
}

// describe says where a link leads: "page: note", with "?" for a guess, or "gone".
func (e edition) describe(m *Manifest, link string) string {
	page, note, guessed := m.Follow(link)
	if note < 0 {
		return "gone"
	}
	return page + ": " + e[page][note] + map[bool]string{true: "?"}[guessed]
}

// Each case follows the link to the first note of the first edition's only or changing page.
func TestWhereALinkLeads(t *testing.T) {
	const python12, python8 = "Add support for Python 3.12.", "Drop support for Python 3.8."
	const deps = "Update deps."
	const crash, typo = "Fix a crash when the upload folder is missing", "Fix a crash when the uplod folder is missing"
	for _, c := range []struct {
		name, want string
		editions   []edition
	}{
		{"hops", "v2: A dark theme", []edition{{"next": {"A dark theme"}}, {"2-rc": {"A dark theme"}}, {"2": {"A dark theme"}}, {"v2": {"A dark theme"}}}},
		{"a lookalike takes its place", "2: " + python12, []edition{{"next": {python12}}, {"next": {python8}, "2": {python12}}}},
		{"the same in Chinese", "2: 修复了登录页面的错误", []edition{{"next": {"修复了登录页面的错误"}}, {"next": {"修复了导出时的崩溃"}, "2": {"修复了登录页面的错误"}}}},
		{"Chinese notes that open alike", "gone", []edition{{"next": {"修复了登录页面的错误"}}, {"next": {"修复导出时崩溃"}}}},
		{"a reworded Chinese note", "2: 修复登录页面的错误?", []edition{{"next": {"修复了登录页面的错误"}}, {"2": {"修复导出时崩溃", "修复登录页面的错误"}}}},
		{"another tense", "2: Added dark mode.?", []edition{{"next": {"Add dark mode."}}, {"2": {"Add light mode and more.", "Added dark mode."}}}},
		{"only punctuation", "1: add dark mode", []edition{{"1": {"Add dark mode."}}, {"1": {"add dark mode"}}}},
		{"punctuation that matters", "1: Support C++", []edition{{"1": {"Support C++"}}, {"1": {"Support C", "Support C++"}}}},
		{"its words with other signs take its place", "2: Support C++", []edition{{"next": {"Support C++"}}, {"next": {"Support C#"}, "2": {"Support C++"}}}},
		{"its text takes its place under another PR", "2: Updated dependencies #1?", []edition{{"next": {"Update dependencies #1"}}, {"next": {"Update dependencies #2"}, "2": {"Updated dependencies #1"}}}},
		{"reworded, with an older copy", "2: Updated translations?", []edition{{"next": {"Update translations"}, "1": {"Update translations"}}, {"2": {"Updated translations"}, "1": {"Update translations"}}}},
		{"a corrected PR", "1: Faster #2", []edition{{"1": {"Faster #1"}}, {"1": {"Faster #2"}}}},
		{"a removed PR", "1: Faster", []edition{{"1": {"Faster #1"}}, {"1": {"Faster"}}}},
		{"a gained PR", "2: Faster #1", []edition{{"next": {"Faster"}}, {"2": {"Faster #1"}}}},
		{"swapped PRs", "1: Faster #2", []edition{{"1": {"Faster #1", "Smaller #2"}}, {"1": {"Faster #2", "Smaller #1"}}}},
		{"a rewritten note of a PR", "1: Other words #1", []edition{{"1": {"Faster #1"}}, {"1": {"Other words #1"}, "2": {"Faster #2"}}}},
		{"its PR gains a note before it", "1: Faster #1", []edition{{"1": {"Faster #1"}}, {"1": {"Smaller #1", "Faster #1"}}}},
		{"its PR gains a note where it was", "2: Faster #1", []edition{{"next": {"Faster #1"}}, {"2": {"Faster #1"}}, {"next": {"Smaller #1"}, "2": {"Faster #1"}}}},
		{"its PR has only another note left", "1: Smaller #1?", []edition{{"1": {"Faster #1", "Smaller #1"}}, {"1": {"Smaller #1"}}}},
		{"its text comes again", "2: Update", []edition{{"next": {"Update"}}, {"2": {"Update"}}, {"next": {"Update"}, "2": {"Update"}}}},
		{"the next update", "gone", []edition{{"next": {"Bump Go to 1.21 #1"}}, {"next": {"Other", "Bump Go to 1.22 #2"}}}},
		{"copied, then removed", "2: " + python12 + "?", []edition{{"next": {python12, "Kept"}}, {"next": {python12, "Kept"}, "2": {python12}}, {"next": {python8}, "2": {python12}}}},
		{"reworded, with a twin", "2: Fix a typo?", []edition{{"2": {"Fix typo"}}, {"2": {"Fix typo"}, "1": {"Fix typo"}}, {"2": {"Fix a typo"}, "1": {"Fix typo"}}}},
		{"rewritten in place", "1: Wholly other words?", []edition{{"1": {"Faster", "Kept"}}, {"1": {"Wholly other words", "Kept"}}}},
		{"replaced in a changing page", "gone", []edition{{"next": {"Faster", "Kept"}}, {"next": {"Wholly other words", "Kept"}}}},
		{"dropped and restored", "1: Faster #2", []edition{{"1": {"Faster #1"}}, {"1": {"Faster #2"}}, {}, {"1": {"Faster #2"}}}},
		{"reworded and reverted", "1: Add dark mode", []edition{{"1": {"Add dark mode"}}, {"1": {"Add a dark mode"}}, {"1": {"Add dark mode"}}}},
		{"a wrong guess is mended", "1: Add dark mode", []edition{{"1": {"Add dark mode"}}, {"1": {"Add dark mode API"}}, {"1": {"Add dark mode API", "Add dark mode"}}}},

		{"another PR, place and full stop", "1: " + crash + ". #22?", []edition{{"1": {crash + " #21", "Kept #5"}}, {"1": {"Kept #5", crash + ". #22"}}}},
		{"another PR, place and letter", "1: " + crash + " #22?", []edition{{"1": {typo + " #21", "Kept #5"}}, {"1": {"Kept #5", crash + " #22"}}}},
		{"another PR, place and number", "1: Wait for up to 60 s #2?", []edition{{"1": {"Wait for up to 30 s #1", "Kept"}}, {"1": {"Kept", "Wait for up to 60 s #2"}}}},
		{"another PR, release and letter", "2: " + crash + " #22?", []edition{{"1": {typo + " #21", "Kept"}}, {"1": {"Kept"}, "2": {crash + " #22"}}}},
		{"edited, and its PR goes to a new note", "1: " + crash + ". #22?", []edition{{"1": {crash + " #21"}}, {"1": {"Quieter logs #21", crash + ". #22"}}}},
		{"swapped PRs and full stops", "1: " + python12 + " #2?", []edition{{"1": {"Add support for Python 3.12 #1", "Add support for Python 3.13 #2"}}, {"1": {"Add support for Python 3.13. #1", python12 + " #2"}}}},
		{"swapped PRs of lookalikes", "next: Fix the old parser #2", []edition{{"next": {"Fix the old parser #1", "Fix the old lexer #2"}}, {"next": {"Fix the old parser #2", "Fix the old lexer #1"}}}},
		{"its PR's other note is reworded", "1: " + crash + " #1?", []edition{{"1": {"Faster #1", typo + " #1"}}, {"1": {crash + " #1"}}}},
		{"moved onto a removed note's PR", "1: Faster #1", []edition{{"2": {"Faster"}, "1": {"Smaller #1"}}, {"1": {"Faster #1"}}}},
		{"released with edits, and reverted", "next: " + crash + " #21", []edition{{"next": {crash + " #21"}}, {"2": {crash + ". #22"}}, {"next": {crash + " #21"}}}},
		{"its release is reverted, and made again", "3: " + crash + " #21?", []edition{{"2": {crash + ". #22"}}, {"next": {crash + " #21"}}, {"3": {crash + " #21"}}}},
		{"wrongly guessed, and back", "2: Add the new dial #5", []edition{{"next": {"Add the new dial #5"}}, {"next": {"Add the new knob #7"}}, {"2": {"Add the new knob #7", "Add the new dial #5"}}}},

		{"it recurs at once", "2: Update", []edition{{"next": {"Update"}}, {"next": {"Update"}, "2": {"Update"}}}},
		{"it recurs, with others released", "2: Update", []edition{{"next": {"Update", "Faster", "Smaller"}, "1": {"Update"}}, {"next": {"Update"}, "2": {"Update", "Faster", "Smaller"}, "1": {"Update"}}}},
		{"it recurs, and gains a PR", "2: Update #1", []edition{{"next": {"Update"}}, {"next": {"Update"}, "2": {"Update #1"}}}},
		{"it recurs in two releases", "2: Update", []edition{{"next": {"Update"}}, {"3": {"Update"}, "2": {"Update"}}}},
		{"it recurs as its pre-release becomes final", "2: Update", []edition{{"2-rc": {"Update"}}, {"next": {"Update"}, "2": {"Update"}}}},
		{"it recurs after it was released in other words", "2: Updated translations?", []edition{{"next": {"Update translations"}}, {"2": {"Updated translations"}}, {"next": {"Update translations"}, "2": {"Updated translations"}}}},
		{"a backport is no release", "next: Faster", []edition{{"next": {"Faster", "Kept"}}, {"next": {"Faster", "Kept"}, "1": {"Faster"}}}},
		{"nor is a copy of the whole page", "next: A", []edition{{"next": {"A", "B", "C #1"}}, {"next": {"A", "B", "C #1"}, "2-rc": {"A", "B", "C #1"}}}},
		{"the whole page recurs, or was copied", "2: A?", []edition{{"next": {"A", "B", "C"}}, {"next": {"A", "B", "C"}, "2": {"A", "B", "C"}}}},
		{"it recurs, and most of its page stays", "2: A?", []edition{{"next": {"A", "B", "C", "D"}}, {"next": {"A", "C", "D"}, "2": {"A", "B"}}}},
		{"it recurs, and is released with other signs", "2: Update `deps`?", []edition{{"next": {deps}}, {"next": {deps}, "2": {"Update `deps`"}}}},
		{"it recurs, and is released in another tense", "2: Updated deps.?", []edition{{"next": {deps, "A", "B"}}, {"next": {deps}, "2": {"Updated deps.", "A", "B"}}}},
		{"the whole page recurs, and it is edited", "2: Updated deps.?", []edition{{"next": {deps, "A", "B"}}, {"next": {deps, "A", "B"}, "2": {"Updated deps.", "A", "B"}}}},
		{"and that lasts", "2: Update all deps.?", []edition{{"next": {deps, "A", "B"}}, {"next": {deps}, "2": {"Update all deps.", "A", "B"}}, {"3": {deps}, "2": {"Update all deps.", "A", "B"}}}},
		{"it recurs, and both are edited", "2: Updated deps.?", []edition{{"next": {deps, "A", "B"}}, {"next": {"update deps"}, "2": {"Updated deps.", "A", "B"}}}},
		{"it recurs without its PR", "2: Updated deps. #1?", []edition{{"next": {deps + " #1"}}, {"next": {deps}, "2": {"Updated deps. #1"}}}},
		{"it has recurred before", "2: Updated deps.?", []edition{{"next": {deps}, "1": {deps}}, {"next": {deps}, "2": {"Updated deps."}, "1": {deps}}}},
		{"it recurs, and is edited in its release", "2: Updated deps.?", []edition{{"2": {deps}, "1": {deps}}, {"next": {deps}, "2": {"Updated deps."}, "1": {deps}}}},
		{"it recurs, and is edited as its pre-release becomes final", "2: Updated deps.?", []edition{{"2-rc": {deps}, "1": {deps}}, {"next": {deps}, "2": {"Updated deps."}, "1": {deps}}}},
		{"released in other words, with an older copy", "2: Update all deps.?", []edition{{"next": {deps}, "1": {deps}}, {"2": {"Update all deps."}, "1": {deps}}}},
		{"it stays, and its lookalike is released", "next: " + deps, []edition{{"next": {deps, "Update dev deps", "A"}}, {"next": {deps}, "2": {"Updated dev deps", "A"}}}},
		{"it stays, and another number is released", "next: Bump Go to 1.22", []edition{{"next": {"Bump Go to 1.22", "A", "B"}}, {"next": {"Bump Go to 1.22"}, "2": {"Bump Go to 1.21", "A", "B"}}}},
	} {
		m := c.editions[0].build(t, &Manifest{})
		link := m.linkTo(slices.Max(slices.Collect(maps.Keys(c.editions[0]))))
		for _, e := range c.editions[1:] {
			m = e.build(t, m)
		}
		if got := c.editions[len(c.editions)-1].describe(m, link); got != c.want {
			t.Errorf("%s: the link leads to %q, want %q", c.name, got, c.want)
		}
	}
}

func TestANewSpellingLearnsEveryAnchor(t *testing.T) {
	m := edition{"1": {"Moved #1", "Dropped #2", "Kept #3"}}.build(t, &Manifest{})
	m = edition{"1": {"Kept #3"}, "2": {"Moved #1"}}.build(t, m)
	m = edition{"v1": {"Kept #3"}, "2": {"Moved #1"}}.build(t, m)
	if got := fmt.Sprint(m.Releases["v1"].Gone, m.Releases["1"].Gone); got != "map[pr-1:2#pr-1 pr-2:] map[pr-1:2#pr-1 pr-2: pr-3:v1#pr-3]" {
		t.Errorf("got %s", got)
	}
}

func TestAnEarlyManifestIsCarried(t *testing.T) {
	m, err := Parse("site", []byte(`{"format": 1, "releases": {
		"next": {"gone": {"pr-1": "2-rc#pr-1"}}, "2-rc": {"gone": {"pr-1": "2#pr-1"}},
		"2": {"notes": ["pr-1", "pr-2", "note-0a1b2c3d,note-99887766 4e5891be7de6"]}}}`))
	if err != nil {
		t.Fatal(err)
	}
	now := edition{"2": {"The old cache is removed", "Second #2", "First #1"}}
	m = now.build(t, m)
	for link, want := range map[string]string{
		"next#pr-1": "2: First #1", "2#pr-2": "2: Second #2",
		"2#note-0a1b2c3d": "2: The old cache is removed?", "2#note-99887766": "2: The old cache is removed?",
	} {
		if got := now.describe(m, link); got != want {
			t.Errorf("%s leads to %q, want %q", link, got, want)
		}
	}
}

func TestANoteWithNoSketchIsFoundByElimination(t *testing.T) {
	for want, notes := range map[string][]string{
		"1: Fix a crash. #22?": {"Kept #5", "Fix a crash. #22"},
		"gone":                 {"Kept #5", "Fix a crash. #22", "Quieter logs #6"},
	} {
		last := edition{"1": {"Fix a crash #21", "Kept #5"}}.build(t, &Manifest{})
		last.Releases["1"].Notes[0].Sketch = ""
		now := edition{"1": notes}
		if got := now.describe(now.build(t, last), "1#pr-21"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestJoinKeepsBothHistories(t *testing.T) {
	first := edition{"next": {"Faster", "Smaller #1"}}
	stale, now := first.build(t, &Manifest{}), edition{"2": {"Faster", "Smaller #1"}, "next": {"Newer #2"}}
	link, ahead := stale.linkTo("next"), now.build(t, first.build(t, &Manifest{}))
	stale.URLs, ahead.URLs = []string{"x/"}, []string{"y/"}
	joined := &Manifest{}
	joined.Join(stale)
	joined.Join(ahead)
	m := now.build(t, joined)
	if got := fmt.Sprint(joined.URLs, now.describe(m, link), ", ", now.describe(m, "next#pr-2")); got != "[x/ y/]2: Faster, next: Newer #2" {
		t.Errorf("got %s", got)
	}
}

// BenchmarkRewording shows how the time grows when every note is reworded.
func BenchmarkRewording(b *testing.B) {
	for _, n := range []int{500, 2000, 8000} {
		before, after := edition{}, edition{}
		for i := range n {
			before["1"] = append(before["1"], fmt.Sprintf("Fix the crash number %d in the parser of module m%d", i, i))
			after["1"] = append(after["1"], fmt.Sprintf("Fixed a crash, number %d, in the parser of module m%d", n-1-i, n-1-i))
		}
		last := before.build(b, &Manifest{})
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				after.build(b, last)
			}
		})
	}
}
