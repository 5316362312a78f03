package export

import (
	"io"
	"regexp"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/links/linked"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// writeReport writes Markdown, which may quote anything, to what may be a terminal.
func writeReport(w io.Writer, report string) error {
	_, err := io.WriteString(w, diag.Printable(report))
	return err
}

// writeList writes a heading, a remark if there is one, and a bullet for each item. Without items it writes nothing.
func writeList[T any](b *strings.Builder, title, remark string, items []T, bullet func(T) string) {
	if len(items) == 0 {
		return
	}
	b.WriteString("\n## " + title + "\n\n")
	if remark != "" {
		b.WriteString(remark + "\n\n")
	}
	for _, item := range items {
		b.WriteString(bullet(item) + "\n")
	}
}

// ChangeMarkdown returns a change as a bullet, safe to paste where HTML is allowed.
func ChangeMarkdown(p *linked.Product, change *catalog.Change) string {
	text := wordingsMarkdown(p, change)
	// A report lists removals and deprecations together, so it says which one this is if only the note's heading does.
	if kind := change.RetiringKind(); kind != "" && !retiringWord.MatchString(change.Main.Body.Plain) {
		text = OpenBullet(text) + " (marked as a " + kind + ")"
	}
	for _, mark := range p.RevertMarks(change, nil) {
		text = OpenBullet(text) + " **" + markdown.Escape(mark.String()) + ".**"
	}
	return text
}

var retiringWord = regexp.MustCompile(`(?i)remov|deprecat|drop|delet|no longer`)

// wordingsMarkdown is like [ChangeMarkdown], without what became of the change.
func wordingsMarkdown(p *linked.Product, change *catalog.Change) string {
	var texts []string
	for _, note := range change.Wordings {
		if note.Release != change.Main.Release {
			texts = append(texts, "In the notes of "+markdown.Escape(note.Release.Version.String())+":")
		}
		texts = append(texts, withWholeLinks(p, note.Text, note.Body, note.File))
	}
	return bullet(p, strings.Join(texts, "\n\n"), change.PR)
}

func bullet(p *linked.Product, text string, number int) string {
	text = markdown.Defuse(text)
	pr := p.PR(number)
	if pr != nil && (strings.HasSuffix(text, "```") || strings.HasSuffix(text, "~~~")) {
		text += "\n"
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\n", "\n  "), "\n  \n", "\n\n")
	switch {
	case pr == nil:
		return "- " + text
	case pr.URL == "":
		return "- " + text + " (#" + strconv.Itoa(number) + ")"
	}
	return "- " + text + " ([#" + strconv.Itoa(number) + "](" + pr.URL + "))"
}

// SectionMarkdown returns what a section holds.
func SectionMarkdown(p *linked.Product, section *changelog.Section) string {
	var parts []string
	for _, block := range section.Blocks {
		switch {
		case block.Prose != nil:
			parts = append(parts, markdown.Defuse(withWholeLinks(p, block.Prose.Text, block.Prose.Body, section.File)))
		case block.Note != nil:
			text := withWholeLinks(p, block.Note.Text, block.Note.Body, block.Note.File)
			parts = append(parts, bullet(p, text, p.ChangeOf(block.Note).PR))
		case block.Section != nil:
			title := markdown.Escape(english.Excerpt(block.Section.Name(), markdown.MaxNoteSize))
			parts = append(parts, "**"+title+"**", SectionMarkdown(p, block.Section))
		}
	}
	return strings.TrimSpace(strings.Join(parts, "\n\n"))
}

// Versions returns "v1 → v2", or the one version of a module that was added or removed.
func Versions(d *changelog.Dependency) string {
	if d.From != "" && d.To != "" {
		return d.From + " → " + d.To
	}
	return d.From + d.To
}
