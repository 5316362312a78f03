// Package export writes what the site knows for other programs and for the
// terminal: JSON, Markdown, Atom and the sitemap. It makes no HTML.
package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"changesite/internal/diag"
	"changesite/internal/links/linked"
)

// schema is the version of the JSON. Fields may be added without changing it.
const schema = 1

// WriteAll writes all releases, changes and advisories as JSON.
func WriteAll(w io.Writer, products []*linked.Product) error {
	all := struct {
		Schema     int            `json:"schema"`
		Releases   []releaseJSON  `json:"releases"`
		Changes    []*changeJSON  `json:"changes"`
		Advisories []advisoryJSON `json:"advisories"`
	}{Schema: schema, Changes: []*changeJSON{}, Advisories: []advisoryJSON{}}
	for _, p := range products {
		all.Releases = append(all.Releases, wholeReleasesJSON(p, p.Releases)...)
		all.Advisories = append(all.Advisories, advisoriesJSON(p, p.Advisories)...)
		for _, change := range p.Changes {
			all.Changes = append(all.Changes, changeJSONOf(p, change))
		}
	}
	return writeIndented(w, all)
}

// writeIndented writes JSON to what may be a terminal. It also escapes the control characters that JSON allows.
func writeIndented(w io.Writer, value any) error {
	data, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	var out bytes.Buffer
	for _, r := range string(data) {
		if diag.IsPrintable(r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	out.WriteByte('\n')
	_, err = out.WriteTo(w)
	return err
}
