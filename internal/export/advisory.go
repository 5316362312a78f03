package export

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/links/linked"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

type advisoryJSON struct {
	ID         *string  `json:"id"`
	Aliases    []string `json:"aliases"`
	URL        string   `json:"url"`
	Title      string   `json:"title"`
	Severity   *string  `json:"severity"`
	Score      *float64 `json:"score"`
	Components []string `json:"components"`
	Affected   []string `json:"affected"`
	Fixed      []string `json:"fixed"`
	Reverted   []string `json:"reverted,omitempty"`
	Withdrawn  bool     `json:"withdrawn,omitempty"`
	Source     string   `json:"source"`
	Product    string   `json:"product,omitempty"`

	Stated        bool         `json:"stated,omitempty"`
	Records       []recordJSON `json:"records,omitempty"`
	Notes         *notedJSON   `json:"notes,omitempty"`
	Disagreements []string     `json:"disagreements,omitempty"`
}

type recordJSON struct {
	ID        string  `json:"id"`
	URL       *string `json:"url"`
	Withdrawn bool    `json:"withdrawn,omitempty"`
}

// notedJSON is what the notes say of an advisory that has a record.
type notedJSON struct {
	Affected []string `json:"affected"`
	Fixed    []string `json:"fixed"`
	Source   string   `json:"source"`
}

func advisoriesJSON(p *linked.Product, advisories []*changelog.Advisory) []advisoryJSON {
	list := make([]advisoryJSON, len(advisories))
	for i, a := range advisories {
		list[i] = advisoryJSON{
			ID: orNull(a.ID), Aliases: orEmpty(a.Aliases), URL: p.URLs.Advisory(a), Title: a.Title,
			Severity: orNull(a.Severity), Score: orNull(a.Score), Components: orEmpty(a.Components),
			Affected: AffectedVersions(a), Fixed: FixedVersions(a), Reverted: revertedVersions(a), Withdrawn: a.Withdrawn != nil,
			Source: p.URLs.Statement(a.Source), Product: productName(p), Stated: a.IsStated(), Disagreements: a.Disagreements,
		}
		for _, r := range a.Records {
			list[i].Records = append(list[i].Records, recordJSON{r.ID, orNull(r.URL), !r.Withdrawn.IsZero()})
		}
		if a.IsStated() {
			list[i].Source = cmp.Or(a.Records[0].URL, list[i].Source)
		}
		if a.Noted != nil {
			list[i].Notes = &notedJSON{AffectedVersions(a.Noted), FixedVersions(a.Noted), p.URLs.Statement(a.Noted.Source)}
		}
	}
	return list
}

// AffectedVersions returns the text of each range.
func AffectedVersions(a *changelog.Advisory) []string {
	texts := []string{}
	for _, r := range a.Affected {
		texts = append(texts, r.Text)
	}
	return texts
}

// orNull makes what is not stated null, rather than "" or 0.
func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// FixedVersions returns the first fix of each series, newest first.
func FixedVersions(a *changelog.Advisory) []string {
	versions := []string{}
	for _, fix := range a.Fixed {
		versions = append(versions, fix.Version.String())
	}
	return versions
}

func revertedVersions(a *changelog.Advisory) []string {
	var versions []string
	for _, s := range a.Reverted() {
		versions = append(versions, s.Release.Version.String())
	}
	return versions
}

// FixName returns a fixed version as a sentence names it.
func FixName(fix changelog.Fix) string {
	if fix.Release != nil && fix.Release.Draft {
		return fix.Version.String() + " (draft)"
	}
	return fix.Version.String()
}

// AdvisoryMarkdown returns an advisory as one line, without a bullet.
func AdvisoryMarkdown(p *linked.Product, a *changelog.Advisory) string {
	return advisoryLine(p, a, true)
}

func advisoryLine(p *linked.Product, a *changelog.Advisory, withTitle bool) string {
	var b strings.Builder
	name := "**" + cmp.Or(a.ID, "Security note") + "**"
	if address := sourceAddress(p, a.Source); address != "" {
		name = "[" + name + "](" + address + ")"
	}
	b.WriteString(name)
	if rating := a.Rating(); rating != "" {
		b.WriteString(", " + rating)
	}
	if withTitle && a.Title != "" {
		b.WriteString(": " + markdown.Escape(strings.TrimRight(english.Excerpt(a.TitleAfterID(), 200), ".")))
	}
	if !strings.HasSuffix(b.String(), "…") {
		b.WriteByte('.')
	}
	var fixes []string
	for _, fix := range a.Fixed {
		fixes = append(fixes, FixName(fix))
	}
	reverted := strings.Join(revertedVersions(a), ", ")
	switch {
	case len(fixes) > 0 && reverted != "":
		b.WriteString(" Fixed in " + strings.Join(fixes, ", ") + ", but the fix is reverted in " + reverted)
	case len(fixes) > 0:
		b.WriteString(" Fixed in " + strings.Join(fixes, ", "))
	case reverted != "":
		b.WriteString(" Its fix is reverted in " + reverted)
	default:
		b.WriteString(" No fix is stated")
	}
	return b.String() + ". (" + provenance(p, a) + ")"
}

// provenance says in Markdown where an advisory is from.
func provenance(p *linked.Product, a *changelog.Advisory) string {
	if !a.IsStated() {
		return "From " + notesOf(a, a.Source.Release) + "."
	}
	text := "From its OSV record."
	if a.Noted != nil {
		notes := notesOf(a, a.Noted.Source.Release)
		if address := sourceAddress(p, a.Noted.Source); address != "" {
			notes = "[" + notes + "](" + address + ")"
		}
		text = "From its OSV record and " + notes + "."
	}
	return strings.Join(append([]string{text}, a.Disagreements...), " ")
}

// notesOf names a release's notes, but not a version that the advisory's line has just given.
func notesOf(a *changelog.Advisory, release *changelog.Release) string {
	if name := release.Version.String(); !slices.Contains(FixedVersions(a), name) && !slices.Contains(revertedVersions(a), name) {
		return "the notes of " + name
	}
	return "the release notes"
}

// sourceAddress returns where a statement can be read from anywhere, or "".
func sourceAddress(p *linked.Product, s changelog.Statement) string {
	if s.Record != nil && s.Record.URL != "" {
		return linkEscaper.Replace(s.Record.URL)
	}
	if address := p.Site.Absolute(p.URLs.Statement(s)); markdown.Scheme(address) != "" {
		return address
	}
	if s.Record != nil {
		return ""
	}
	return p.Repository.Source(s.Origin())
}

// linkEscaper keeps a record's address from ending a Markdown link.
var linkEscaper = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", "\n", "")
