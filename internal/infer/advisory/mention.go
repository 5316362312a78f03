package advisory

import (
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/text/markdown"
)

// mention is an id in a text. One that stands only in a link's address is
// taken to follow the text's first line.
type mention struct {
	id, alias  string
	start, end int
}

func (m *mention) isOnlyLinked() bool { return m.start == m.end }

func mentionsIn(text *markdown.Text) []mention {
	var mentions []mention
	for start, id := range changelog.AdvisoryIDs(text.Plain) {
		m := mention{id: id, start: start, end: start + len(id)}
		if n := len(mentions); n > 0 && areAliases(text.Plain, mentions[n-1], m) {
			mentions[n-1].join(m.id)
			mentions[n-1].end = m.end
		} else {
			mentions = append(mentions, m)
		}
	}
	linked := linkedIDs(text)
	if len(mentions) == 1 && len(linked) == 1 && mentions[0].canJoin(linked[0]) {
		mentions[0].join(linked[0])
	}
	if len(mentions) == 0 && len(linked) > 0 {
		line, _, _ := strings.Cut(text.Plain, "\n")
		end := len(strings.TrimRight(line, ". "))
		for _, id := range linked {
			mentions = append(mentions, mention{id: id, start: end, end: end})
		}
	}
	return mentions
}

// areAliases reports whether a CVE and a GHSA stand side by side, as in
// "GHSA-… / CVE-…". A comma or a word between them makes a list.
func areAliases(text string, a, b mention) bool {
	return a.canJoin(b.id) && strings.Trim(text[a.end:b.start], " /().[]") == ""
}

func (m *mention) canJoin(id string) bool {
	return m.alias == "" && changelog.IsCVE(m.id) != changelog.IsCVE(id)
}

// join gives the mention its other id. The CVE is the main one.
func (m *mention) join(id string) {
	if m.alias = id; changelog.IsCVE(id) {
		m.id, m.alias = id, m.id
	}
}

func linkedIDs(text *markdown.Text) []string {
	var ids []string
	for _, address := range text.Refs(markdown.RefLink) {
		for _, id := range changelog.AdvisoryIDs(address) {
			ids = append(ids, id)
		}
	}
	return collect.Distinct(ids)
}
