// Package plain reads changelogs in plain text, GNU's NEWS files among them.
//
// Plain text has no fixed syntax. So the reader first works out how the file writes
// the heading of a release, and whether an entry is a bullet, a line or a paragraph.
package plain

import (
	"changesite/internal/format"
	"changesite/internal/format/parser"
	"changesite/internal/format/translate"
)

// Format is that of files whose name and text show no markup.
var Format = format.Format{Claims: claims, Read: read}

type line = translate.Line

func claims(path, text string) bool {
	return translate.IsUnmarked(path, text) && !markdownOnly.MatchString(text)
}

func read(doc format.Document, context *format.Context) format.Contents {
	t := translate.New(doc, context)
	written := t.Lines()
	isSigned := signature.MatchString(doc.Text) // a GNU or Debian log that opens with other text
	if isSigned {
		written = WithoutAddresses(written)
	} else {
		written = rewrite(written, withoutCreditedAddresses)
	}
	lines := bulletColumns(withoutRules(written))
	starts := releaseStarts(lines)
	if len(starts) == 0 && isSigned {
		return t.Read(written)
	} else if len(starts) == 0 {
		return parser.Read(doc, context) // it may be the notes of one release
	}
	r := reader{Translation: t, habits: habitsOf(lines[starts[0].index:])}
	var out translate.Blocks
	out.Add(r.text(textOf(lines[:starts[0].index])))
	for i, start := range starts {
		end := len(lines)
		if i+1 < len(starts) {
			end = starts[i+1].index
		}
		out.Add(translate.Heading(lines[start.index].line, releaseLevel, start.title))
		out.Add(r.release(lines[start.index+1 : end]))
		r.checkUnread(start, lines[start.index+1:end])
	}
	return t.Read(out.Lines)
}

const releaseLevel = 2

// textLine is a line, and whether a rule stood under it.
type textLine struct {
	line
	underlined bool
}

// withoutRules blanks the lines that only decorate.
func withoutRules(lines []line) []textLine {
	kept := make([]textLine, len(lines))
	for i, l := range lines {
		kept[i].line = l
		if !l.IsRule(3) || l.Bare() == "```" || l.Bare() == "..." {
			continue
		}
		kept[i].Text = ""
		if i > 0 && !kept[i-1].IsBlank() && (i == 1 || kept[i-2].IsBlank() || len(l.Text) <= len(kept[i-1].Text)+2) {
			kept[i-1].underlined = true
		}
	}
	return kept
}

func textOf(lines []textLine) []line {
	text := make([]line, len(lines))
	for i, l := range lines {
		text[i] = l.line
	}
	return text
}

type reader struct {
	*translate.Translation
	habits
}

// Entries translates lines whose every entry has a bullet, for formats that are plain text within a release.
func Entries(t *translate.Translation, lines []translate.Line) []translate.Line {
	return reader{Translation: t}.text(lines)
}
