package export

import (
	"bytes"
	"crypto/sha1"
	"encoding/xml"
	"fmt"
	"time"

	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
)

// Publisher is what all of a site's feeds share.
type Publisher struct {
	URLs *urls.Site
	Name string
	Seed string // makes this site's ids differ from another's
}

// Feed is an Atom feed. Its URLs are relative to the site's root.
type Feed struct {
	URL, Page, Title string
	Entries          []Entry // newest first, and at least one
}

// Entry is one entry of a feed.
type Entry struct {
	Key        string // tells it from the feed's other entries, for good
	URL, Title string
	Summary    string // plain text, or ""
	Updated    time.Time
	Content    Content
}

// Content is what an entry says.
type Content struct {
	Type string `xml:"type,attr"` // "text" or "html"
	Text string `xml:",chardata"`
}

// The elements of an Atom feed, from RFC 4287.
type (
	atomFeed struct {
		XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
		ID      string      `xml:"id"`
		Title   string      `xml:"title"`
		Updated string      `xml:"updated"`
		Author  string      `xml:"author>name"`
		Links   []atomLink  `xml:"link"`
		Entries []atomEntry `xml:"entry"`
	}
	atomEntry struct {
		ID      string   `xml:"id"`
		Title   string   `xml:"title"`
		Updated string   `xml:"updated"`
		Link    atomLink `xml:"link"`
		Summary string   `xml:"summary,omitempty"`
		Content Content  `xml:"content"`
	}
	atomLink struct {
		Rel  string `xml:"rel,attr"`
		Href string `xml:"href,attr"`
	}
)

// WriteFeed appends a feed to out.
func (p Publisher) WriteFeed(out *bytes.Buffer, feed Feed) error {
	atom := atomFeed{
		ID: p.id(feed.URL), Title: feed.Title, Updated: feed.Entries[0].Updated.Format(time.RFC3339), Author: p.Name,
		Links: []atomLink{{"self", p.URLs.Absolute(feed.URL)}, {"alternate", p.URLs.Absolute(feed.Page)}},
	}
	for _, e := range feed.Entries {
		atom.Entries = append(atom.Entries, atomEntry{
			ID: p.id(feed.URL + "#" + e.Key), Title: e.Title, Updated: e.Updated.Format(time.RFC3339),
			Link: atomLink{"alternate", p.URLs.Absolute(e.URL)}, Summary: e.Summary, Content: e.Content,
		})
	}
	return writeXML(out, atom)
}

// GoneFeed leaves subscribers one last entry that says where to go.
func (p Publisher) GoneFeed(gone urls.Gone) linked.File {
	updated, _ := time.Parse(time.DateOnly, gone.Updated)
	text := "This feed has ended: the release notes no longer have any dated release for it."
	if gone.MovedTo != "" {
		text = "This feed has moved to " + p.URLs.Absolute(gone.MovedTo) + "."
	}
	last := Entry{Key: "gone", URL: gone.MovedTo, Title: text, Updated: updated, Content: Content{"text", text}}
	return linked.File{Path: gone.URL, Make: func(out *bytes.Buffer) error {
		return p.WriteFeed(out, Feed{URL: gone.URL, Title: p.Name, Entries: []Entry{last}})
	}}
}

// id returns a name-based UUID, which does not change with the site's address.
func (p Publisher) id(name string) string {
	sum := sha1.Sum([]byte(p.Seed + "\n" + name))
	sum[6], sum[8] = sum[6]&0x0f|0x50, sum[8]&0x3f|0x80
	return fmt.Sprintf("urn:uuid:%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

func writeXML(out *bytes.Buffer, value any) error {
	out.WriteString(xml.Header)
	return xml.NewEncoder(out).Encode(value)
}
