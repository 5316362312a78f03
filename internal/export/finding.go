package export

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/export/wording"
	"changesite/internal/links/linked"
	"changesite/internal/text/markdown"
	"changesite/internal/upgrade"
	"changesite/internal/upgrade/scan"
)

type findingJSON struct {
	File        string             `json:"file"`
	Line        int                `json:"line"`
	Name        string             `json:"name"`
	Type        changelog.TermType `json:"type"`
	Program     *string            `json:"program"`
	Within      string             `json:"within,omitempty"`
	Effect      changelog.Action   `json:"effect"`
	Announced   bool               `json:"announced"`
	Release     string             `json:"release"`
	Earlier     bool               `json:"earlier,omitempty"`
	Replacement *string            `json:"replacement"`
	Via         []string           `json:"via,omitempty"`
	RemovedIn   string             `json:"removed_in,omitempty"`
	URL         string             `json:"url"`
	Text        string             `json:"text"`
	Stated      bool               `json:"stated,omitempty"`
	sourcesJSON
}

type skippedJSON struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// findingsJSON is the part of an audit that is about the user's files.
type findingsJSON struct {
	Findings      []findingJSON `json:"findings"`
	Possible      []findingJSON `json:"possible"`
	NothingSought bool          `json:"nothing_sought,omitempty"`
	FilesRead     int           `json:"files_read"`
	Skipped       []skippedJSON `json:"skipped"`
}

func findingsJSONOf(p *linked.Product, f *upgrade.Findings) findingsJSON {
	if f == nil {
		f = &upgrade.Findings{}
	}
	out := findingsJSON{Findings: findingList(p, f.Sure), Possible: findingList(p, f.Possible), Skipped: []skippedJSON{}}
	out.NothingSought = f.NothingSought
	for _, file := range f.Files {
		if file.Skipped == "" {
			out.FilesRead++
		} else {
			out.Skipped = append(out.Skipped, skippedJSON{file.Name, file.Skipped})
		}
	}
	return out
}

func findingList(p *linked.Product, findings []upgrade.Finding) []findingJSON {
	list := make([]findingJSON, len(findings))
	for i, f := range findings {
		e := f.Event
		list[i] = findingJSON{
			File: f.File, Line: f.Line, Name: e.Name, Type: e.Type, Program: textOrNull(e.Owner), Within: e.Within,
			Effect: f.Action, Announced: f.Announced, Release: f.Release.Version.String(), Earlier: f.Earlier,
			Replacement: textOrNull(f.Replacement), Via: f.Via, URL: p.EventURL(e), Text: e.Sentence,
			Stated: e.IsStated(), sourcesJSON: sourcesJSONOf(p, e),
		}
		if e.Fact != nil {
			list[i].Release = e.Version().String()
		}
		if f.Ahead != nil {
			list[i].RemovedIn = f.Ahead.When()
		}
	}
	return list
}

// GroupHeading returns the title for a group of findings, and a remark to go under it, or "".
func GroupHeading(group upgrade.Group) (title, remark string) {
	if group == upgrade.AnnouncedRemovals {
		return "Removal announced, but not confirmed",
			"Check these before you upgrade. No note says whether they were removed, and a postponed removal can come in any release."
	}
	return [...]string{
		upgrade.StatedRemovals: "Removed or renamed", upgrade.Deprecations: "Deprecated", upgrade.Stages: "Changed defaults and stability",
	}[group], ""
}

func writeGroupHeading(b *strings.Builder, group upgrade.Group) {
	title, remark := GroupHeading(group)
	fmt.Fprintf(b, "\n### %s\n", title)
	if remark != "" {
		fmt.Fprintf(b, "\n%s\n", remark)
	}
}

// ReplacementAdvice returns what to use instead of a term, as Markdown with a space before it, or "".
// replaced is how many of the check's successors have taken over.
func ReplacementAdvice(c *upgrade.Check, replaced int) string {
	switch name, via := c.ReplacementAfter(replaced); {
	case name != "" || replaced == 0:
		return useInstead(name)
	case c.Successors[replaced-1].Ends:
		return " Its replacement " + code(via[replaced-1]) + " is gone too."
	default:
		return " Its replacement " + code(via[replaced-1]) + " is itself deprecated."
	}
}

func useInstead(name string) string {
	if name == "" {
		return ""
	}
	return " Use " + code(name) + "."
}

var predicates = map[changelog.Action]string{
	changelog.Alpha: "is back to alpha in", changelog.Enabled: "is on by default in", changelog.Disabled: "is off by default in",
}

// Predicate returns what a check says of its term, up to the release: "is removed in".
func Predicate(c *upgrade.Check) string {
	if c.Announced && c.Event.Fact == nil {
		return "was due to be " + string(c.Action) + " in"
	}
	return cmp.Or(predicates[c.Action], "is "+string(c.Action)+" in")
}

