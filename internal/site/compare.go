package site

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/diag"
	"changesite/internal/export"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/upgrade"
)

// The compare page's data. assets/js/compare/data.js describes it from the other side.
type (
	compareIndex struct {
		upgrade.Tables
		Stamp    string            `json:"stamp"`
		Title    string            `json:"title"`
		Releases []compareRelease  `json:"releases"`
		SIGLabel string            `json:"sigLabel"`
		SIGs     map[string]string `json:"sigs"`
		Kinds    map[string]string `json:"kinds"`
	}
	compareRelease struct {
		upgrade.Row
		Name         string `json:"name"`
		URL          string `json:"url"`
		Series       string `json:"series"`
		Draft        bool   `json:"draft,omitempty"`
		Dependencies bool   `json:"dependencies,omitempty"`
	}
)

// comparePages is the compare page, and the data that it loads.
type comparePages struct{ *parts }

func (p comparePages) all() []page {
	return []page{{url: p.URLs.Folder(urls.Compare), content: func() content {
		return content{
			template: "compare", title: "Compare versions", main: p.compareForm(false), head: view.Head{Script: "js/compare/page.js"},
			description: "See what an upgrade between two " + p.Label() + "releases brings, with each change once.",
		}
	}}}
}

func (p comparePages) data() []linked.File {
	outlines := newOutliner(p)
	row := func(change *catalog.Change) string { return string(p.row(change)) }
	bullet := func(change *catalog.Change) string {
		return diag.Printable(export.OpenBullet(export.ChangeMarkdown(p.Product, change)))
	}
	files := []linked.File{p.file("index", func() any { return p.index() }), p.file("audit", func() any { return p.audit() })}
	files = append(files, p.file("advisories", func() any { return p.advisories() }))
	for _, series := range p.Series {
		files = append(files,
			p.file(series.Name, func() any { return outlines.outline(series) }),
			p.file("html/"+series.Name, func() any { return p.textsOf(series, row) }),
			p.file("markdown/"+series.Name, func() any { return p.textsOf(series, bullet) }))
	}
	return files
}

// file returns data whose links lead from the compare page.
func (p comparePages) file(name string, data func() any) linked.File {
	return linked.File{Path: p.URLs.CompareData(name), Make: func(out *bytes.Buffer) error {
		marked := borrowBuffer()
		defer buffers.Put(marked)
		encoder := json.NewEncoder(marked)
		encoder.SetEscapeHTML(!strings.HasPrefix(name, "html/")) // templates have escaped users' text there
		err := encoder.Encode(data())
		relocate(out, marked.Bytes(), urls.WayToRoot(p.URLs.Folder(urls.Compare)))
		return cmp.Or(err, p.failed())
	}}
}

func (p comparePages) index() *compareIndex {
	index := &compareIndex{Tables: upgrade.TablesOf(p.Catalog), Stamp: p.stamp(), Title: p.Label(), SIGLabel: p.SIGLabel, SIGs: namesOf(p.SIGs), Kinds: namesOf(p.Kinds)}
	for _, r := range p.Releases {
		index.Releases = append(index.Releases, compareRelease{
			Row: upgrade.RowOf(p.Catalog, r), Name: r.Version.String(), URL: href(p.URLs.Release(r)), Series: p.SeriesOf(r).Name,
			Draft: r.Draft, Dependencies: len(r.Dependencies) > 0,
		})
	}
	return index
}

// stamp identifies the list of releases. A file that refers to releases by their
// Index carries it, so that the page can tell if its index is from another build.
func (p comparePages) stamp() string {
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
func (p comparePages) key(change *catalog.Change) string {
	anchors, _ := p.URLs.Anchors(change.Main)
	return change.Main.Release.Version.String() + "#" + anchors[0]
}

// textsOf returns a text for each change whose main note is in a series.
func (p comparePages) textsOf(series *catalog.Series, text func(*catalog.Change) string) map[string]string {
	texts := make(map[string]string, len(series.Changes))
	for _, change := range series.Changes {
		if p.SeriesOf(change.Main.Release) == series {
			texts[p.key(change)] = text(change)
		}
	}
	return texts
}
