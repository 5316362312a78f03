package export

import (
	"fmt"
	"io"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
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
}

// WriteJSON writes the audit for scripts.
func (a Audit) WriteJSON(w io.Writer) error {
	p := a.Product
	out := auditJSON{
		Schema: schema, From: a.From.Version.String(),
		AffectedBy: advisoriesJSON(p, a.Open()), NotStated: advisoriesJSON(p, a.NotStated), Advisories: advisoriesJSON(p, a.Mended),
		Recommended: versionOf(a.Recommended), Best: versionOf(a.Best), Beyond: versionOf(a.Beyond),
		Regressions: regressionsJSON(p, a.Regressions), findingsJSON: findingsJSONOf(p, a.Findings), Others: a.Others,
		introsJSON: introsJSONOf(p, a.Intros),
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

// WriteMarkdown writes the audit for people.
func (a Audit) WriteMarkdown(w io.Writer) error {
	var b strings.Builder
	p := a.Product
	fmt.Fprintf(&b, "# Audit of %s%s", markdown.Escape(p.Label()), a.From.Version)
	if a.To != nil {
		fmt.Fprintf(&b, " to %s", a.To.Version)
	}
	b.WriteString("\n\n")
	if a.Oldest != nil {
		writeGap(&b, a.From.Version, a.Oldest, "checked")
	} else {
		writeEnd(&b, a.From)
	}
	if a.To != nil {
		writeEnd(&b, *a.To)
	}
	b.WriteString(Standing(a.Advice) + "\n")
	if upgrade := Recommendation(a.Advice); upgrade != "" {
		b.WriteString(upgrade + "\n")
	}
	b.WriteString("This knows only what the changelogs say, so it is no proof that a version is safe.\n")
	if len(a.Others) > 0 {
		fmt.Fprintf(&b, "It is about %s alone. Audit each other product with `--product`: %s.\n",
			markdown.Escape(p.Name), markdown.Escape(strings.Join(a.Others, ", ")))
	}
	writeIntros(p, &b, a.Intros)
	writeProseOnly(p, &b, a.Intros)
	if a.Findings != nil {
		writeFindings(p, &b, a.From.Version.String(), a.Findings)
	}
	writeOpenAdvisories(p, &b, a.Target.Version.String(), a.Advisories)
	writeRegressions(p, &b, a.Target.Version.String(), a.Regressions)
	writeAdvisories(p, &b, "Fixed by the upgrade", "", a.Mended)
	return writeReport(w, b.String())
}

// writeGap says what a report leaves undone for a start version that is older than the changelogs.
func writeGap(b *strings.Builder, from version.Version, oldest *changelog.Release, undone string) {
	fmt.Fprintf(b, "**The changelogs start at %s, so what changed between %s and that release is not %s.**\n", oldest.Version, from, undone)
}

func writeEnd(b *strings.Builder, end upgrade.End) {
	if end.Typed != "" {
		b.WriteString(wording.TakenAs.Markdown(wording.With{"typed": end.Typed, "release": end.Version}) + "\n")
	}
	switch {
	case !end.Listed:
		fmt.Fprintf(b, "An advisory names %s, but the changelogs have no notes for it. It is taken to build on %s.\n",
			end.Version, end.Release.Version)
	case end.Release.Draft:
		fmt.Fprintf(b, "%s is a draft.\n", end.Version)
	case end.Release.Yanked:
		fmt.Fprintf(b, "%s was yanked.\n", end.Version)
	}
}

// Standing says in a sentence or two which known issues a version has.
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
	switch n := len(a.NotStated); {
	case n == 1:
		sentences = append(sentences, "1 other advisory doesn't say whether it affects this version.")
	case n > 1:
		sentences = append(sentences, english.Count(n, "other advisory")+" don't say whether they affect this version.")
	}
	return strings.Join(sentences, " ")
}

// Recommendation names the smallest upgrade that fixes a version's known issues. It is empty if there are none.
func Recommendation(a upgrade.Advice) string {
	n, noun := len(a.Open())+len(a.Regressions), "known security issue"
	if len(a.Regressions) > 0 {
		noun = "known issue"
	}
	switch {
	case n == 0:
		return ""
	case a.Recommended != nil:
		return "Upgrade to " + targetName(a.Recommended) + " to fix " + allOf(n, noun) + "."
	}
	best := ""
	if a.Best != nil {
		best = " In this series, " + targetName(a.Best) + " has the fewest."
	}
	if a.Beyond == nil {
		return "No later release is known to be free of issues." + best
	}
	return "No later release of this series is free of known issues." + best +
		" Upgrade to " + targetName(a.Beyond) + " to fix " + allOf(n, noun) + "."
}

// allOf returns "the issue", "both issues" or "all 3 issues".
func allOf(n int, noun string) string {
	switch n {
	case 1:
		return "the " + noun
	case 2:
		return "both " + english.Plural(noun)
	}
	return "all " + english.Count(n, noun)
}

func targetName(t *advisory.Target) string {
	if !t.Listed {
		return t.Version.String() + " (named by an advisory, but not in the changelogs)"
	}
	return t.Version.String()
}
