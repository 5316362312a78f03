package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// Topic is the changes of one SIG, kind, author or term.
type Topic struct {
	Slug    string
	Name    string
	Changes []*Change
	Forms   []string // the slugs of a SIG's other names, such as "scraping" beside "scrape"
}

// Slugs returns every slug by which users may ask for the topic, its own first.
func (t *Topic) Slugs() []string { return append([]string{t.Slug}, t.Forms...) }

// Topics is a list of topics, ordered by slug.
type Topics []*Topic

// Find returns the topic with a slug, or nil.
func (t Topics) Find(slug string) *Topic {
	if i, ok := slices.BinarySearchFunc(t, slug, func(topic *Topic, slug string) int { return cmp.Compare(topic.Slug, slug) }); ok {
		return t[i]
	}
	return nil
}

// BySeries returns the topic's changes that each series lists.
func (t *Topic) BySeries() map[*Series][]*Change {
	bySeries := map[*Series][]*Change{}
	for _, change := range t.Changes {
		for _, series := range change.Series {
			bySeries[series] = append(bySeries[series], change)
		}
	}
	return bySeries
}

// topics gathers the changes under each of their slugs.
func (c *Catalog) topics(slugsOf func(*Change) []string, names map[string]string) Topics {
	bySlug := map[string]*Topic{}
	for _, change := range c.Changes {
		for _, slug := range slugsOf(change) {
			topic := bySlug[slug]
			if topic == nil {
				topic = &Topic{Slug: slug, Name: names[slug]}
				bySlug[slug] = topic
			}
			if n := len(topic.Changes); n == 0 || topic.Changes[n-1] != change {
				topic.Changes = append(topic.Changes, change)
			}
		}
	}
	return slices.SortedFunc(maps.Values(bySlug), func(a, b *Topic) int { return cmp.Compare(a.Slug, b.Slug) })
}

func (c *Catalog) indexSIGs() {
	c.SIGs = c.topics(func(change *Change) []string { return change.SIGs }, c.SIGNames)
	for _, form := range slices.Sorted(maps.Keys(c.SIGForms)) {
		if sig := c.SIGs.Find(c.SIGForms[form]); sig != nil {
			sig.Forms = append(sig.Forms, form)
		}
	}
}

// AuthorSlug returns the slug of a handle. Unlike other names, handles that
// differ in punctuation are different people.
func AuthorSlug(handle string) string {
	if name, isBot := strings.CutSuffix(handle, "[bot]"); isBot {
		return changelog.Slug(name) + "-bot"
	}
	return strings.ToLower(handle)
}

func (c *Catalog) indexAuthors() {
	names := map[string]string{}
	c.Authors = c.topics(func(change *Change) []string {
		slugs := make([]string, len(change.Authors))
		for i, handle := range change.Authors {
			slugs[i] = AuthorSlug(handle)
			names[slugs[i]] = cmp.Or(names[slugs[i]], handle)
		}
		return slugs
	}, names)
}
