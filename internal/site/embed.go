package site

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"html/template"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"changesite/internal/changelog"
	"changesite/internal/infer/advisory"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/text/english"
	"changesite/internal/upgrade"
)

// These keep a page with one of each component well under 20 KB gzipped.
const (
	shardBytes        = 10_000 // the size to aim for, before compression
	maxEntryBytes     = 3000
	maxHighlightBytes = 400
	embedHighlights   = 5
)

// The embeds' data. The JSDoc types in assets/js/embed.js must match these.
type (
	embedEntry struct {
		Text    template.HTML          `json:"text,omitempty"`
		Labels  []string               `json:"labels,omitempty"`
		Since   string                 `json:"since,omitempty"`
		Notes   map[string]*embedEntry `json:"notes,omitempty"` // by their release's folder
		Moved   string                 `json:"moved,omitempty"`
		Release *embedRelease          `json:"release,omitempty"`
	}
	embedRelease struct {
		Title string          `json:"title"`
		URL   string          `json:"url"`
		Date  string          `json:"date,omitempty"`
		Items []template.HTML `json:"items,omitempty"`
		More  int             `json:"more,omitempty"`
	}
)

// embedData is what the web components look up. A PR and its notes have one
// key, such as "pr-412", so that their text is stored once.
type embedData struct {
	*parts
	pages     []string          // the release pages that the product has or had
	redirects map[string]string // of the whole site
}

// embedPart is a part of an entry, which is made when its shard is.
type embedPart struct {
	key  string
	fill func(*embedEntry)
}

func (d embedData) files() []linked.File {
	count := d.shardCount()
	shards := sync.OnceValue(func() [][]embedPart {
		shards := make([][]embedPart, count)
		d.list(func(key string, fill func(*embedEntry)) {
			hash := fnv.New32a()
			hash.Write([]byte(key))
			i := hash.Sum32() % uint32(count)
			shards[i] = append(shards[i], embedPart{key, fill})
		})
		return shards
	})
	files := []linked.File{linked.Bytes(d.URLs.EmbedIndex(), fmt.Appendf(nil, `{"shards":%d}`, count))}
	for i := range count {
		url := d.URLs.EmbedShard(i)
		files = append(files, linked.File{Path: url, Make: func(out *bytes.Buffer) error { return d.writeShard(out, url, shards()[i]) }})
	}
	return files
}

// shardCount is a power of two, so that it seldom changes under a cached index.
func (d embedData) shardCount() int {
	const perChange, perNote = 120, 20
	size := perNote*d.NoteCount + embedHighlights*perChange*(len(d.Releases)+len(d.Series))
	for _, change := range d.Changes {
		size += (perChange + min(len(change.Main.Text), maxEntryBytes)) * max(1, len(change.PRs))
	}
	count := 1
	for count*shardBytes < size {
		count *= 2
	}
	return count
}

func (d embedData) writeShard(out *bytes.Buffer, url string, parts []embedPart) error {
	entries := map[string]*embedEntry{}
	for _, part := range parts {
		if entries[part.key] == nil {
			entries[part.key] = &embedEntry{}
		}
		part.fill(entries[part.key])
	}
	marked := borrowBuffer()
	defer buffers.Put(marked)
	encoder := json.NewEncoder(marked)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(entries)
	relocate(out, marked.Bytes(), urls.WayToRoot(url))
	return cmp.Or(err, d.failed())
}

// embedKey returns the key of a page in one of the product's folders, such as "pr-412".
func embedKey(folder urls.Folder, page string) string { return string(folder) + "-" + path.Base(page) }

// addPart registers a function that fills in part of the entry with a key.
type addPart func(key string, fill func(*embedEntry))

// list gives add everything that a link can lead to.
func (d embedData) list(add addPart) {
	for _, pr := range d.PRs {
		add(embedKey(urls.PRs, strconv.Itoa(pr.Number)), func(e *embedEntry) { *e = d.entry(pr.Changes[0].MainWordings()...) })
	}
	d.listNotes(add)
	for _, term := range d.Terms {
		add(embedKey(urls.Terms, d.URLs.Topic(urls.Terms, term.Slug)), func(e *embedEntry) { e.Since = d.termSince(term) })
	}
	d.listReleases(add)
	d.listRedirects(add)
}

