package review

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// section is a titled list in a report. Its lines are plain text.
type section struct {
	title string
	items []item
}

type item struct {
	line    string
	details []string
}

// maxItems keeps a report short when a change brings in or drops a whole history. The JSON has them all.
const maxItems = 50

func listOf[T any](title string, values []T, describe func(T) item) section {
	s := section{title: title}
	for _, value := range values[:min(len(values), maxItems)] {
		s.items = append(s.items, describe(value))
	}
	if more := len(values) - maxItems; more > 0 {
		s.items = append(s.items, item{line: fmt.Sprintf("and %d more", more)})
	}
	return s
}

// sections returns all that a report tells, but for the problems.
func (r *Review) sections() []section {
	edited := slices.DeleteFunc(slices.Clone(r.Changed), func(e Edit) bool { return e.Moved() && !e.Reworded() })
	all := []section{
		listOf("Added", r.Added, func(n Note) item { return item{r.describe(n), conclusions(n)} }),
		listOf("Changed", edited, r.describeEdit),
		{"Moved", r.moves()},
		listOf("Removed", r.Removed, func(n Note) item { return item{line: r.describe(n)} }),
		listOf("Published links that would stop working", r.EndedLinks, func(url string) item { return item{line: "/" + url} }),
		listOf("Next version", r.Next, r.describeNext),
	}
	return slices.DeleteFunc(all, func(s section) bool { return len(s.items) == 0 })
}

func (r *Review) releaseOf(n Note) string {
	if r.severalProducts {
		return n.Product.Name + " " + n.Release.Version.String()
	}
	return n.Release.Version.String()
}

func excerpt(n Note) string { return english.Excerpt(n.Body.Plain, 160) }

func (r *Review) describe(n Note) string {
	return fmt.Sprintf("%s (%s): %s", n.Position(), r.releaseOf(n), excerpt(n))
}

func (r *Review) describeEdit(e Edit) item {
	described := item{line: r.describe(e.After)}
	if excerpt(e.Before) != excerpt(e.After) {
		described.details = append(described.details, "was: "+excerpt(e.Before))
	}
	if now := conclusions(e.After); !slices.Equal(now, conclusions(e.Before)) {
		described.details = append(described.details, now...)
	}
	return described
}

// moves counts the notes that go from one release to another, as all do when a release is cut.
func (r *Review) moves() (items []item) {
	var routes []string
	counts := map[string]int{}
	for _, e := range r.Changed {
		if route := "from " + r.releaseOf(e.Before) + " to " + r.releaseOf(e.After); e.Moved() {
			if counts[route]++; counts[route] == 1 {
				routes = append(routes, route)
			}
		}
	}
	for _, route := range routes {
		items = append(items, item{line: english.Count(counts[route], "note") + " " + route})
	}
	return items
}

func (r *Review) describeNext(next NextVersion) item {
	line := next.Version
	if r.severalProducts {
		line = next.Because.Product.Name + " " + line
	}
	if next.Because.Note == nil {
		return item{line: line + ", as its pre-releases have it"}
	}
	return item{line: fmt.Sprintf("%s, because of %s: %s", line, next.Because.Position(), excerpt(next.Because))}
}

// conclusions returns what the site will say of a note.
func conclusions(n Note) []string {
	var kinds []string
	for _, kind := range n.Kinds {
		kinds = append(kinds, n.Product.KindNames[kind])
	}
	found := []string{"kind: " + cmp.Or(strings.Join(kinds, ", "), "none")}
	if n.ActionRequired {
		found = append(found, "action required")
	}
	for _, advisory := range n.Product.ChangeOf(n.Note).Fixes {
		found = append(found, strings.TrimSuffix("security fix: "+advisory.ID, ": "))
	}
	for _, effect := range effectsOf(n) {
		line := fmt.Sprintf("%s: %s", effect.Action, effect.Name)
		if effect.Announced {
			line = "will be " + line
		}
		if effect.Replacement != "" {
			line += ", replaced by " + effect.Replacement
		}
		found = append(found, line)
	}
	return found
}

func effectsOf(n Note) []changelog.Effect {
	isMention := func(e changelog.Effect) bool { return e.Action == changelog.Mentioned }
	return slices.DeleteFunc(slices.Clone(n.Product.ChangeOf(n.Note).Effects), isMention)
}

// Summary returns one line of counts.
func (r *Review) Summary() string {
	summary := fmt.Sprintf("%s added, %d changed, %d removed; %s", english.Count(len(r.Added), "note"), len(r.Changed), len(r.Removed),
		english.Count(len(r.Problems.Of(diag.Warning)), "new warning"))
	if r.OldProblems > 0 {
		summary += fmt.Sprintf(". `changesite check` also lists %s from before", english.Count(r.OldProblems, "problem"))
	}
	return summary + "."
}

// WriteText writes the lists for a terminal.
func (r *Review) WriteText(w io.Writer) error {
	var b strings.Builder
	for _, s := range r.sections() {
		b.WriteString(s.title + ":\n")
		for _, item := range s.items {
			b.WriteString("  " + item.line + "\n")
			if len(item.details) > 0 {
				b.WriteString("    " + strings.Join(item.details, "; ") + "\n")
			}
		}
	}
	_, err := io.WriteString(w, diag.Printable(b.String()))
	return err
}

// WriteMarkdown writes the whole review, as a job's summary shows it.
func (r *Review) WriteMarkdown(w io.Writer) error {
	problems := listOf("Problems", r.sortedProblems(), func(p diag.Problem) item {
		line, _, _ := strings.Cut(p.Error(), "\n")
		return item{line, strings.FieldsFunc(p.Hint, func(r rune) bool { return r == '\n' })}
	})
	var b strings.Builder
	b.WriteString("## Release notes\n\n" + r.Summary() + "\n")
	for _, s := range append([]section{problems}, r.sections()...) {
		if len(s.items) > 0 {
			b.WriteString("\n### " + s.title + "\n\n")
		}
		for _, item := range s.items {
			b.WriteString("- " + markdown.Escape(item.line) + "\n")
			for _, detail := range item.details {
				b.WriteString("  - " + markdown.Escape(detail) + "\n")
			}
		}
	}
	_, err := io.WriteString(w, diag.Printable(b.String()))
	return err
}

func (r *Review) sortedProblems() diag.List {
	return slices.Concat(r.Problems.Of(diag.Error), r.Problems.Of(diag.Warning), r.Problems.Of(diag.Notice))
}