// Outlook returns a sentence about a removal that lies beyond an upgrade.
func Outlook(removal *upgrade.Check) string {
	if dispute := removal.Event.Dispute(); dispute != nil {
		return "It is removed in " + removal.When() + ", though a note says " + dispute.When() + "."
	}
	if removal.Announced && removal.Event.Fact == nil {
		return "Its removal is planned for " + removal.When() + "."
	}
	return "It is " + string(removal.Action) + " in " + removal.When() + "."
}

// writeFindings writes a checklist: by group, then by the series to step through.
func writeFindings(p *linked.Product, b *strings.Builder, from string, f *upgrade.Findings) {
	read := 0
	for _, file := range f.Files {
		if file.Skipped == "" {
			read++
		}
	}
	found := wording.FilesSummary
	if len(f.Sure) == 0 {
		found = wording.NoFindings
	}
	summary := found.Markdown(wording.With{"findings": len(f.Sure), "files": read, "to": f.To.Version})
	fmt.Fprintf(b, "\n## %s\n\n%s\n%s\n", wording.FilesTitle, summary, wording.FilesCaveat)
	if f.NothingSought {
		fmt.Fprintf(b, "%s\n", wording.NothingSought)
	}
	group, step := upgrade.Group(-1), ""
	for run := range runsOf(f.Sure) {
		if next := run[0].Class().Group(); next != group {
			group, step = next, ""
			writeGroupHeading(b, group)
		}
		_, title := run[0].ReleaseName(p.Catalog)
		if run[0].Earlier {
			title = earlierTitle(group).Text(wording.With{"from": from})
		}
		if title != step {
			step = title
			fmt.Fprintf(b, "\n#### %s\n\n", markdown.Escape(title))
		}
		writeRun(p, b, run)
	}
	if len(f.Possible) > 0 {
		fmt.Fprintf(b, "\n### %s\n\n%s\n\n", wording.PossibleTitle, wording.PossibleRemark)
	}
	for run := range runsOf(f.Possible) {
		writeRun(p, b, run)
	}
	writeSkipped(b, f.Files)
}

// earlierTitle heads what came before the upgrade. A removal that is not confirmed may be still to come.
func earlierTitle(group upgrade.Group) wording.Phrase {
	if group == upgrade.AnnouncedRemovals {
		return wording.OverdueTitle
	}
	return wording.EarlierTitle
}

// runsOf groups the neighbouring findings that share one sentence of the report.
func runsOf(findings []upgrade.Finding) iter.Seq[[]upgrade.Finding] {
	return func(yield func([]upgrade.Finding) bool) {
		for rest := findings; len(rest) > 0; {
			n := slices.IndexFunc(rest, func(f upgrade.Finding) bool { return f.Verdict != rest[0].Verdict || f.Ahead != rest[0].Ahead })
			if n < 0 {
				n = len(rest)
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

func writeRun(p *linked.Product, b *strings.Builder, run []upgrade.Finding) {
	f := run[0]
	release, _ := f.ReleaseName(p.Catalog)
	fmt.Fprintf(b, "- %s %s %s%s.", TermMarkdown(f.Event), Predicate(f.Check), markdown.Escape(release), EventCredit(p, f.Event))
	b.WriteString(ReplacementAdvice(f.Check, len(f.Via)))
	if f.Ahead != nil {
		b.WriteString(" " + markdown.Escape(Outlook(f.Ahead)))
	}
	b.WriteByte('\n')
	if sentence := SentenceMarkdown(p, f.Event); sentence != "" {
		fmt.Fprintf(b, "  > %s\n", sentence)
	}
	for _, f := range run {
		fmt.Fprintf(b, "  - [ ] %s\n", code(fmt.Sprint(f.File, ":", f.Line)))
	}
}

// MaxSkippedNames bounds the files that the report names for each reason. The JSON has all.
const MaxSkippedNames = 10

func writeSkipped(b *strings.Builder, files []scan.File) {
	var reasons []string
	names := map[string][]string{}
	for _, file := range files {
		if file.Skipped == "" {
			continue
		}
		if names[file.Skipped] == nil {
			reasons = append(reasons, file.Skipped)
		}
		names[file.Skipped] = append(names[file.Skipped], code(file.Name))
	}
	if reasons != nil {
		fmt.Fprintf(b, "\n### %s\n\n", wording.SkippedTitle)
	}
	for _, reason := range reasons {
		list := names[reason]
		if more := len(list) - MaxSkippedNames; more > 0 {
			list = append(list[:MaxSkippedNames], wording.MoreSkipped.Text(wording.With{"n": more}))
		}
		fmt.Fprintf(b, "- %s: %s\n", reason, strings.Join(list, ", "))
	}
}
