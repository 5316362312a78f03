package site

import (
	"encoding/json"
	"fmt"
	"io"
	"path"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/dedupe"
	"changesite/internal/lazy"
)

// schema is the version of the JSON. Fields may be added without changing it.
const schema = 1

type releaseJSON struct {
	Version    string  `json:"version"`
	Date       *string `json:"date"`
	URL        string  `json:"url"`
	Series     string  `json:"series"`
	Prerelease bool    `json:"prerelease"`
	Yanked     bool    `json:"yanked"`
	Draft      bool    `json:"draft"`
	Product    string  `json:"product,omitempty"`
}

type changeJSON struct {
	URL            string     `json:"url"`
	Text           string     `json:"text"`
	Kinds          []string   `json:"kinds"`
	SIGs           []string   `json:"sigs"`
	Authors        []string   `json:"authors"`
	CVEs           []string   `json:"cves"`
	ActionRequired bool       `json:"action_required"`
	Areas          []string   `json:"areas,omitempty"`
	Documentation  []docJSON  `json:"documentation,omitempty"`
	Notes          []noteJSON `json:"notes"`
	SharedNotes    []string   `json:"shared_notes,omitempty"`
	Related        []string   `json:"related,omitempty"`
	PrereleaseOnly bool       `json:"prerelease_only,omitempty"` // in a diff
}

type docJSON struct {
	Type string `json:"type"`
	URL  string `json:"url"`
}

type noteJSON struct {
	Release string        `json:"release"`
	PRs     []int         `json:"prs"`
	Text    string        `json:"text"`
	URL     string        `json:"url"`
	File    string        `json:"file"`
	Line    int           `json:"line"`
	Reason  dedupe.Reason `json:"reason,omitempty"`
	Product string        `json:"product,omitempty"`
}

// jsonName names the product only where there are several.
func (p *product) jsonName() string {
	if len(p.site.products) == 1 {
		return ""
	}
	return p.Name
}

func (p *product) releasesJSON(releases []*changelog.Release) []releaseJSON {
	list := make([]releaseJSON, len(releases))
	for i, r := range releases {
		list[i] = releaseJSON{
			Version: r.Version.String(), URL: p.releaseURL(r), Series: p.SeriesOf(r).Name,
			Prerelease: r.Version.IsPrerelease(), Yanked: r.Yanked, Draft: r.Draft, Product: p.jsonName(),
		}
		if date := dateOf(r); date != "" {
			list[i].Date = &date
		}
	}
	return list
}

func (p *product) changeJSON(change *catalog.Change) *changeJSON {
	c := &changeJSON{
		URL: p.changeURL(change), Text: change.Main.Text, ActionRequired: change.ActionRequired, Areas: change.Areas,
		Kinds: orEmpty(change.Kinds), SIGs: orEmpty(change.SIGs), Authors: orEmpty(change.Authors), CVEs: orEmpty(change.CVEs),
		Notes: make([]noteJSON, len(change.Members)),
	}
	for i, member := range change.Members {
		prs := make([]int, len(member.PRs))
		for j, pr := range member.PRs {
			prs[j] = pr.Number
		}
		c.Notes[i] = noteJSON{
			Release: member.Release.Version.String(), PRs: prs, Text: member.Text, URL: p.noteURL(member.Note),
			File: member.File.Path, Line: member.Line, Reason: member.Reason, Product: p.jsonName(),
		}
	}
	for _, doc := range change.Docs {
		c.Documentation = append(c.Documentation, docJSON{Type: doc.Text, URL: doc.URL})
	}
	for _, note := range change.Shared {
		c.SharedNotes = append(c.SharedNotes, p.noteURL(note))
	}
	for _, other := range change.Related {
		c.Related = append(c.Related, p.changeURL(p.ChangeOf(other.Main)))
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

// Export writes all releases and changes as JSON.
func (s *Site) Export(w io.Writer) error {
	export := struct {
		Schema   int           `json:"schema"`
		Releases []releaseJSON `json:"releases"`
		Changes  []*changeJSON `json:"changes"`
	}{Schema: schema, Changes: []*changeJSON{}}
	for _, p := range s.products {
		export.Releases = append(export.Releases, p.releasesJSON(p.Releases)...)
		for _, change := range p.Changes {
			export.Changes = append(export.Changes, p.changeJSON(change))
		}
	}
	return writeIndented(w, export)
}

func writeIndented(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	return encoder.Encode(value)
}

// planAPI plans files in the shape of an export. They are pieced together by
// hand, because a change is in many of them and is encoded only once.
func (p *productPages) planAPI() {
	encoded := make(lazy.List[[]byte], len(p.Changes))
	add := func(name string, content func() ([]*changelog.Release, []*catalog.Change)) {
		url := p.prefix + "api/" + name + ".json"
		p.live[url] = true
		p.jobs = append(p.jobs, func(buffers *scratch) error {
			releases, changes := content()
			out := &buffers.raw
			out.Reset()
			fmt.Fprintf(out, `{"schema":%d,"releases":%s,"changes":[`, schema, mustMarshal(p.releasesJSON(releases)))
			for i, change := range changes {
				if i > 0 {
					out.WriteByte(',')
				}
				out.Write(encoded.Get(change.Index, func() []byte { return mustMarshal(p.changeJSON(change)) }))
			}
			out.WriteString("]}\n")
			return p.write(url, out.Bytes())
		})
	}
	add("releases", func() ([]*changelog.Release, []*catalog.Change) { return p.Releases, nil })
	for _, release := range p.Releases {
		name := path.Base(p.releaseURL(release))
		add("releases/"+name, func() ([]*changelog.Release, []*catalog.Change) {
			return []*changelog.Release{release}, p.ChangesIn(release)
		})
	}
	for _, sig := range p.SIGs {
		add("sig/"+segment(sig.Slug), func() ([]*changelog.Release, []*catalog.Change) { return p.releasesOf(sig.Changes), sig.Changes })
	}
}

// releasesOf returns the releases that list any of the changes.
func (p *product) releasesOf(changes []*catalog.Change) []*changelog.Release {
	lists := make([]bool, len(p.Releases))
	for _, change := range changes {
		for _, member := range change.Members {
			lists[member.Release.Index] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(p.Releases), func(r *changelog.Release) bool { return !lists[r.Index] })
}
