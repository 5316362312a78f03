// Package gnu reads a ChangeLog in GNU's style, which lists commits by day and author.
package gnu

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/format"
	"changesite/internal/format/plain"
	"changesite/internal/format/translate"
)

// Format is that of files whose entries open with a date, a name and an e-mail address.
var Format = format.Format{Claims: claims, Read: read}

type line = translate.Line

var (
	header = regexp.MustCompile(`^(?:(\d{4}-\d\d-\d\d)|[A-Z][a-z]{2} ([A-Z][a-z]{2} +\d\d?) [\d:]+ (?:[A-Z]+ )?(\d{4}))` +
		`[\d:+ -]* +(\pL[^<>()]*?) *(?:[<(][^<>()]*(?:@| at )[^<>()]*[>)]| [\w.+-]+@[\w.-]+$)`)
	// releaseMark matches an entry such as "version 4.9" or "* Released 1.2.".
	releaseMark = regexp.MustCompile(`(?i)^(?:\* +(?:[\w./, -]+: +)?|=+ *)?` +
		`(?:(?:version|released?(?: version)?) +v?(\d+\.\d[\w.-]*?)(?: +released)?|` +
		`(?:\w+ )?v?(\d+\.\d[\w.-]*?) +(?:released|=+))[ .=]*$`)
)

func claims(name, text string) bool {
	const opening = 10 // lines
	if !translate.IsUnmarked(name, text) {
		return false
	}
	lines := strings.SplitN(text, "\n", opening+1)
	first := slices.IndexFunc(lines[:min(len(lines), opening)], func(l string) bool { return l != "" && l[0] > ' ' && l[0] != '#' })
	return first >= 0 && header.MatchString(lines[first])
}

// commit is a paragraph of the log, or the mark of a release.
type commit struct {
	lines        []line
	date, author string
	version      string
}

// read lists each commit under the next release that the log marks. In a log
// that marks none, each day is a release, unless a NEWS file has the real ones.
func read(doc format.Document, context *format.Context) format.Contents {
	if hasNews(doc) {
		var contents format.Contents
		contents.Reject("it lists commits, and the NEWS file beside it has the releases", "Name that file as the source.")
		return contents
	}
	t := translate.New(doc, context)
	preface, lines := translate.Cut(slices.DeleteFunc(t.Lines(), isComment), func(l line) bool { return header.MatchString(l.Text) })
	commits := commitsOf(lines)
	marked := slices.ContainsFunc(commits, func(c commit) bool { return c.version != "" })
	var out translate.Blocks
	out.Add(plain.Entries(t, plain.WithoutAddresses(preface)))
	current := ""
	for _, c := range commits {
		release, title := c.date, c.date
		if marked {
			release, title = c.version, c.version+" ("+c.date+")"
		}
		if release == "" && current == "" {
			release, title = "Unreleased", "Unreleased"
		}
		if release != "" && release != current {
			current = release
			out.Add(translate.Heading(c.lines[0], 2, translate.Escape(title)))
		}
		if body := plain.Entries(t, plain.WithoutAddresses(c.lines)); len(body) > 0 && (c.version == "" || len(c.lines) > 1) {
			byline := plain.WithoutAddresses([]line{c.lines[0].With("By " + c.author + ".")}) // some give an address as their name
			out.AddItem("-", translate.Stack(body, translate.Paragraph(byline, translate.Escape)))
		}
	}
	return t.Read(out.Lines)
}

// isComment goes by the margin, as the text of an entry is indented.
func isComment(l line) bool { return l.Text == "#" || strings.HasPrefix(l.Text, "# ") }

func hasNews(doc format.Document) bool {
	if doc.Tree == nil {
		return false
	}
	entries, _ := fs.ReadDir(doc.Tree, path.Dir(doc.TreePath)) // a folder that cannot be read has none
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		if name, _, _ := strings.Cut(e.Name(), "."); name != "NEWS" {
			return false
		}
		// Automake asks for the file, so many projects have an empty one.
		text, _ := translate.Peek(doc.Tree, path.Join(path.Dir(doc.TreePath), e.Name()))
		return strings.Count(text, "\n") > 3 && text != doc.Text
	})
}

func commitsOf(lines []line) []commit {
	var commits []commit
	var signed commit
	for lines = translate.SkipBlank(lines); len(lines) > 0; lines = translate.SkipBlank(lines) {
		if parts := header.FindStringSubmatch(lines[0].Text); parts != nil {
			signed.date, signed.author = strings.TrimSpace(parts[1]+parts[2]+" "+parts[3]), parts[4]
			lines = lines[1:]
			continue
		}
		c := signed
		c.lines, lines = translate.Cut(lines, func(l line) bool { return l.IsBlank() || header.MatchString(l.Text) })
		if parts := releaseMark.FindStringSubmatch(c.lines[0].Bare()); parts != nil {
			c.version = parts[1] + parts[2]
		}
		// The first star is the note's own bullet, and the later ones are its files.
		c.lines = translate.Outdent(c.lines, c.lines[0].Indent())
		c.lines = append([]line{c.lines[0].With(strings.TrimPrefix(c.lines[0].Text, "* "))}, c.lines[1:]...)
		commits = append(commits, c)
	}
	return commits
}
