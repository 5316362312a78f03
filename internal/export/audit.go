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

// Audit is what is known against a version, ready to print.
type Audit struct {
	*upgrade.Audit
	Product *linked.Product
	Others  []string // the names of the site's other products, if the user chose none
}

type auditJSON struct {
	Schema      int            `json:"schema"`
	From        string         `json:"from"`
	To          *string        `json:"to"`
	AffectedBy  []advisoryJSON `json:"affected_by"`
	NotStated   []advisoryJSON `json:"not_stated"`
	Advisories  []advisoryJSON `json:"advisories"`
	Regressions []*changeJSON  `json:"regressions"`
	Recommended *string        `json:"recommended"`
	Best        *string        `json:"best_in_series"`
	Beyond      *string        `json:"first_clear"`
	Others      []string       `json:"other_products,omitempty"`
	findingsJSON
}

// WriteJSON writes the audit for scripts.
func (a Audit) WriteJSON(w io.Writer) error {
	p := a.Product
	out := auditJSON{
		Schema: schema, From: a.From.Version.String(),
		AffectedBy: advisoriesJSON(p, a.Open()), NotStated: advisoriesJSON(p, a.NotStated), Advisories: advisoriesJSON(p, a.Mended),
		Recommended: versionOf(a.Recommended), Best: versionOf(a.Best), Beyond: versionOf(a.Beyond),
		Regressions: regressionsJSON(p, a.Regressions), findingsJSON: findingsJSONOf(p, a.Findings), Others: a.Others,
	}
	if a.To != nil {
		out.To = versionOf(&a.To.Target)
	}
	return writeIndented(w, out)
}

func versionOf(t *advisory.Target) *string {
	if t == nil {
		return nil
	}
	return new(t.Version.String())
}

// WriteMarkdown writes the audit for people.
func (a Audit) WriteMarkdown(w io.Writer) error {
	var b strings.Builder
	p := a.Product
	fmt.Fprintf(&b, "# Audit of %s%s", markdown.Escape(p.Label()), a.From.Version)
	if a.To != nil {
		fmt.Fprintf(&b, " to %s", a.To.Version)
	}
	b.WriteString("\n\n")
	if writeEnd(&b, a.From); a.To != nil {
		writeEnd(&b, *a.To)
	}
	b.WriteString(Standing(a.Advice) + "\n")
	if upgrade := Recommendation(a.Advice); upgrade != "" {
		b.WriteString(upgrade + "\n")
	}
	b.WriteString("This knows only what the changelogs say, so it is no proof that a version is safe.\n")
	if len(a.Others) > 0 {
		fmt.Fprintf(&b, "It is about %s alone. Audit each other product with `--product`: %s.\n", markdown.Escape(p.Name), markdown.Escape(strings.Join(a.Others, ", ")))
	}
	if a.Findings != nil {
		writeFindings(p, &b, a.From.Version.String(), a.Findings)
	}
	writeOpenAdvisories(p, &b, a.Target.Version.String(), a.Advisories)
	writeRegressions(p, &b, a.Target.Version.String(), a.Regressions)
	writeAdvisories(p, &b, "Fixed by the upgrade", "", a.Mended)
	return writeReport(w, b.String())
}

func writeEnd(b *strings.Builder, end upgrade.End) {
	if end.Typed != "" {
		b.WriteString(wording.TakenAs.Markdown(wording.With{"typed": end.Typed, "release": end.Version}) + "\n")
	}
	switch {
	case !end.Listed:
		fmt.Fprintf(b, "An advisory names %s, but the changelogs have no notes for it. It is taken to build on %s.\n", end.Version, end.Release.Version)
	case end.Release.Draft:
		fmt.Fprintf(b, "%s is a draft.\n", end.Version)
	case end.Release.Yanked:
		fmt.Fprintf(b, "%s was yanked.\n", end.Version)
	}
}

// Standing says in a sentence or two what is known against a version.
func Standing(a upgrade.Advice) string {
	var known []string
	if n := len(a.Affects); n > 0 {
		known = append(known, "is affected by "+english.Count(n, "advisory"))
	}
	if n := len(a.LacksFix); n > 0 {
		known = append(known, "lacks "+english.Count(n, "later security fix"))
	}
	if n := len(a.Regressions); n > 0 {
		known = append(known, "has "+english.Count(n, "known regression"))
	}
	var sentences []string
	if known != nil {
		sentences = append(sentences, a.Target.Version.String()+" "+strings.Join(known, ", and ")+".")
	}
	if len(a.Open()) == 0 {
		sentences = append(sentences, "The changelogs state no advisory that affects "+a.Target.Version.String()+".")
	}
	text := strings.Join(sentences, " ")
	if n := len(a.NotStated); n > 0 {
		text += " It is not stated whether it is affected by " + english.Count(n, "other advisory") + "."
	}
	return text
}

// Recommendation names the smallest upgrade that ends what is known against a
// version. It is empty if nothing is.
func Recommendation(a upgrade.Advice) string {
	if a.Recommended != nil {
		return "The smallest upgrade that ends all that is known against it is " + targetName(a.Recommended) + "."
	}
	if len(a.Open())+len(a.Regressions) == 0 {
		return ""
	}
	text := "No release of its series ends all that is known against it."
	if a.Best != nil {
		text += " The one that ends most is " + targetName(a.Best) + "."
	}
	if a.Beyond != nil {
		return text + " The lowest later release that ends all is " + targetName(a.Beyond) + "."
	}
	return text + " Nor is a later one known to."
}

func targetName(t *advisory.Target) string {
	if !t.Listed {
		return t.Version.String() + ", which an advisory names and the changelogs lack"
	}
	return t.Version.String()
}