// listNotes leaves out the anchors that lead to a note by a guess, as only the note's page can say so.
func (d embedData) listNotes(add addPart) {
	for note := range d.Notes() {
		anchors, _ := d.URLs.Anchors(note)
		for _, anchor := range anchors {
			add(anchor, func(e *embedEntry) { e.addNote(d.URLs.Release(note.Release), d.entry(note)) })
		}
	}
	for _, page := range d.pages {
		for _, gone := range d.site.GoneAnchors(page) {
			if gone.Now != "" && !gone.Guessed {
				add(gone.ID, func(e *embedEntry) { e.addNote(page, embedEntry{Moved: href(gone.Now)}) })
			}
		}
	}
}

func (d embedData) listReleases(add addPart) {
	addRelease := func(key string, release *changelog.Release) {
		if release != nil {
			add(key, func(e *embedEntry) { *e = d.news(release) })
		}
	}
	addRelease(embedKey(urls.Releases, d.URLs.Latest()), newestOut(d.Releases))
	for _, series := range d.Series {
		addRelease(embedKey(urls.Series, series.Name), newestOut(series.Releases))
	}
	for _, release := range d.Releases {
		addRelease(embedKey(urls.Releases, d.URLs.Release(release)), release)
	}
}

// listRedirects lets an embed follow a page that has moved, as when its version is respelled.
func (d embedData) listRedirects(add addPart) {
	for _, from := range slices.Sorted(maps.Keys(d.redirects)) {
		parent, _ := path.Split(strings.TrimSuffix(from, "/"))
		for _, folder := range []urls.Folder{urls.Releases, urls.Series, urls.PRs, urls.Terms} {
			if parent == d.URLs.Folder(folder) && strings.HasSuffix(from, "/") {
				add(embedKey(folder, from), func(e *embedEntry) { e.Moved = href(d.redirects[from]) })
			}
		}
	}
}

// sameAsEntry is stored for a note that reads as its entry does.
var sameAsEntry = &embedEntry{}

// addNote stores a note under its page.
func (e *embedEntry) addNote(page string, note embedEntry) {
	if e.Text == "" {
		e.Text, e.Labels, e.Since = note.Text, note.Labels, note.Since
	}
	stored := sameAsEntry
	if note.Moved != "" || note.Text != e.Text || note.Since != e.Since || !slices.Equal(note.Labels, e.Labels) {
		stored = new(note)
	}
	if e.Notes == nil {
		e.Notes = map[string]*embedEntry{}
	}
	e.Notes[path.Base(page)] = stored
}

// entry returns the entry for some notes, which must all belong to one change.
func (d embedData) entry(notes ...*changelog.Note) embedEntry {
	change := d.ChangeOf(notes[0])
	since := d.since.Get(change.Index, func() string { return d.changeSince(change) })
	e := embedEntry{Text: d.shortText(maxEntryBytes, notes...), Since: since}
	if change.ActionRequired {
		e.Labels = append(e.Labels, "Action required")
	}
	if change.IsSecurityFix() {
		e.Labels = append(e.Labels, "Security fix")
	}
	return e
}

// shortText returns the notes' HTML, or the start of their words if that is longer than limit.
func (p *parts) shortText(limit int, notes ...*changelog.Note) template.HTML {
	html := p.noteText(notes[0])
	for i := 1; i < len(notes) && len(html) <= limit; i++ {
		html += "<br>" + p.noteText(notes[i])
	}
	if len(html) <= limit {
		return html
	}
	return template.HTML(template.HTMLEscapeString(english.Excerpt(plainOf(notes), limit*2/3)))
}

func (d embedData) news(release *changelog.Release) embedEntry {
	summary, changes := d.summarize(release), d.InReadingOrder(d.ChangesIn(release))
	shown := slices.DeleteFunc(slices.Clone(changes), isChore)
	shown = shown[:min(len(shown), embedHighlights)]
	e := embedEntry{Release: &embedRelease{
		Title: d.Label() + release.Version.String(), URL: summary.URL, Date: summary.Date, More: len(changes) - len(shown),
	}}
	for _, change := range shown {
		e.Release.Items = append(e.Release.Items, d.shortText(maxHighlightBytes, change.WordingsIn(release)...))
	}
	for _, flag := range summary.Flags {
		e.Labels = append(e.Labels, flag.Text)
	}
	if issues := d.knownSecurityIssues(release); issues != "" {
		e.Labels = append(e.Labels, issues)
	}
	e.Labels = append(e.Labels, urgentCounts(summary)...)
	return e
}

// knownSecurityIssues returns "2 known security issues", or "". An embed is read without the warning on its release's page.
func (p *product) knownSecurityIssues(release *changelog.Release) string {
	target := advisory.TargetOf(release)
	if n := len(upgrade.AdvisoriesBetween(p.Catalog, target, target).Open()); n > 0 {
		return english.Count(n, "known security issue")
	}
	return ""
}
