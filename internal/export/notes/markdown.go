package notes

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// sizeLimit returns the most characters that a forge takes for a release's text.
func sizeLimit(forge changelog.Forge) int {
	if forge == changelog.GitLab {
		return 1_000_000
	}
	return 125_000
}

// Markdown returns the release for a forge's release page. If that is too long for
// the forge, it keeps the most pressing pieces, and links to the rest.
func (r Release) Markdown() string {
	all := append(r.pieces(), r.closing()...)
	texts := make([]string, len(all))
	for i, p := range all {
		texts[i] = r.markdownOf(p)
	}
	limit := sizeLimit(r.Product.Repository.Forge)
	if whole := join(all, texts); len(whole) <= limit {
		return whole
	}
	order := r.mostPressingFirst(all)
	shortened := func(keep int) string {
		kept := make([]string, len(all))
		for _, i := range order[:keep] {
			kept[i] = texts[i]
		}
		keepHeadings(all, texts, kept)
		return r.shortenedNotice(all, kept) + "\n\n" + join(all, kept)
	}
	return shortened(sort.Search(len(order), func(n int) bool { return len(shortened(n+1)) > limit }))
}

func (r Release) markdownOf(p piece) string {
	text := markdown.Portable(p.source, func(written string) string { return r.address(p, written) })
	switch {
	case p.level > 0:
		return strings.Repeat("#", p.level) + " " + strings.ReplaceAll(text, "\n", " ")
	case !p.isItem:
		return text
	}
	if credit := r.creditOf(p.note, link); credit != "" && p.parsed.Inline {
		text += " " + credit
	} else if credit != "" {
		text += "\n\n" + credit
	}
	return "- " + tagOf(p.note) + strings.ReplaceAll(strings.ReplaceAll(text, "\n", "\n  "), "\n  \n", "\n\n")
}

// join leaves out the pieces whose text is "".
func join(all []piece, texts []string) string {
	var b strings.Builder
	inList := false
	for i, p := range all {
		if texts[i] == "" {
			continue
		}
		if b.Len() > 0 && (!inList || !p.isItem) {
			b.WriteByte('\n')
		}
		b.WriteString(texts[i] + "\n")
		inList = p.isItem
	}
	return b.String()
}

// mostPressingFirst returns the indexes of the pieces, without the sections' headings.
func (r Release) mostPressingFirst(all []piece) (order []int) {
	rank := func(p piece) [2]int {
		switch {
		case p.section == nil:
			return [2]int{0}
		case p.section.Role.IsInventory():
			return [2]int{5}
		case p.note == nil && (p.section.Parent == nil || p.section.Role != changelog.RoleNotes && p.section.Role != changelog.RoleProse):
			return [2]int{1} // the introduction, and what it says of actions, advisories and known issues
		case p.note == nil:
			return [2]int{3}
		}
		if group := r.Product.GroupOf(r.Product.ChangeOf(p.note)); group.Rank > catalog.GroupDeprecation.Rank {
			return [2]int{4, group.Rank}
		}
		return [2]int{2, r.Product.GroupOf(r.Product.ChangeOf(p.note)).Rank}
	}
	for i, p := range all {
		if p.level == 0 || p.section == nil {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int {
		x, y := rank(all[a]), rank(all[b])
		return slices.Compare(x[:], y[:])
	})
	return order
}

// keepHeadings adds to kept the headings of the sections that keep something.
func keepHeadings(all []piece, texts, kept []string) {
	used := map[*changelog.Section]bool{}
	for i, p := range slices.Backward(all) {
		if p.level > 0 && used[p.section] && p.section != nil {
			kept[i] = texts[i]
		}
		for s := p.section; kept[i] != "" && s != nil; s = s.Parent {
			used[s] = true
		}
	}
}

func (r Release) shortenedNotice(all []piece, kept []string) string {
	notes := 0
	for i, p := range all {
		if p.note != nil && kept[i] == "" {
			notes++
		}
	}
	left := "more text"
	if notes > 0 {
		left = english.Count(notes, "more note")
	}
	rest := cmp.Or(r.onSite(r.Product.URLs.Release(r.Release)), r.Product.Repository.Source(r.Origin))
	return "> To fit this page, the most pressing changes are kept. " + link("The full notes", rest) + " have " + left + "."
}
