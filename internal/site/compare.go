package site

import (
	"encoding/json"
	"html/template"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
)

// CompareForm is the version pickers, for the "pickers" fragment.
type CompareForm struct {
	Action   string
	From, To []PickerGroup
	SIGLabel string
}

// PickerGroup is one series in a picker. The chosen version is Current.
type PickerGroup struct {
	Name     string
	Versions []Link
}

// compareForm starts with the upgrade from the previous series to the latest release.
func (p *productPages) compareForm(finalsOnly bool) *CompareForm {
	if len(p.Releases) < 2 && finalsOnly {
		return nil
	}
	to := p.latest()
	from := to
	if i := slices.Index(p.Series, p.SeriesOf(to)); i+1 < len(p.Series) {
		from = p.Series[i+1].Latest()
	} else if older := p.upgradeFrom(to.Index); older != nil {
		from = older
	}
	picker := func(chosen *changelog.Release) []PickerGroup {
		var groups []PickerGroup
		for _, series := range p.Series {
			group := PickerGroup{Name: series.Name}
			for _, release := range series.Releases {
				if !finalsOnly || !release.Version.IsPrerelease() || release == series.Latest() || release == chosen {
					group.Versions = append(group.Versions, Link{Text: release.Version.String(), Current: release == chosen})
				}
			}
			groups = append(groups, group)
		}
		return groups
	}
	return &CompareForm{Action: p.href(p.prefix + "compare/"), From: picker(from), To: picker(to), SIGLabel: p.sigLabel()}
}

// The compare page's data. assets/js/compare/data.js describes it from the other side.
type (
	compareIndex struct {
		Title    string            `json:"title"`
		Branches bool              `json:"branches"`
		Releases []compareRelease  `json:"releases"`
		SIGs     map[string]string `json:"sigs"`
		Kinds    map[string]string `json:"kinds"`
	}
	compareRelease struct {
		Name         string `json:"name"`
		URL          string `json:"url"`
		Series       string `json:"series"`
		Base         string `json:"base"`
		Major        int    `json:"major"`
		Date         string `json:"date,omitempty"`
		Patch        bool   `json:"patch,omitempty"`
		Prerelease   bool   `json:"prerelease,omitempty"`
		Dependencies bool   `json:"dependencies,omitempty"`
	}
	compareSeries struct {
		Changes      []compareChange        `json:"changes"`
		Dependencies map[string][][3]string `json:"dependencies"`
		Issues       map[string][2]string   `json:"issues"` // as HTML and as Markdown
	}
	compareChange struct {
		Main     string   `json:"main"`  // the release of its main note
		Place    int      `json:"place"` // among that release's changes
		Rank     int      `json:"rank"`
		Group    string   `json:"group"`
		Releases []string `json:"releases"`
		PRs      []int    `json:"prs"`
		SIGs     []string `json:"sigs"`
		Kinds    []string `json:"kinds"`
		HTML     string   `json:"html"`
		Markdown string   `json:"markdown"`
	}
)

func (p *productPages) planCompare() {
	folder := p.prefix + "compare/"
	p.addPage(folder, func() Page {
		return Page{
			template: "compare", Title: "Compare versions", Main: p.compareForm(false), head: Head{Script: "js/compare/page.js"},
			Description: "See what an upgrade between two " + p.label() + "releases brings, with each change once.",
		}
	})
	p.addFile(folder+"data/index.json", func() ([]byte, error) {
		index := compareIndex{Title: p.label(), Branches: p.History.Branches, SIGs: p.SIGNames, Kinds: p.KindNames}
		for _, r := range p.Releases {
			index.Releases = append(index.Releases, compareRelease{
				Name: r.Version.String(), URL: wayToRoot(folder) + p.releaseURL(r), Series: p.SeriesOf(r).Name, Base: r.Version.Base(), Major: r.Version.Major(),
				Date: dateOf(r), Patch: r.Version.IsPatch(), Prerelease: r.Version.IsPrerelease(), Dependencies: len(r.Dependencies) > 0,
			})
		}
		return mustMarshal(index), nil
	})
	first := map[*changelog.Release]int{}
	for _, change := range slices.Backward(p.Changes) {
		first[change.Main.Release] = change.Index
	}
	for _, series := range p.Series {
		p.jobs = append(p.jobs, func(buffers *scratch) error {
			buffers.raw.Reset()
			if err := json.NewEncoder(&buffers.raw).Encode(p.compareSeries(series, first)); err != nil {
				return err
			}
			buffers.out = p.relocate(buffers.out[:0], buffers.raw.Bytes(), wayToRoot(folder))
			return p.write(folder+"data/"+series.Name+".json", buffers.out)
		})
	}
}

func (p *productPages) compareSeries(series *catalog.Series, first map[*changelog.Release]int) *compareSeries {
	data := &compareSeries{Changes: make([]compareChange, len(series.Changes)), Dependencies: map[string][][3]string{}, Issues: map[string][2]string{}}
	for i, change := range series.Changes {
		group := p.GroupOf(change)
		data.Changes[i] = compareChange{
			Main: change.Main.Release.Version.String(), Place: change.Index - first[change.Main.Release], Rank: group.Rank, Group: group.Title,
			PRs: orEmpty(change.PRs), SIGs: orEmpty(change.SIGs), Kinds: orEmpty(change.Kinds),
			HTML: string(p.row(change)), Markdown: p.changeMarkdown(change),
		}
		for _, note := range change.Listings {
			data.Changes[i].Releases = append(data.Changes[i].Releases, note.Release.Version.String())
		}
	}
	for _, release := range series.Releases {
		name := release.Version.String()
		for _, d := range release.Dependencies {
			data.Dependencies[name] = append(data.Dependencies[name], [3]string{d.Module, d.From, d.To})
		}
		var html []template.HTML
		var texts []string
		for _, issues := range catalog.KnownIssuesOf(release) {
			html, texts = append(html, p.excerptOf(release, issues.Section, 4)), append(texts, p.sectionMarkdown(issues.Section))
		}
		if html != nil {
			data.Issues[name] = [2]string{string(joinHTML(html)), strings.Join(texts, "\n\n")}
		}
	}
	return data
}
