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
		Origin: changelog.Origin{File: doc.File, Line: 1}, Page: page, Title: titleOf(front), Date: dateOf(front, doc.TreePath),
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
	a.Plain = plainOf(body)
	a.Summary = cmp.Or(front.Text("description", "summary", "excerpt", "subtitle"), opening(body, "<|>"), opening(body, "<|"))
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
	i := firstText(lines)
	if i < 0 || !strings.HasPrefix(lines[i].Text, "# ") {
		return lines
	}
	title := strings.ReplaceAll(markdown.Parse(lines[i].Text[len("# "):]).Plain, "`", "")
	if a.Title = cmp.Or(a.Title, title); changelog.Slug(a.Title) != changelog.Slug(title) {
		return lines
	}
	return slices.Delete(lines, i, i+1)
}

// firstText returns the index of the first line that is neither blank nor a picture, or -1.
func firstText(lines []translate.Line) int {
	return slices.IndexFunc(lines, func(l translate.Line) bool { return !l.IsBlank() && !isPicture(l.Text) })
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
	i := firstText(lines)
	if i < 0 || i+1 == len(lines) || !lines[i+1].IsBlank() {
		return lines
	}
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, strings.Trim(lines[i].Text, "_*> ")); err == nil && (a.Date.IsZero() || a.Date.Equal(date)) {
			a.Date = date
			return slices.Delete(lines, i, i+2)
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
	var prose []markdown.Line
	start := 1
	endProse := func() {
		markdown.Refold(prose)
		var text []string
		for _, l := range prose {
			text = append(text, l.Text)
		}
		if joined := strings.Trim(strings.Join(text, "\n"), "\n"); joined != "" {
			joined = footnotes.AddTo(joined, start)
			current.Blocks = append(current.Blocks, changelog.Block{Prose: &changelog.Prose{Text: joined, Body: context.Parse(joined)}})
		}
		prose = nil
	}
	for _, l := range lines {
		if l.Kind != markdown.Heading {
			prose = append(prose, l)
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
// It passes over those that start with one of some marks: a quotation at the top is often the same in every post.
func opening(body *changelog.Section, passedOver string) string {
	const enough, most = 60, 300
	summary := ""
	for section := range body.All() {
		if len(section.Blocks) == 0 || section.Blocks[0].Prose == nil {
			continue
		}
		for paragraph := range strings.SplitSeq(withoutFootnotes(section.Blocks[0].Prose.Text), "\n\n") {
			paragraph = strings.TrimLeft(paragraph, "\n")
			if isDone := len(summary) >= enough && !strings.HasSuffix(summary, ":"); isDone || strings.Contains(paragraph, "```") {
				break
			} else if tellsOfRelease(paragraph) && strings.IndexAny(paragraph, passedOver) != 0 {
				summary = strings.TrimSpace(summary + " " + oneLine(paragraph))
			}
		}
		if summary != "" {
			break
		}
	}
	return english.Excerpt(summary, most)
}

var pointsToChangelog = regexp.MustCompile(`(?i)^(?:(?:see|read) )?(?:the )?(?:full|complete) (?:changelog|release notes)\b.{0,30}$`)

// tellsOfRelease is false of a picture, and of a line that only says where the changelog is.
func tellsOfRelease(paragraph string) bool {
	return !isPicture(paragraph) && !pointsToChangelog.MatchString(oneLine(paragraph))
}

var footnoteLabel = regexp.MustCompile(`(?m)^(\[\^[^\]]+\]):`)

// withoutFootnotes returns prose without the footnotes at its end, and without their marks.
func withoutFootnotes(prose string) string {
	text, _, _ := strings.Cut(prose, "\n\n[^")
	for _, label := range footnoteLabel.FindAllStringSubmatch(prose, -1) {
		text = strings.ReplaceAll(text, label[1], "")
	}
	return text
}

func oneLine(paragraph string) string {
	separator := " "
	if markdown.MarkerWidth(paragraph) > 0 {
		separator = "; "
	}
	return strings.ReplaceAll(markdown.Parse(paragraph).Plain, "\n", separator)
}
