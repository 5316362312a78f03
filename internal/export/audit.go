package export

import (
	"fmt"
	"io"
	"strings"

	"changesite/internal/export/wording"
	"changesite/internal/infer/advisory"
	"changesite/internal/links/linked"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
	"changesite/internal/upgrade"
)

// Audit is the known issues of a version, ready to print.
type Audit struct {
	*upgrade.Audit
	Product *linked.Product
	Others  []string // the names of the site's other products, if the user chose none
}

type auditJSON struct {
	Schema      int            `json:"schema"`
	From        string         `json:"from"`
	To          *string        `json:"to"`
	NotesStart  string         `json:"notes_start,omitempty"`
	NewerTags   []string       `json:"newer_tags,omitempty"`
	AffectedBy  []advisoryJSON `json:"affected_by"`
	NotStated   []advisoryJSON `json:"not_stated"`
	Advisories  []advisoryJSON `json:"advisories"`
	Regressions []*changeJSON  `json:"regressions"`
	Recommended *string        `json:"recommended"`
	Best        *string        `json:"best_in_series"`
	Beyond      *string        `json:"first_clear"`
	Others      []string       `json:"other_products,omitempty"`
	findingsJSON
	introsJSON
	supportsJSON
}

// WriteJSON writes the audit for scripts.
func (a Audit) WriteJSON(w io.Writer) error {
	p := a.Product
	out := auditJSON{
		Schema: schema, From: a.From.Version.String(), NewerTags: a.NewerTags,
		AffectedBy: advisoriesJSON(p, a.Open()), NotStated: advisoriesJSON(p, a.NotStated), Advisories: advisoriesJSON(p, a.Mended),
		Recommended: versionOf(a.Recommended), Best: versionOf(a.Best), Beyond: versionOf(a.Beyond),
		Regressions: regressionsJSON(p, a.Regressions), findingsJSON: findingsJSONOf(p, a.Findings), Others: a.Others,
		introsJSON: introsJSONOf(p, a.Intros), supportsJSON: a.supportsJSON(),
	}
	if a.To != nil {
		out.To = versionOf(&a.To.Target)
	}
	if a.Oldest != nil {
		out.NotesStart = a.Oldest.Version.String()
	}
	return writeIndented(w, out)
}

func versionOf(t *advisory.Target) *string {
	if t == nil {
		return nil
	}
	return new(t.Version.String())
}

// WriteMarkdown writes the audit for people: the answer, the user's own files, and then the details.
func (a Audit) WriteMarkdown(w io.Writer) error {
	var b strings.Builder
	p, target := a.Product, a.Target.Version.String()
	fmt.Fprintf(&b, "# Audit of %s%s", markdown.Escape(p.Label()), a.From.Version)
	if a.To != nil {
		fmt.Fprintf(&b, " to %s", a.To.Version)
	}
	b.WriteString("\n")
	writeGap(&b, a.From.Version, a.Oldest)
	writeSentences(&b, a.answer()...)
	a.writeSupport(&b)
	writeSentences(&b, a.caveats()...)
	a.writeHints(&b)
	if a.Findings != nil {
		writeFindings(p, &b, a.From.Version.String(), a.Findings)
	}
	writeIntros(p, &b, a.Intros)
	writeProseOnly(p, &b, a.Intros)
	writeOpenAdvisories(p, &b, target, a.Advisories)
	writeRegressions(p, &b, target, a.Regressions)
	writeOutcomes(p, &b, target, upgrade.Advisories{Mended: a.Mended}, nil)
	return writeReport(w, b.String())
}

// answer says which issues the version has, and what to do about them.
func (a Audit) answer() []string {
	sentences := []string{Standing(a.Advice), Recommendation(a.Advice)}
	if n := len(a.Mended); n > 0 {
		fixed := fmt.Sprintf("Going from %s to %s fixes %s.", a.From.Version, a.Target.Version, english.Count(n, "security issue"))
		return append([]string{fixed}, sentences...)
	}
	return sentences
}

// caveats says which releases were audited, and how far the answer can be trusted.
func (a Audit) caveats() []string {
	sentences := []string{Doubts(a.Advice)}
	if len(a.NewerTags) > 0 {
		sentences = append(sentences, "Git has tags with no release notes here, which may fix more: "+strings.Join(a.NewerTags, ", ")+".")
	}
	if a.Oldest == nil {
		sentences = append(sentences, describeEnd(a.From)...)
	}
	if a.To != nil {
		sentences = append(sentences, describeEnd(*a.To)...)
	}
	return append(sentences, "There may be issues that the release notes and advisories here don't mention.")
}

// writeHints names the flags for what this audit left unchecked.
func (a Audit) writeHints(b *strings.Builder) {
	switch {
	case a.Findings == nil && a.To == nil:
		b.WriteString("\nTo see what an upgrade breaks in your files, add `--to VERSION --against PATH`.\n")
	case a.Findings == nil:
		b.WriteString("\nTo see what the upgrade breaks in your files, add `--against PATH`.\n")
	}
	if a.To != nil && a.To.Release != a.From.Release {
		b.WriteString("\nFor the upgrade's required actions and removals, run `changesite diff` with the same versions.\n")
	}
	if len(a.Others) > 0 {
		fmt.Fprintf(b, "\nThis covers only %s. Audit each other product with `--product`: %s.\n",
			markdown.Escape(a.Product.Name), markdown.Escape(strings.Join(a.Others, ", ")))
	}
}

func describeEnd(end upgrade.End) []string {
	var sentences []string
	values := wording.With{"typed": end.Typed, "release": end.Version}
	if end.Typed != "" {
		sentences = append(sentences, wording.TakenAs.Text(values))
	}
	switch {
	case end.OnlyFacts:
		return append(sentences, fmt.Sprintf("%s has no release notes here, so only published data covers what changed after %s.",
			end.Version, end.Release.Version))
	case !end.Listed:
		return append(sentences, fmt.Sprintf("%s The audit assumes that it builds on %s.",
			unlisted(end.Version.String()), end.Release.Version))
	case end.Release.Draft:
		return append(sentences, wording.Draft.Text(values))
	case end.Release.Yanked:
		return append(sentences, fmt.Sprintf("%s was yanked: its authors withdrew it.", end.Version))
	}
	return sentences
}
