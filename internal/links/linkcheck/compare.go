package linkcheck

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"

	"changesite/internal/diag"
	"changesite/internal/links/urls"
	"changesite/internal/upgrade"
)

// comparePage is the part of a compare page's index by which that page reads its address.
type comparePage struct {
	Names    *upgrade.Names
	Releases []struct{ Name string } // the newest first
	Kinds    map[string]string       // by slug
	SIGs     map[string]string
	SIGForms map[string]string
}

// readComparePage returns nil if file is no compare page.
func readComparePage(file string, read func(string) []byte) *comparePage {
	dir := path.Dir(file)
	if path.Base(dir) != string(urls.Compare) {
		return nil
	}
	var p comparePage
	if json.Unmarshal(read(path.Join(dir, "data", "index.json")), &p) != nil || p.Names == nil {
		return nil
	}
	var versions []string
	for _, release := range p.Releases {
		versions = append(versions, release.Name)
	}
	if !p.Names.Attach(versions) {
		return nil
	}
	return &p
}

// check returns the mistake that the page, which may be nil, would report for a link.
func (p *comparePage) check(to target) (fault, bool) {
	if p == nil {
		return fault{}, false
	}
	query, _ := url.ParseQuery(to.query) // a browser also uses the pairs that it can read
	cause := p.mendEnds(query)
	if cause == "" {
		cause = p.mendFilters(query)
	}
	to.query = query.Encode()
	return fault{diag.Error, cause, to}, cause != ""
}

// mendEnds corrects the versions in a query, and returns the first mistake, or "".
func (p *comparePage) mendEnds(query url.Values) (cause string) {
	var ages []int
	for _, end := range []string{"to", "from"} {
		name := query.Get(end)
		if name == "" {
			continue
		}
		found, problems := p.Names.Find(name)
		if len(problems) > 0 {
			cause, found.Release = problems[0].Message, p.Names.Suggest(name)
			query.Set(end, found.Version.String())
		}
		ages = append(ages, found.Index)
	}
	if len(ages) == 2 && ages[1] < ages[0] {
		query["from"], query["to"] = query["to"], query["from"]
		if cause == "" {
			cause = fmt.Sprintf("%s is newer than %s", query.Get("to"), query.Get("from"))
		}
	}
	return cause
}

// mendFilters corrects a kind or SIG that the product lacks, and says which, or returns "".
func (p *comparePage) mendFilters(query url.Values) (cause string) {
	for _, filter := range []struct {
		name  string
		known map[string]string
	}{{"sig", p.SIGs}, {"kind", p.Kinds}} {
		slug := query.Get(filter.name)
		if _, known := filter.known[slug]; slug == "" || known || filter.name == "sig" && p.SIGForms[slug] != "" {
			continue
		}
		cause = fmt.Sprintf("there is no %s %q", filter.name, slug)
		query.Del(filter.name)
		if similar := diag.Similar(slug, slices.Sorted(maps.Keys(filter.known))); similar != "" {
			query.Set(filter.name, similar)
		}
	}
	return cause
}
