package fragments

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"changesite/internal/changelog"
	"changesite/internal/format"
	"changesite/internal/format/myst"
	"changesite/internal/format/rst"
	"changesite/internal/format/sphinx"
	"changesite/internal/format/translate"
	"changesite/internal/text/markdown"
)

// fragment is one note, in the markup that it was written in.
type fragment struct {
	file   string // in the tree
	line   int    // where text starts
	text   string
	markup markup

	pkg      string   // "" for the project as a whole
	shipped  Snapshot // zero if it is not released
	headings []heading
	credits  []credit
	isProse  bool // it introduces its release
}

// heading is a title, and its place among those that the tool's config lists.
type heading struct {
	rank  int
	title string
}

func (h heading) compare(other heading) int {
	return cmp.Or(h.rank-other.rank, cmp.Compare(h.title, other.title))
}

// headingFor returns the title at index i of a config's list, or else its own after all of those.
func headingFor(i int, titles []string, own string) heading {
	if i < 0 {
		return heading{len(titles), own}
	}
	return heading{i, titles[i]}
}

// credit is an issue or a PR that a fragment names outside its text.
type credit struct {
	number int
	isPR   bool
	text   string // in the fragment's markup, if the project says how it is written
}

// markup returns the Markdown for lines.
type markup func(*sphinx.Project, []translate.Line) []translate.Line

var (
	inRST  markup = rst.Translate
	inMyST markup = myst.Translate
)

func inMarkdown(p *sphinx.Project, lines []translate.Line) []translate.Line {
	return p.WithoutComments(lines)
}

// fromYAML returns the fragment whose text is a YAML string.
func fromYAML(file string, node *yaml.Node, m markup) fragment {
	f := fragment{file: file, line: node.Line, text: node.Value, markup: m}
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		f.line++ // the text starts below its "|"
	}
	return f
}

// readerOf returns the reader that lists fragments under their headings.
func readerOf(all []fragment) format.Reader {
	slices.SortStableFunc(all, func(a, b fragment) int {
		return slices.CompareFunc(a.headings, b.headings, heading.compare)
	})
	return func(doc format.Document, context *format.Context) format.Contents {
		project := sphinx.Open(translate.New(doc, context))
		// The release stands where its first line does: in the folder.
		blocks := translate.Blocks{Lines: []translate.Line{{At: changelog.Origin{File: doc.File}}}}
		var open []heading
		for _, f := range all {
			at := translate.Line{At: changelog.Origin{File: project.File(f.file), Line: f.line}}
			if !project.Grow(at.At, len(f.text)) {
				break
			}
			for i, h := range f.headings {
				if i >= len(open) || !slices.Equal(open[:i+1], f.headings[:i+1]) {
					blocks.Add(translate.Heading(at, 3+i, translate.Escape(h.title)))
				}
			}
			open = f.headings
			if body := f.markdown(project, at); f.isProse {
				blocks.Add(body)
			} else {
				blocks.AddItem("-", body)
			}
		}
		return project.Read(blocks.Lines)
	}
}

// markdown returns the fragment's text, with its credits at the end of the first paragraph.
func (f fragment) markdown(project *sphinx.Project, at translate.Line) []translate.Line {
	body := translate.Trim(f.markup(project, translate.Trim(translate.Split(at.At, f.text))))
	var credits []string
	for _, c := range f.credits {
		if c.text != "" {
			credits = append(credits, translate.Unwrap(f.markup(project, []translate.Line{at.With(c.text)})))
		} else {
			credits = append(credits, c.link(project.Context.Repository))
		}
	}
	if len(credits) == 0 {
		return body
	}
	first, rest := translate.Cut(body, endsParagraph)
	if len(first) == 0 {
		return translate.Stack([]translate.Line{at.With(strings.Join(credits, ", "))}, body)
	}
	first[len(first)-1].Text += " (" + strings.Join(credits, ", ") + ")"
	return append(first, rest...)
}

func endsParagraph(l translate.Line) bool {
	return l.IsBlank() || markdown.MarkerWidth(l.Bare()) > 0 || strings.HasPrefix(l.Bare(), "```")
}

func (c credit) link(repository changelog.Repository) string {
	to := changelog.ToIssue
	if c.isPR {
		to = changelog.ToPR
	}
	return translate.Link("#"+strconv.Itoa(c.number), repository.Reference(to, c.number).URL)
}
