// Package browser makes the data that the compare and search pages load. Rules
// and wording are decided in Go, and the scripts in assets/js look up the results.
package browser

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"html/template"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/export"
	"changesite/internal/export/wording"
	"changesite/internal/links/linked"
	"changesite/internal/upgrade"
)

// Renderer supplies the parts of the data that depend on the site's templates.
type Renderer interface {
	// Href returns a link from the compare page to a URL of the site.
	Href(url string) string
	// Row returns the inside of a change's list item.
	Row(*catalog.Change) template.HTML
	// Regression and Retirement return whole list items.
	Regression(*catalog.Regression) template.HTML
	Retirement(*catalog.Event) template.HTML
	Intro(*changelog.Release) template.HTML
	KnownIssues([]catalog.KnownIssues) template.HTML
}

// comparison makes a product's files under compare/data/. assets/js/compare/data.js has their types.
type comparison struct {
	*linked.Product
	html Renderer
}

// CompareFiles returns the files that a product's compare page loads, each as late as it can:
//
//	index.json           releases, what each contains, versions' spellings, and the sections' order and wording; first
//	v1.27.json           a series' changes without their text, for the series in which the two versions differ
//	advisories.json      each advisory, and where each release stands with it; before the first row
//	fixes.json           the advisories that each change fixes; for a copy with the security filter
//	audit.json           what the audit looks for, and its verdicts; once it is given a file
//	html/v1.27.json      the rows of the changes whose main note is in the series; the first screen's come first
//	markdown/v1.27.json  the same as bullets; for a copy or the text filter
func CompareFiles(product *linked.Product, html Renderer) []linked.File {
	p := comparison{product, html}
	outlines := newOutliner(p)
	row := func(change *catalog.Change) string { return string(html.Row(change)) }
	bullet := func(change *catalog.Change) string {
		return diag.Printable(export.OpenBullet(export.ChangeMarkdown(product, change)))
	}
	files := []linked.File{
		p.file("index", func() any { return p.index() }),
		p.file("audit", func() any { return p.audit() }),
		p.file("advisories", func() any { return p.advisories() }),
		p.file("fixes", func() any { return p.fixes() }),
	}
	for _, series := range p.Series {
		files = append(files,
			p.file(series.Name, func() any { return outlines.outline(series) }),
			p.file("html/"+series.Name, func() any { return p.textsOf(series, row) }),
			p.file("markdown/"+series.Name, func() any { return p.textsOf(series, bullet) }))
	}
	return files
}

func (p comparison) file(name string, data func() any) linked.File {
	return linked.File{Path: p.URLs.CompareData(name), Make: func(out *bytes.Buffer) error {
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(!strings.HasPrefix(name, "html/")) // templates have escaped users' text there
		return encoder.Encode(data())
	}}
}

type (
	// index is what the page loads first.
	index struct {
		upgrade.Tables
		Stamp    string            `json:"stamp"`
		Title    string            `json:"title"`
		Product  string            `json:"product"`
		Releases []indexRelease    `json:"releases"`
		SIGLabel string            `json:"sigLabel"`
		SIGs     map[string]string `json:"sigs"`
		SIGForms map[string]string `json:"sigForms,omitempty"`
		Kinds    map[string]string `json:"kinds"`
		Sections []string          `json:"sections"`
		Better   [][3]any          `json:"better"` // runs, each a release's Index, the better target from there on, and its caveat
		Phrases  map[string]string `json:"phrases"`
		Support  *support          `json:"support,omitempty"`
	}
	indexRelease struct {
		upgrade.Row
		Name         string   `json:"name"`
		URL          string   `json:"url"`
		Series       string   `json:"series"`
		Draft        bool     `json:"draft,omitempty"`
		Dependencies bool     `json:"dependencies,omitempty"`
		TagsBefore   []string `json:"tagsBefore,omitempty"`
	}
)

func (p comparison) index() *index {
	data := &index{
		Tables: upgrade.TablesOf(p.Catalog), Stamp: p.stamp(), Title: p.Label(), Product: upgrade.ProductName(p.Catalog),
		SIGLabel: p.SIGNoun(), SIGs: namesOf(p.SIGs), SIGForms: p.SIGForms, Kinds: namesOf(p.Kinds),
		Sections: export.DiffOrder, Phrases: wording.All(),
	}
	adviser, tags := upgrade.NewAdviser(p.Catalog), upgrade.TagsBefore(p.Catalog)
	data.Support = p.support(adviser)
	for _, r := range p.Releases {
		better := adviser.BetterThan(r)
		run := [3]any{r.Index, better.First.String(), export.BetterCaveat(better)}
		if last := len(data.Better) - 1; last < 0 || !slices.Equal(data.Better[last][1:], run[1:]) {
			data.Better = append(data.Better, run)
		}
		data.Releases = append(data.Releases, indexRelease{
			Row: upgrade.RowOf(p.Catalog, r), Name: r.Version.String(), URL: p.html.Href(p.URLs.Release(r)), Series: p.SeriesOf(r).Name,
			Draft: r.Draft, Dependencies: len(r.Dependencies) > 0, TagsBefore: tags[r.Index],
		})
	}
	return data
}

// stamp identifies the list of releases. A file that refers to releases by their
// Index carries it, so that the page can tell if its index is from another build.
func (p comparison) stamp() string {
	hash := fnv.New64a()
	for _, release := range p.Releases {
		fmt.Fprintln(hash, release.Version)
	}
	return fmt.Sprintf("%x", hash.Sum64())
}

func namesOf(topics catalog.Topics) map[string]string {
	names := map[string]string{}
	for _, topic := range topics {
		names[topic.Slug] = topic.Name
	}
	return names
}

// key names a change by its main note. Unlike a place in a list, it cannot come to mean
// another change when the site is built again while the page is open.
func (p comparison) key(change *catalog.Change) string {
	anchors, _ := p.URLs.Anchors(change.Main)
	return change.Main.Release.Version.String() + "#" + anchors[0]
}

// textsOf returns a text for each change whose main note is in a series.
func (p comparison) textsOf(series *catalog.Series, text func(*catalog.Change) string) map[string]string {
	texts := make(map[string]string, len(series.Changes))
	for _, change := range series.Changes {
		if p.SeriesOf(change.Main.Release) == series {
			texts[p.key(change)] = text(change)
		}
	}
	return texts
}
