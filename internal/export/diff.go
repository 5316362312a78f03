package export

import (
	"io"
	"strconv"

	"changesite/internal/catalog"
	"changesite/internal/export/wording"
	"changesite/internal/links/linked"
	"changesite/internal/upgrade"
)

// Diff is what an upgrade brings, ready to print.
type Diff struct {
	*upgrade.Diff
	Product *linked.Product
	// Filter narrows the three lists of changes, and nothing else.
	Filter upgrade.Filter
}

func (d Diff) filtered(changes []*catalog.Change) []*catalog.Change {
	return d.Filter.Apply(changes, func(change *catalog.Change) string { return ChangeMarkdown(d.Product, change) })
}

// leftOut counts the new changes that a filter hides.
type leftOut struct {
	Changes        int `json:"changes"`
	ActionRequired int `json:"action_required"`
	Security       int `json:"security"`
}

func (d Diff) leftOut(kept []*catalog.Change) leftOut {
	hidden := func(tag string) int { return upgrade.CountTagged(d.New, tag) - upgrade.CountTagged(kept, tag) }
	return leftOut{Changes: len(d.New) - len(kept), ActionRequired: hidden(upgrade.TagAction), Security: hidden(upgrade.TagSecurity)}
}

// ChangeName returns what a sentence calls a change.
func ChangeName(change *catalog.Change) string {
	if change.PR == 0 {
		return "a note of " + change.Main.Release.Version.String()
	}
	return "#" + strconv.Itoa(change.PR)
}

type diffJSON struct {
	Schema       int               `json:"schema"`
	From         string            `json:"from"`
	To           string            `json:"to"`
	NotesStart   string            `json:"notes_start,omitempty"`
	Filter       upgrade.Filter    `json:"filter,omitzero"`
	LeftOut      *leftOut          `json:"left_out,omitempty"`
	Advisories   []advisoryJSON    `json:"advisories"`
	AffectedBy   []advisoryJSON    `json:"affected_by"`
	NotStated    []advisoryJSON    `json:"not_stated"`
	New          []*changeJSON     `json:"new"`
	AlreadyHad   []*changeJSON     `json:"already_had"`
	Missing      []*changeJSON     `json:"missing"`
	Reverted     []*changeJSON     `json:"reverted"`
	Regressions  []*changeJSON     `json:"regressions"`
	Due          []dueJSON         `json:"due"`
	Stated       []statedJSON      `json:"stated_effects,omitempty"`
	Dependencies []dependencyJSON  `json:"dependencies"`
	KnownIssues  []releaseTextJSON `json:"known_issues"`

	introsJSON
	supportsJSON
	NoDependencyList []string `json:"no_dependency_list,omitempty"`
	TagsWithoutNotes []string `json:"tags_without_notes,omitempty"`
}

type remarkJSON struct {
	Text string `json:"text"`
	URL  string `json:"url"`
}

type dependencyJSON struct {
	Module string `json:"module"`
	From   string `json:"from"`
	To     string `json:"to"`
}

type releaseTextJSON struct {
	Release string `json:"release"`
	Text    string `json:"text"`
}

// WriteJSON writes the diff for scripts.
func (d Diff) WriteJSON(w io.Writer) error {
	p, kept := d.Product, d.filtered(d.New)
	out := diffJSON{
		Schema: schema, From: d.From.Version.String(), To: d.To.Version.String(), Filter: d.Filter,
		Advisories: advisoriesJSON(p, d.Advisories.Mended), AffectedBy: advisoriesJSON(p, d.Advisories.Open()),
		NotStated: advisoriesJSON(p, d.Advisories.NotStated),
		New:       d.listJSON(kept), AlreadyHad: d.listJSON(d.filtered(d.AlreadyHad)), Missing: d.listJSON(d.filtered(d.Missing)),
		Reverted: d.listJSON(d.Reverted), Regressions: regressionsJSON(d.Product, d.Regressions), Due: d.dueJSON(),
		Dependencies: []dependencyJSON{}, KnownIssues: []releaseTextJSON{}, introsJSON: introsJSONOf(p, d.Intros),
		supportsJSON: d.supportsJSON(), Stated: statedJSONOf(p, d.Stated(p.Catalog)), TagsWithoutNotes: d.TagsWithoutNotes,
	}
	if d.Oldest != nil {
		out.NotesStart = d.Oldest.Version.String()
	}
	if d.Filter.IsSet() {
		out.LeftOut = new(d.leftOut(kept))
	}
	for _, dependency := range d.Dependencies {
		out.Dependencies = append(out.Dependencies, dependencyJSON{dependency.Module, dependency.From, dependency.To})
	}
	for _, release := range d.NoDependencyList {
		out.NoDependencyList = append(out.NoDependencyList, release.Version.String())
	}
	for _, issues := range d.KnownIssues {
		out.KnownIssues = append(out.KnownIssues, releaseTextJSON{issues.Release.Version.String(), SectionMarkdown(p, issues.Section)})
	}
	return writeIndented(w, out)
}

func (d Diff) listJSON(changes []*catalog.Change) []*changeJSON {
	list := make([]*changeJSON, len(changes))
	for i, change := range changes {
		encoded := changeJSONOf(d.Product, change)
		encoded.Release, encoded.PrereleaseOnly = d.Source[change].Version.String(), d.PrereleaseOnly[change]
		for _, remark := range d.Remarks[change] {
			encoded.Remarks = append(encoded.Remarks, remarkJSON{d.sentence(remark), d.Product.URLs.Change(remark.About)})
		}
		list[i] = encoded
	}
	return list
}

func (d Diff) sentence(remark upgrade.Remark) string {
	return wording.Remark.Text(wording.With{"text": remark.Text, "change": ChangeName(remark.About), "release": d.EndOf(remark).Version})
}
