package format

import (
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/text/markdown"
)

// Context is what the documents of one product share while they are read.
type Context struct {
	Settings

	texts collect.LazyMap[string, *text]
}

// Settings is the configuration that a reader needs.
type Settings struct {
	Repository changelog.Repository
	Kinds      map[string]string // from the config
}

// Parse is [markdown.Parse], done once for each text: a backport repeats its
// note in the file of another series.
func (c *Context) Parse(source string) *markdown.Text {
	return c.text(source).body
}

// SetText is like the function [SetText], and reads each text once.
func (c *Context) SetText(note *changelog.Note, source string) { c.text(source).giveTo(note) }

func (c *Context) text(source string) *text {
	return c.texts.Get(source, func() *text { return newText(source) })
}
