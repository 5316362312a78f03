package forge

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"
	"time"
)

// Release is a release's page on a forge.
type Release struct {
	Tag, Name  string
	Body       string // Markdown
	URL        string
	Date       time.Time
	Prerelease bool
	Draft      bool // or else not out yet; nothing but its tag is kept
}

// wireRelease has the fields of all the forges.
type wireRelease struct {
	Tag         string    `json:"tag_name"`
	Name        string    `json:"name"`
	Body        string    `json:"body"`
	Description string    `json:"description"`
	Rendered    string    `json:"description_html"`
	URL         string    `json:"html_url"`
	Published   time.Time `json:"published_at"`
	Released    time.Time `json:"released_at"`
	Draft       bool      `json:"draft"`
	Prerelease  bool      `json:"prerelease"`
	Upcoming    bool      `json:"upcoming_release"`
	Links       struct {
		Self string `json:"self"`
	} `json:"_links"`
}

func (w wireRelease) release() (Release, error) {
	switch {
	case w.Draft || w.Upcoming:
		return Release{Tag: w.Tag, Draft: true}, nil
	case w.Tag == "":
		return Release{}, errors.New("it holds something that is not a release")
	}
	return Release{
		Tag: w.Tag, Name: w.Name, Body: cmp.Or(w.Body, withProjectUploads(w.Description, w.Rendered)), URL: cmp.Or(w.URL, w.Links.Self),
		Date: cmp.Or(w.Published, w.Released), Prerelease: w.Prerelease,
	}, nil
}

var listingStart = regexp.MustCompile(`^[\s\[]*\{`)

// IsListing reports whether text looks like what [Decode] reads.
func IsListing(text string) bool {
	return listingStart.MatchString(text) && strings.Contains(text, `"tag_name"`)
}

// Decode reads an answer of a releases API, or several: one after another or in
// a list, as tools that follow the pages save them.
func Decode(text string) ([]Release, error) {
	var releases []Release
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		var value json.RawMessage
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) && decoder.InputOffset() > 0 {
			return releases, nil
		}
		if err == nil {
			releases, err = appendReleases(releases, value, 2)
		}
		if err != nil {
			return nil, err
		}
	}
}

// appendReleases reads a release, or lists of them that are nested at most depth deep.
func appendReleases(releases []Release, value json.RawMessage, depth int) ([]Release, error) {
	if value[0] != '[' || depth == 0 {
		var wire wireRelease
		if err := json.Unmarshal(value, &wire); err != nil {
			return nil, err
		}
		release, err := wire.release()
		return append(releases, release), err
	}
	var items []json.RawMessage
	err := json.Unmarshal(value, &items)
	for i := 0; i < len(items) && err == nil; i++ {
		releases, err = appendReleases(releases, items[i], depth-1)
	}
	return releases, err
}
