package advisory

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/facts"
	"changesite/internal/text/markdown"
)

// aliases has, for an id, all the ids of its advisory. The main one is first: a CVE, or else a GHSA.
type aliases map[string][]string

// aliasesOf joins the ids that the records call the same, and then each GHSA that has no CVE yet to the one beside it in a note.
func aliasesOf(records []facts.Advisory, findings []finding) aliases {
	all := aliases{}
	for _, r := range records {
		all.join(append([]string{r.ID}, r.Aliases...)...)
	}
	for _, f := range findings {
		if f.alias != "" && !changelog.IsCVE(all.main(f.alias)) {
			all.join(f.id, f.alias)
		}
	}
	return all
}

func (all aliases) join(ids ...string) {
	same := slices.Clone(ids)
	for _, id := range ids {
		same = append(same, all[id]...)
	}
	same = collect.Distinct(same)
	slices.SortFunc(same, func(a, b string) int { return cmp.Or(issuerRank(a)-issuerRank(b), strings.Compare(a, b)) })
	for _, id := range same {
		all[id] = same
	}
}

func issuerRank(id string) int {
	switch {
	case changelog.IsCVE(id):
		return 0
	case strings.HasPrefix(id, "GHSA-"):
		return 1
	}
	return 2
}

func (all aliases) main(id string) string {
	if same := all[id]; same != nil {
		return same[0]
	}
	return id
}

func (all aliases) others(id string) []string { return all[id][min(1, len(all[id])):] }

// namedBy returns the id, such as RUSTSEC-2099-0001, that a security note without a CVE or GHSA names or links to, or "".
func (all aliases) namedBy(note *changelog.Note) string {
	if note == nil || len(all) == 0 {
		return ""
	}
	text := note.Body.Plain + " " + strings.Join(note.Body.Refs(markdown.RefLink), " ")
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \n`()[],.:;/=", r) }) {
		if all[word] != nil {
			return word
		}
	}
	return ""
}

// group returns the findings of each advisory, with its main id in them.
func (all aliases) group(findings []finding) [][]finding {
	var sorted [][]finding
	place := map[any]int{}
	for _, f := range findings {
		if f.id == "" {
			f.id = all.namedBy(f.Note)
		}
		if f.id = all.main(f.id); f.id != "" {
			f.key = f.id
		}
		if _, known := place[f.key]; !known {
			place[f.key], sorted = len(sorted), append(sorted, nil)
		}
		sorted[place[f.key]] = append(sorted[place[f.key]], f)
	}
	return sorted
}
