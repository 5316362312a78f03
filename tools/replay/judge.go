package main

import (
	"fmt"
	"io"
	"strings"

	"changesite/internal/changelog"
)

// link is a note's URL as some edition gave it, and what has happened to it since.
type link struct {
	url  string
	note *note // as it last was

	changed, guessed, dead, wrong bool
}

// judge follows every link through the editions.
type judge struct {
	details        io.Writer
	builds, failed int
	last           []*note
	links          []*link
	known          map[string]*link
}

func (j *judge) follow(commit string, next *edition) {
	heirs := heirsOf(j.last, next.notes)
	for _, l := range j.links {
		var target *note
		page, i, guessed := next.manifest.Follow(l.url)
		if i >= 0 {
			target = next.pages[page][i]
		}
		was := *l
		if l.follow(heirs[l.note], target, guessed); l.dead != was.dead || l.wrong != was.wrong {
			fmt.Fprintf(j.details, "%s: %s (dead %v, wrong %v)\n", commit, l.url, l.dead, l.wrong)
			fmt.Fprintf(j.details, "  was   %v\n  is    %v\n  leads %v\n", was.note, heirs[was.note], target)
		}
	}
	if j.known == nil {
		j.known = map[string]*link{}
	}
	for _, n := range next.notes {
		if j.known[n.url] == nil {
			j.known[n.url] = &link{url: n.url, note: n}
			j.links = append(j.links, j.known[n.url])
		}
	}
	j.builds, j.last = j.builds+1, next.notes
}

// follow judges where the link now leads. heir is what its note has truly become. Either may be nil.
func (l *link) follow(heir, target *note, guessed bool) {
	if heir == nil {
		l.followRemoved(target, guessed)
		return
	}
	if target.tookPR(l.note, heir) {
		heir = target
	}
	arrives := target != nil && sameWords(target, heir)
	l.changed = l.changed || heir.page != l.note.page || heir.text != l.note.text
	l.guessed = l.guessed || arrives && guessed
	l.dead = l.dead || !arrives
	l.wrong = l.wrong || target != nil && !guessed && !arrives
	l.note = heir
}

// followRemoved judges a link whose note has no heir.
func (l *link) followRemoved(target *note, guessed bool) {
	// A note may be rewritten under its PR, or return after it was removed.
	isItself := target != nil && (target.sharesPR(l.note) || sameWords(target, l.note))
	if isItself && !guessed {
		l.note = target
	}
	l.wrong = l.wrong || target != nil && !guessed && !isItself
}

// tookPR reports whether n, which may be nil, is the part of a split note that has its PR.
func (n *note) tookPR(whole, rest *note) bool {
	return n != nil && n.sharesPR(whole) && !rest.sharesPR(whole) && strings.Contains(whole.text, n.text)
}

func sameWords(a, b *note) bool {
	return a.text == b.text || changelog.Words(a.text) == changelog.Words(b.text)
}

// score counts links. A dead one has at some time led to no note, or by a guess to another, though its own was there.
type score struct{ builds, failed, links, changed, guessed, dead, wrong int }

func (j *judge) total() score {
	count := func(holds func(*link) bool) (n int) {
		for _, l := range j.links {
			if holds(l) {
				n++
			}
		}
		return n
	}
	return score{
		builds: j.builds, failed: j.failed, links: len(j.links),
		changed: count(func(l *link) bool { return l.changed }), guessed: count(func(l *link) bool { return l.guessed }),
		dead: count(func(l *link) bool { return l.dead }), wrong: count(func(l *link) bool { return l.wrong }),
	}
}

func (s *score) add(o score) {
	*s = score{
		s.builds + o.builds, s.failed + o.failed, s.links + o.links,
		s.changed + o.changed, s.guessed + o.guessed, s.dead + o.dead, s.wrong + o.wrong,
	}
}

func (s *score) print(table io.Writer, name string) {
	fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t\n", name, s.builds, s.failed, s.links, s.changed, s.guessed, s.dead, s.wrong)
}
