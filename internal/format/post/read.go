package post

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/mdx"
	"changesite/internal/format/translate"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// read returns one listing, which has the post as its announcement, and with asNotes also as its body.
func read(doc format.Document, context *format.Context, page string, asNotes bool) format.Contents {
	site := mdx.OpenSite(doc.Tree, doc.TreePath)
	if page != "" {
		doc.Tree, site = nil, mdx.OpenSite(nil, page) // its links are those of our own site
	}
	t := translate.New(doc, context)
	front, lines := mdx.Translate(t, t.Lines())
	a := &changelog.Announcement{
		Origin: changelog.Origin{File: doc.File, Line: 1}, Page: page, Title: front.Text("title"), Date: dateOf(front, doc.TreePath),
		Authors: authorsOf(front, doc.Tree, doc.TreePath), Image: site.Picture(imageOf(front)),
	}
	lines = translate.SkipBlank(takeDate(a, takeTitle(a, lines)))
	if a.Image = cmp.Or(a.Image, openingPicture(lines)); a.Image != "" {
		a.Cover = context.Parse("!" + translate.Link("", a.Image))
	}
	a.Text = strings.TrimSpace(blankLines.ReplaceAllString(translate.Join(lines), "\n\n"))
	t.Doc.Head.Date = a.Date
	if problem := markdown.CheckLimits(a.Position(), a.Text); problem != nil {
		return format.Contents{Problems: diag.List{*problem}}
	}
	notes := lines
	if !asNotes {
		notes = nil
	}
	contents := t.Read(notes)
	if contents.Problems.Err() != nil || len(contents.Listings) == 0 {
		return format.Contents{Problems: contents.Problems}
	}
	body := proseOf(lines, a.Origin, context)
	a.Plain, a.Summary = plainOf(body), cmp.Or(front.Text("description", "summary", "excerpt", "subtitle"), opening(body))
	a.Title = cmp.Or(a.Title, "Announcing "+doc.Head.Version.String())
	if !asNotes {
		a.Body = body
	}
	contents.Listings[0].Announcement = a
	return contents
}

var blankLines = regexp.MustCompile(`\n{3,}`)

// takeTitle removes the heading that a post opens with, unless the front matter has another title.
func takeTitle(a *changelog.Announcement, lines []translate.Line) []translate.Line {
	i := slices.IndexFunc(lines, func(l translate.Line) bool { return !l.IsBlank() && !isPicture(l.Text) })
	if i < 0 || !strings.HasPrefix(lines[i].Text, "# ") {
		return lines
	}
	title := strings.ReplaceAll(markdown.Parse(lines[i].Text[len("# "):]).Plain, "`", "")
	if a.Title = cmp.Or(a.Title, title); changelog.Slug(a.Title) != changelog.Slug(title) {
		return lines
	}
	return slices.Delete(lines, i, i+1)
}

func isPicture(line string) bool {
	return strings.HasPrefix(line, "![") || strings.HasPrefix(line, "<img")
}

func openingPicture(lines []translate.Line) string {
	if len(lines) > 0 && isPicture(lines[0].Text) {
		if pictures := markdown.Parse(lines[0].Text).Pictures(); len(pictures) > 0 && !pictures[0].Video {
			return pictures[0].Written
		}
	}
	return ""
}

// takeDate removes a first line that has only the post's date, which the page shows beside its authors.
func takeDate(a *changelog.Announcement, lines []translate.Line) []translate.Line {
	lines = translate.SkipBlank(lines)
	if len(lines) < 2 || !lines[1].IsBlank() {
		return lines
	}
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, strings.Trim(lines[0].Text, "_*> ")); err == nil && (a.Date.IsZero() || a.Date.Equal(date)) {
			a.Date = date
			return lines[2:]
		}
	}
	return lines
}

// proseOf arranges lines under their headings. It takes no bullet for a note.
func proseOf(source []translate.Line, at changelog.Origin, context *format.Context) *changelog.Section {
	lines, _ := markdown.Lines(at.File.Name, translate.Join(source)) // the parser has reported the problems
	body := &changelog.Section{Origin: at, Role: changelog.RoleProse}
	current, levels := body, map[*changelog.Section]int{}
	footnotes := markdown.TakeFootnotes(lines)
	var text []string
	start := 1
	endProse := func() {
		if joined := strings.Trim(strings.Join(text, "\n"), "\n"); joined != "" {
			joined = footnotes.AddTo(joined, start)
			current.Blocks = append(current.Blocks, changelog.Block{Prose: &changelog.Prose{Text: joined, Body: context.Parse(joined)}})
		}
		text = nil
	}
	for _, l := range lines {
		if l.Kind != markdown.Heading {
			text = append(text, l.Text)
			continue
		}
		endProse()
		start = l.Number
		for levels[current] >= l.Level {
			current = current.Parent
		}
		next := &changelog.Section{Origin: source[l.Number-1].At, Title: context.Parse(l.Text), Role: changelog.RoleProse, Parent: current}
		current.Blocks, levels[next] = append(current.Blocks, changelog.Block{Section: next}), l.Level
		current = next
	}
	endProse()
	return body
}

func plainOf(body *changelog.Section) string {
	var parts []string
	for section := range body.All() {
		parts = append(parts, section.Name())
		for _, block := range section.Blocks {
			if block.Prose != nil {
				parts = append(parts, block.Prose.Body.Plain)
			}
		}
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

// opening returns a post's first paragraph. One that is very short, or that leads to a list, gets what follows it too.
func opening(body *changelog.Section) string {
	const enough, most = 60, 300
	summary := ""
	for section := range body.All() {
		if len(section.Blocks) == 0 || section.Blocks[0].Prose == nil {
			continue
		}
		for paragraph := range strings.SplitSeq(section.Blocks[0].Prose.Text, "\n\n") {
			if isDone := len(summary) >= enough && !strings.HasSuffix(summary, ":"); isDone || strings.Contains(paragraph, "```") {
				break
			} else if !isPicture(paragraph) && !strings.HasPrefix(paragraph, "<") && !strings.HasPrefix(paragraph, "|") {
				summary = strings.TrimSpace(summary + " " + oneLine(paragraph))
			}
		}
		if summary != "" {
			break
		}
	}
	return english.Excerpt(summary, most)
}

func oneLine(paragraph string) string {
	separator := " "
	if markdown.MarkerWidth(paragraph) > 0 {
		separator = "; "
	}
	return strings.ReplaceAll(markdown.Parse(paragraph).Plain, "\n", separator)
}
