package export

import (
	"encoding/json"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/infer/dedupe"
	"changesite/internal/links/linked"
)

type releaseJSON struct {
	Version    string  `json:"version"`
	Date       *string `json:"date"`
	URL        string  `json:"url"`
	Series     string  `json:"series"`
	Prerelease bool    `json:"prerelease"`
	Yanked     bool    `json:"yanked"`
	Draft      bool    `json:"draft"`
	Product    string  `json:"product,omitempty"`

	Intro         string            `json:"intro,omitempty"`
	Announcement  *announcementJSON `json:"announcement,omitempty"`
	StatedEffects []statedJSON      `json:"stated_effects,omitempty"`
}

type changeJSON struct {
	URL            string        `json:"url"`
	Text           string        `json:"text"`
	Kinds          []string      `json:"kinds"`
	SIGs           []string      `json:"sigs"`
	Authors        []string      `json:"authors"`
	CVEs           []string      `json:"cves"`
	ActionRequired bool          `json:"action_required"`
	Areas          []string      `json:"areas,omitempty"`
	Documentation  []docJSON     `json:"documentation,omitempty"`
	Pictures       []pictureJSON `json:"pictures,omitempty"`
	Effects        []effectJSON  `json:"effects"`
	Notes          []noteJSON    `json:"notes"`
	Marks          []string      `json:"marks,omitempty"`
	SharedNotes    []string      `json:"shared_notes,omitempty"`
	Related        []string      `json:"related,omitempty"`

	// Only a diff has these.
	Release        string       `json:"release,omitempty"`
	PrereleaseOnly bool         `json:"prerelease_only,omitempty"`
	Remarks        []remarkJSON `json:"remarks,omitempty"`
}

type docJSON struct {
	Type string `json:"type"`
	URL  string `json:"url"`
}

type noteJSON struct {
	Release  string        `json:"release"`
	PRs      []int         `json:"prs"`
	Text     string        `json:"text"`
	URL      string        `json:"url"`
	File     string        `json:"file"`
	Line     int           `json:"line"`
	Pictures []pictureJSON `json:"pictures,omitempty"`
	Reason   dedupe.Reason `json:"reason,omitempty"`
	Evidence string        `json:"evidence,omitempty"`
	Product  string        `json:"product,omitempty"`
}

// productName is empty unless the site has several products.
func productName(p *linked.Product) string {
	if len(p.Site.Products) > 1 {
		return p.Name
	}
	return ""
}

func releasesJSON(p *linked.Product, releases []*changelog.Release) []releaseJSON {
	list := make([]releaseJSON, len(releases))
	for i, r := range releases {
		list[i] = releaseJSON{
			Version: r.Version.String(), URL: p.URLs.Release(r), Series: p.SeriesOf(r).Name,
			Prerelease: r.Version.IsPrerelease(), Yanked: r.Yanked, Draft: r.Draft, Product: productName(p),
		}
		if date := catalog.DateOf(r); date != "" {
			list[i].Date = &date
		}
	}
	return list
}

// wholeReleasesJSON is like [releasesJSON], with each release's introduction and announcement.
func wholeReleasesJSON(p *linked.Product, releases []*changelog.Release) []releaseJSON {
	list := releasesJSON(p, releases)
	for i, release := range releases {
		list[i].addProse(p, release)
		list[i].StatedEffects = statedJSONOf(p, p.StatedIn(release))
	}
	return list
}

func changeJSONOf(p *linked.Product, change *catalog.Change) *changeJSON {
	return fillChangeJSON(p, &changeJSON{}, change)
}

// fillChangeJSON overwrites c, and uses its memory again.
func fillChangeJSON(p *linked.Product, c *changeJSON, change *catalog.Change) *changeJSON {
	*c = changeJSON{
		URL: p.URLs.Change(change), Text: change.Main.Text, ActionRequired: change.ActionRequired, Areas: change.Areas,
		Kinds: orEmpty(change.Kinds), SIGs: orEmpty(change.SIGs), Authors: orEmpty(change.Authors), CVEs: orEmpty(change.CVEs),
		Pictures: picturesJSON(change.Main.Body),
		Effects:  effectsJSON(change.Effects), Notes: slices.Grow(c.Notes[:0], len(change.Members))[:len(change.Members)],
	}
	for i, member := range change.Members {
		prs := make([]int, len(member.PRs))
		for j, pr := range member.PRs {
			prs[j] = pr.Number
		}
		c.Notes[i] = noteJSON{
			Release: member.Release.Version.String(), PRs: prs, Text: member.Text, URL: p.URLs.Note(member.Note),
			File: member.File.Path, Line: member.Line, Reason: member.Reason, Evidence: member.Evidence, Product: productName(p),
			Pictures: picturesJSON(member.Body),
		}
	}
	for _, mark := range p.RevertMarks(change, nil) {
		c.Marks = append(c.Marks, mark.String())
	}
	for _, doc := range change.Docs {
		c.Documentation = append(c.Documentation, docJSON{Type: doc.Text, URL: doc.URL})
	}
	for _, note := range change.Shared {
		c.SharedNotes = append(c.SharedNotes, p.URLs.Note(note))
	}
	for _, other := range change.Related {
		c.Related = append(c.Related, p.URLs.Change(other))
	}
	return c
}

// orEmpty makes a list [] rather than null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// mustMarshal is for this package's own types, which hold nothing that can fail.
func mustMarshal(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}
