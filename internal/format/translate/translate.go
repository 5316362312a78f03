// Package translate has what markups share as they turn their text into
// Markdown. Each line of a translation knows where it was written.
package translate

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/parser"
)

// These keep the cost of a translation in line with the size of its document.
const (
	maxLines  = 100_000 // with all that is included
	maxDepth  = 50      // of blocks, includes and substitutions
	maxGrowth = 8 << 20 // bytes that come from includes, substitutions and link targets
)

// Translation is the state of translating one document into Markdown.
type Translation struct {
	Doc     format.Document
	Context *format.Context

	files map[string]*changelog.File // those that were opened, by their path in the tree
	paths map[*changelog.File]string
	open  []string // the includes that are under way

	problems             diag.List
	refused              bool // a limit was passed, so the rest is not looked at
	lines, depth, growth int
}

// New begins the translation of doc.
func New(doc format.Document, context *format.Context) *Translation {
	return &Translation{
		Doc: doc, Context: context, open: []string{doc.TreePath},
		files: map[string]*changelog.File{}, paths: map[*changelog.File]string{doc.File: doc.TreePath},
	}
}

// Reader returns the reader of a markup, given what turns its lines into Markdown.
func Reader(markup func(*Translation, []Line) []Line) format.Reader {
	return func(doc format.Document, context *format.Context) format.Contents {
		t := New(doc, context)
		return t.Read(markup(t, t.Lines()))
	}
}

// Lines returns those of the document.
func (t *Translation) Lines() []Line { return t.split(t.Doc.File, t.Doc.Text) }

// Read reads lines of Markdown in place of the document's text.
func (t *Translation) Read(lines []Line) format.Contents {
	if t.refused {
		return format.Contents{Problems: t.problems}
	}
	doc := t.Doc
	doc.Text, doc.Origins = Join(lines), make([]changelog.Origin, len(lines))
	for i, l := range lines {
		doc.Origins[i] = l.At
	}
	contents := parser.Read(doc, t.Context)
	contents.Included = slices.Sorted(maps.Keys(t.files))
	contents.Problems = append(contents.Problems, t.problems...)
	return contents
}

// Rehearse runs a first pass, in which a markup collects the definitions of a document.
// Its warnings are dropped and it counts against no limit, unless it exceeds one.
func (t *Translation) Rehearse(pass func()) {
	before := *t
	if pass(); !t.refused {
		*t = before
	}
}

// maxWarnings keeps a file that repeats one slip from burying all other messages.
const maxWarnings = 100

// Warn records a warning, unless it repeats an earlier one.
func (t *Translation) Warn(at changelog.Origin, hint, message string, args ...any) {
	if len(t.problems) < maxWarnings {
		t.problems = collect.AppendNew(t.problems, diag.Warningf(at.Position(), message, args...).WithHint("%s", hint))
	}
}

// WarnOfCondition reports that text is left out, because only the project's own build can decide its condition.
func (t *Translation) WarnOfCondition(at changelog.Origin, condition string) {
	t.Warn(at, "If the text is for everyone, remove the condition. If it is not, make the text a comment.",
		"cannot evaluate the condition %q, so its text is left out", condition)
}

func (t *Translation) refuse(at changelog.Origin, hint, message string, limit int) {
	if !t.refused {
		t.problems = append(t.problems, diag.Errorf(at.Position(), message, limit).WithHint("%s", hint))
	}
	t.refused = true
}

// Enter goes one level deeper, and reports whether that is within the limit.
// If it is, [Translation.Leave] must follow.
func (t *Translation) Enter(at changelog.Origin) bool {
	if t.depth == maxDepth {
		t.refuse(at, "Flatten them.", "blocks or substitutions are nested more than %d deep", maxDepth)
	}
	if !t.refused {
		t.depth++
	}
	return !t.refused
}

// Leave undoes [Translation.Enter].
func (t *Translation) Leave() { t.depth-- }

// Grow accounts for text that comes from elsewhere, and reports whether it is within the limit.
func (t *Translation) Grow(at changelog.Origin, size int) bool {
	const overhead = 16 // an empty text takes time too
	if t.growth += size + overhead; t.growth > maxGrowth {
		t.refuse(at, "Look for a definition that repeats another, or name the included files as sources.",
			"includes, substitutions and link targets are over the limit of %d MiB", maxGrowth>>20)
	}
	return !t.refused
}

var markdownRelease = regexp.MustCompile(`(?m)^(?:#{1,6} |##+|<[hH]\d).{0,60}?(?:\d[.-]\d|(?i:unreleased)|\bv\d)`)

// IsMarkdown reports whether text heads its releases as Markdown does, whatever
// its file is called. A long file needs several such headings, as a "#" comment in a
// sample script may look like one.
func IsMarkdown(text string) bool {
	const linesForEach = 500
	enough := 1 + min(strings.Count(text, "\n")/linesForEach, 5)
	return len(markdownRelease.FindAllStringIndex(text, enough)) == enough
}

// IsUnmarked reports whether a file's name leaves its markup open, as NEWS and CHANGES.txt do.
func IsUnmarked(path, text string) bool {
	return !hasMarkupExtension(path, text) && !IsMarkdown(text)
}

var hasMarkupExtension = format.HasExtension(".md", ".markdown", ".mdx", ".mdown", ".mkd", ".json", ".rst", ".adoc", ".asciidoc", ".rdoc")
