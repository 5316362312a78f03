// Package manifest keeps the record of all that a site has ever published, so
// that the next build can keep every link to it working.
package manifest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/diag"
)

// FileName is the manifest's path in a site. It is no dotfile, since GitHub
// Pages leaves those out.
const FileName = "changesite-manifest.json"

// Format is the version of the file that this build writes. Parse must go on
// reading every earlier one.
const Format = 1

// Manifest is the record. URLs are relative to the site's root. The zero
// Manifest is that of a site that has published nothing.
type Manifest struct {
	Format  int    `json:"format"`
	BaseURL string `json:"base_url"`
	// FeedID seeds the ids in feeds, so that they outlast a new title or address.
	FeedID string `json:"feed_id"`
	// URLs has every page, feed and API file, including those that are gone.
	URLs []string `json:"urls"`
	// Moved maps each URL that redirects to where it leads.
	Moved map[string]string `json:"moved"`
	// Feeds has the date of each feed's newest entry.
	Feeds map[string]string `json:"feeds"`
	// Releases has the anchors of each release page.
	Releases map[string]*Page `json:"releases"`
}

// Page is the anchors of one release page.
type Page struct {
	Notes    []Note   `json:"notes,omitempty"`
	Headings []string `json:"headings,omitempty"`
	// Gone maps each anchor whose note left the page to the note's new URL, or to "".
	Gone map[string]string `json:"gone,omitempty"`
}

// Note is the anchors of one note: first its own, then any it inherited. In
// the file it is one string, "anchor,anchor sketch", to keep diffs short.
type Note struct {
	Anchors []string
	Sketch  Sketch // empty if a PR's number identifies the note
}

// MarshalText implements [encoding.TextMarshaler].
func (n Note) MarshalText() ([]byte, error) {
	return []byte(strings.TrimSpace(strings.Join(n.Anchors, ",") + " " + string(n.Sketch))), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (n *Note) UnmarshalText(text []byte) error {
	anchors, sketch, _ := strings.Cut(string(text), " ")
	n.Anchors, n.Sketch = strings.Split(anchors, ","), Sketch(sketch)
	return nil
}

// Parse reads a manifest that was found at location. No data is a first build.
func Parse(location string, data []byte) (*Manifest, error) {
	m := &Manifest{Moved: map[string]string{}, Feeds: map[string]string{}, Releases: map[string]*Page{}}
	if data == nil {
		return m, nil
	}
	at := diag.Position{File: strings.TrimRight(location, `/\`) + "/" + FileName}
	// The format comes first: a newer one may not fit the struct.
	var header struct{ Format int }
	err := json.Unmarshal(data, m)
	if err != nil && json.Unmarshal(data, &header) == nil {
		m.Format = header.Format
	}
	if m.Format > Format {
		return nil, diag.Errorf(at, "the link history has format %d, and this changesite reads up to %d", m.Format, Format).
			WithHint("Build with a newer changesite.")
	}
	if err == nil {
		err = m.check()
	}
	if err != nil {
		return nil, diag.Errorf(at, "the link history is damaged: %v", err).
			WithHint("Restore the file from the published site. Deleting it starts a new history, and old links may break.")
	}
	return m, nil
}

var unsafeInURL = regexp.MustCompile(`[\x00-\x20"#%*:<>?\\|]|(^|/)\.`)

// check refuses URLs that no build writes, as each one becomes a file.
func (m *Manifest) check() error {
	if m.Format < 1 || m.Moved == nil || m.Feeds == nil || m.Releases == nil {
		return errors.New("a field is missing")
	}
	for _, url := range m.URLs {
		if url != "" && (!fs.ValidPath(strings.TrimSuffix(url, "/")) || unsafeInURL.MatchString(url)) {
			return fmt.Errorf("%q is not a path on the site", url)
		}
	}
	for url, page := range m.Releases {
		if page == nil {
			return fmt.Errorf("%q has no anchors", url)
		}
	}
	return nil
}

// Encode returns the manifest as a file, with one entry on each line.
func (m *Manifest) Encode() ([]byte, error) {
	data, err := json.MarshalIndent(m, "", "")
	return append(data, '\n'), err
}

// Join adds what another copy of the site has published, such as the output
// folder beside the live site. Where the two differ, m wins.
func (m *Manifest) Join(other *Manifest) {
	if m.Format == 0 {
		*m = *other
		return
	}
	m.URLs = slices.Compact(slices.Sorted(slices.Values(slices.Concat(m.URLs, other.URLs))))
	for url, target := range other.Moved {
		m.Moved[url] = cmp.Or(m.Moved[url], target)
	}
	for url, date := range other.Feeds {
		m.Feeds[url] = cmp.Or(m.Feeds[url], date)
	}
	for url, theirs := range other.Releases {
		if m.Releases[url] == nil {
			m.Releases[url] = theirs
		} else {
			m.Releases[url].join(theirs)
		}
	}
}

func (p *Page) join(other *Page) {
	known := map[string]bool{}
	for _, note := range p.Notes {
		for _, anchor := range note.Anchors {
			known[anchor] = true
		}
	}
	for _, note := range other.Notes {
		if slices.ContainsFunc(note.Anchors, func(anchor string) bool { return !known[anchor] }) {
			p.Notes = append(p.Notes, note)
		}
	}
	p.Headings = append(p.Headings, other.Headings...)
	gone := map[string]string{}
	maps.Copy(gone, other.Gone)
	maps.Copy(gone, p.Gone)
	p.Gone = gone
}
