package site

import (
	"bytes"
	"html/template"
	"strconv"

	"changesite/internal/catalog"
	"changesite/internal/site/view"
)

// revertNotices says on a change's page what it reverts, and what reverts it.
func (p *parts) revertNotices(change *catalog.Change) template.HTML {
	if len(change.Reverts)+len(change.RevertedBy) == 0 {
		return ""
	}
	return collectHTML(func(out *bytes.Buffer) {
		for _, relation := range change.Reversals() {
			list := view.LinkList{Label: relation.Label}
			for _, other := range relation.Changes {
				list.Links = append(list.Links, p.changeLink(other))
			}
			p.writeFragment(out, "reverts", &list)
		}
	})
}

// changeLink names a change by its PR and its release.
func (p *product) changeLink(change *catalog.Change) view.Link {
	link := view.Link{URL: href(p.URLs.Change(change)), Text: "a note", Remark: catalog.NameOf(change.Main.Release)}
	if change.PR != 0 {
		link.Text = "#" + strconv.Itoa(change.PR)
	}
	return link
}
