package markdown

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
)

// Anchor returns the id that GitHub gives a heading: "v1274" for "v1.27.4".
func Anchor(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsMark(r) && !unicode.In(r, unicode.Variation_Selector, unicode.Me):
			return r // such as the vowels of Hindi; those left out are parts of emoji
		case r == ' ':
			return '-'
		case r == '-', r == '_', unicode.IsLetter(r), unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// Anchors hands out the ids of one page. The zero value is an empty page.
type Anchors map[string]int

// Add returns an unused id for a heading. Like GitHub, it numbers repeats.
func (a *Anchors) Add(heading string) string {
	if *a == nil {
		*a = Anchors{}
	}
	base := cmp.Or(Anchor(heading), "section")
	id := base
	for (*a)[id] > 0 {
		id = base + "-" + strconv.Itoa((*a)[base])
		(*a)[base]++
	}
	(*a)[id] = 1
	return id
}
