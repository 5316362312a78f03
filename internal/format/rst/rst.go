// Package rst reads reStructuredText, as Sphinx projects write it.
//
// It is lenient where Docutils would report an error, as changelogs are often
// never built: a list needs no blank line before it, and an underline may be short.
package rst

import (
	"regexp"

	"changesite/internal/changelog"
	"changesite/internal/format"
	"changesite/internal/format/sphinx"
	"changesite/internal/format/translate"
)

// Format is that of .rst files, and of text files that use its markup.
var Format = format.Format{Claims: claims, Read: translate.Reader(func(t *translate.Translation, lines []line) []line {
	return Translate(sphinx.Open(t), lines)
})}

type line = translate.Line

var (
	hasExtension = format.HasExtension(".rst", ".rest")
	underline    = regexp.MustCompile(`\S\n(?:===|---|~~~|\^\^\^|\*\*\*|\+\+\+)`)
	ownMarkup    = regexp.MustCompile("(?m)^\\.\\. (?:_.+:|[\\w-]+::)|(?:\\A|\\n\\n)\\.\\. \\S|:[a-z]+:`[^`]+`|>`_|\\s``[^`'\\n]+``")
)

func claims(path, text string) bool {
	if hasExtension(path, text) {
		return ownMarkup.MatchString(text) && underline.MatchString(text) || !translate.IsMarkdown(text)
	}
	return translate.IsUnmarked(path, text) && underline.MatchString(text) && ownMarkup.MatchString(text)
}

// Translate returns the Markdown for lines of a project's document.
func Translate(project *sphinx.Project, lines []translate.Line) []translate.Line {
	defined := newDefinitions()
	project.Rehearse(func() {
		first := translator{Project: project, defined: defined, learning: true}
		first.Blocks(lines)
		first.Blocks(translate.Split(changelog.Origin{File: project.Doc.File, Line: 1}, project.Definitions))
	})
	return (&translator{Project: project, defined: defined}).Blocks(lines)
}

type translator struct {
	*sphinx.Project
	defined  *definitions
	learning bool // this pass only fills defined

	at         changelog.Origin // of the block at hand
	styles     []titleStyle     // in the order of their first use, which gives their levels
	inItem     bool
	anonymous  int      // how many anonymous targets have been used
	substitute []string // the substitutions that are under way
}
