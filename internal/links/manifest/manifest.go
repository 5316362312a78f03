package manifest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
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

// Revision counts the additions to the format, which an earlier changesite
// ignores. A manifest of revision 0, called "early" here, has no digests and marks no guess.
const Revision = 2

// Manifest is the record. URLs are relative to the site's root. The zero
// Manifest is that of a site that has published nothing.
type Manifest struct {
	Format   int    `json:"format"`
	Revision int    `json:"revision,omitempty"`
	BaseURL  string `json:"base_url"`
	// FeedID seeds the ids in feeds, so that they outlast a new title or address.
	FeedID string `json:"feed_id"`
	// URLs has every page, feed and API file, including those that are gone.
	URLs []string `json:"urls"`
	// Moved maps each URL that redirects to where it leads.
	Moved map[string]string `json:"moved"`
	// Aliases maps the page of each alias of an advisory to the page of its main id.
	Aliases map[string]string `json:"aliases,omitempty"`
	// Dropped has the URLs that have no content any more, and do not redirect.
	Dropped []string `json:"dropped,omitempty"`
	// RootProduct is the name of the product that has the site's root, or
	// last had it, in a site with several.
	RootProduct string `json:"root_product,omitempty"`
	// Reused maps each page that once showed another product to where that
	// product's page is now, or to "".
	Reused map[string]string `json:"reused,omitempty"`
	// Forgotten has a hash of each entry under `forget` that has dropped something.
	Forgotten []string `json:"forgotten,omitempty"`
	// Feeds has the date of each feed's newest entry.
	Feeds map[string]string `json:"feeds"`
	// Releases has the anchors of each release page.
	Releases map[string]*Page `json:"releases"`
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
			WithHint("Restore the file from the published site. Deleting the whole site starts a new history, and old links may break.")
	}
	for _, page := range m.Releases {
		if m.Revision == 0 {
			page.markEarlyGuesses()
		}
		slices.Sort(page.Guessed)
	}
	slices.Sort(m.Dropped)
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
		if err := page.check(); err != nil {
			return fmt.Errorf("%q %w", url, err)
		}
	}
	return nil
}

// HasContent reports whether one of [Manifest.URLs] has content of its own.
func (m *Manifest) HasContent(url string) bool {
	_, moved := m.Moved[url]
	_, dropped := slices.BinarySearch(m.Dropped, url)
	if page := m.Releases[url]; m.Revision == 0 && page != nil && page.Notes == nil && len(page.Gone) > 0 {
		dropped = true
	}
	return !moved && !dropped
}

// Follow returns the note that a link such as "releases/1.0/#pr-7" leads to, as
// its page and its index there. The index is -1 if it leads to none.
func (m *Manifest) Follow(url string) (page string, note int, guessed bool) {
	page, anchor, _ := strings.Cut(url, "#")
	record := m.Releases[page]
	if record == nil {
		return page, -1, false
	}
	guessed = record.IsGuessed(anchor)
	if next, id, moved := strings.Cut(record.Gone[anchor], "#"); moved && m.Releases[next] != nil {
		page, anchor, record = next, id, m.Releases[next]
	}
	return page, slices.IndexFunc(record.Notes, func(n Note) bool { return slices.Contains(n.Anchors, anchor) }), guessed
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
	known := make(map[string]bool, len(m.URLs))
	for _, url := range m.URLs {
		known[url] = true
	}
	for url, target := range other.Moved {
		if !known[url] {
			m.Moved[url] = target
		}
	}
	m.Dropped = joinSorted(m.Dropped, slices.DeleteFunc(slices.Clone(other.Dropped), func(url string) bool { return known[url] }))
	m.URLs, m.Reused = joinSorted(m.URLs, other.URLs), joinMaps(m.Reused, other.Reused)
	m.Forgotten, m.Aliases = joinSorted(m.Forgotten, other.Forgotten), joinMaps(m.Aliases, other.Aliases)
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
