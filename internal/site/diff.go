package site

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/markdown"
)

// Diff is what an upgrade brings, ready to print.
type Diff struct {
	*catalog.Upgrade
	product *product
}

// Diff compares two releases of a product, or of the default one if name is "".
func (s *Site) Diff(name, from, to string) (*Diff, error) {
	index := 0
	if name != "" {
		if index = s.productIndex(name); index < 0 {
			return nil, s.unknownProduct(diag.Position{}, name)
		}
	}
	upgrade, err := s.products[index].Upgrade(from, to)
	return &Diff{upgrade, s.products[index]}, err
}

type dependencyJSON struct {
	Module string `json:"module"`
	From   string `json:"from"`
	To     string `json:"to"`
}

type knownIssuesJSON struct {
	Release string `json:"release"`
	Text    string `json:"text"`
}

// WriteJSON writes the diff for scripts.
func (d *Diff) WriteJSON(w io.Writer) error {
	list := func(changes []*catalog.Change) []*changeJSON {
		encoded := make([]*changeJSON, len(changes))
		for i, change := range changes {
			encoded[i] = d.product.changeJSON(change)
			encoded[i].PrereleaseOnly = d.PrereleaseOnly[change]
		}
		return encoded
	}
	out := struct {
		Schema       int               `json:"schema"`
		From         string            `json:"from"`
		To           string            `json:"to"`
		New          []*changeJSON     `json:"new"`
		AlreadyHad   []*changeJSON     `json:"already_had"`
		Missing      []*changeJSON     `json:"missing"`
		Dependencies []dependencyJSON  `json:"dependencies"`
		KnownIssues  []knownIssuesJSON `json:"known_issues"`
	}{
		schema, d.From.Version.String(), d.To.Version.String(), list(d.New), list(d.AlreadyHad), list(d.Missing),
		[]dependencyJSON{}, []knownIssuesJSON{},
	}
	for _, dependency := range d.Dependencies {
		out.Dependencies = append(out.Dependencies, dependencyJSON{dependency.Module, dependency.From, dependency.To})
	}
	for _, issues := range d.KnownIssues {
		out.KnownIssues = append(out.KnownIssues, knownIssuesJSON{issues.Release.Version.String(), d.product.sectionMarkdown(issues.Section)})
	}
	return writeIndented(w, out)
}

// WriteMarkdown writes the diff for people.
func (d *Diff) WriteMarkdown(w io.Writer) error {
	var b strings.Builder
	p, from, to := d.product, d.From.Version.String(), d.To.Version.String()
	fmt.Fprintf(&b, "# %s%s to %s\n\n%s new, %d already in %s, %d not listed for %s.\n", markdown.Escape(p.label()), from, to,
		count(len(d.New), "change"), len(d.AlreadyHad), from, len(d.Missing), to)
	b.WriteString("The list of required actions is only as complete as the changelog.\n")
	for _, run := range p.Grouped(d.New) {
		d.writeList(&b, markdown.Escape(run.Title), "", run.Changes)
	}
	if len(d.Dependencies) > 0 {
		b.WriteString("\n## Dependencies\n\n")
	}
	for _, dependency := range d.Dependencies {
		fmt.Fprintf(&b, "- `%s`: %s %s\n", dependency.Module, dependency.Action(), versionsLink(&dependency).Text)
	}
	for _, issues := range d.KnownIssues {
		fmt.Fprintf(&b, "\n## Known issues in %s\n\n%s\n", issues.Release.Version, p.sectionMarkdown(issues.Section))
	}
	d.writeList(&b, "Already in "+from, "Releases on the way list these, but "+from+" has them.", d.AlreadyHad)
	d.writeList(&b, "Not listed for "+to, from+" has these, and no release in "+to+" lists them. That is no proof that "+to+" lacks them.", d.Missing)
	_, err := io.WriteString(w, b.String())
	return err
}

func (d *Diff) writeList(b *strings.Builder, title, remark string, changes []*catalog.Change) {
	if len(changes) == 0 {
		return
	}
	fmt.Fprintf(b, "\n## %s\n\n", title)
	if remark != "" {
		b.WriteString(remark + "\n\n")
	}
	for _, change := range changes {
		b.WriteString(d.product.changeMarkdown(change))
		if d.PrereleaseOnly[change] {
			b.WriteString(" (pre-release only)")
		}
		b.WriteByte('\n')
	}
}

// changeMarkdown returns a change as a bullet, safe to paste where HTML is allowed.
func (p *product) changeMarkdown(change *catalog.Change) string {
	var texts []string
	for _, note := range change.Wordings {
		texts = append(texts, note.Text)
	}
	return p.bullet(strings.Join(texts, "\n\n"), change.PR)
}

func (p *product) bullet(text string, number int) string {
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

// sectionMarkdown returns what a section holds.
func (p *product) sectionMarkdown(section *changelog.Section) string {
	var parts []string
	for _, block := range section.Blocks {
		switch {
		case block.Prose != nil:
			parts = append(parts, markdown.Defuse(block.Prose.Text))
		case block.Note != nil:
			parts = append(parts, p.bullet(block.Note.Text, p.ChangeOf(block.Note).PR))
		case block.Section != nil:
			parts = append(parts, "**"+markdown.Escape(excerpt(block.Section.Name(), markdown.MaxNoteSize))+"**", p.sectionMarkdown(block.Section))
		}
	}
	return strings.TrimSpace(strings.Join(parts, "\n\n"))
}
