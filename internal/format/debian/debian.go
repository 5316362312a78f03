// Package debian reads debian/changelog and NEWS.Debian.
package debian

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/format"
	"changesite/internal/format/plain"
	"changesite/internal/format/translate"
)

// Format is that of files that open as a package's changelog does.
var Format = format.Format{Claims: claims, Read: translate.Reader(toMarkdown)}

type line = translate.Line

var (
	header     = regexp.MustCompile(`^(\w[\w.+-]*) \(([^() ]+)\) +([\w .+/-]+?);? *(\burgency=.*)?$`)
	trailer    = regexp.MustCompile(`^ --(?: +(.*?) *<[^<>]*> *(.*))?$`)
	day        = regexp.MustCompile(`\d\d? +[A-Za-z]{3,9} +\d{4}`)
	maintainer = regexp.MustCompile(`^ +\[ *([^\[\]]+?) *\]$`)
	bugList    = regexp.MustCompile(`(?i)\b(closes|lp):\s*(?:bug)?#?\s?\d+(?:,\s*(?:bug)?#?\s?\d+)*`)
	// comment matches the lines that dpkg passes over, and editorSettings the one at which it stops.
	comment        = regexp.MustCompile(`^(?:#(?: |$)|/\*.*\*/|\$\w+:.*\$)`)
	editorSettings = regexp.MustCompile(`(?i)^(?:(?:;;\s*)?local variables:|vim:)`)
	bugNumber      = regexp.MustCompile(`(?i)(?:bug)?#?\d+`)
)

func claims(_, text string) bool {
	for l := range strings.Lines(text) {
		if l = strings.TrimSpace(l); l != "" && !comment.MatchString(l) {
			return strings.Contains(l, ";") && header.MatchString(l) && strings.Contains(text, "\n --")
		}
	}
	return false
}

func toMarkdown(t *translate.Translation, lines []line) []line {
	lines, _ = translate.Cut(lines, func(l line) bool { return editorSettings.MatchString(l.Text) })
	lines = slices.DeleteFunc(lines, func(l line) bool { return comment.MatchString(l.Text) })
	var out translate.Blocks
	isHeader := func(l line) bool { return header.MatchString(l.Text) }
	for _, lines = translate.Cut(translate.Dedent(lines), isHeader); len(lines) > 0; {
		first := lines[0]
		var body []line
		body, lines = translate.Cut(lines[1:], isHeader)
		out.Add(release(t, first, body))
	}
	return out.Lines
}

// release translates one upload, without anyone's e-mail address.
func release(t *translate.Translation, first line, lines []line) []line {
	parts := header.FindStringSubmatch(first.Text)
	title, byline := parts[1]+" "+parts[2], "Distribution: "+strings.TrimSuffix(parts[3]+"; "+parts[4], "; ")+"."
	changes, after := translate.Cut(lines, func(l line) bool { return trailer.MatchString(l.Text) })
	changes = plain.WithoutAddresses(changes)
	var date string
	if len(after) > 0 {
		signed := trailer.FindStringSubmatch(after[0].Text)
		if signed[1] != "" {
			byline += " Signed by " + signed[1] + "."
		}
		date, after = day.FindString(signed[2]), after[1:]
	}
	if strings.Contains(parts[3], "UNRELEASED") {
		title += " (unreleased)"
	} else if date != "" {
		title += " (" + date + ")"
	}
	var out translate.Blocks
	out.Add(translate.Heading(first, 2, translate.Escape(title)))
	out.Add(translate.Paragraph(plain.WithoutAddresses([]line{first.With(byline)}), translate.Escape))
	for changes = translate.SkipBlank(changes); len(changes) > 0; changes = translate.SkipBlank(changes) {
		if name := maintainer.FindStringSubmatch(changes[0].Text); name != nil {
			out.Add(translate.Caption(changes[0], "By "+translate.Escape(name[1])+"."))
			changes = changes[1:]
			continue
		}
		var own []line
		own, changes = translate.Cut(changes, func(l line) bool { return maintainer.MatchString(l.Text) })
		out.Add(entries(t, own))
	}
	out.Add(translate.Fence("", plain.WithoutAddresses(after))) // such as the log from before the package had this format
	return out.Lines
}

// entries translates bullets. The news of a NEWS.Debian has none, and is one note.
func entries(t *translate.Translation, lines []line) []line {
	translated := plain.Entries(t, lines)
	if len(translated) == 0 {
		return nil
	}
	if !slices.ContainsFunc(translated, func(l line) bool { return strings.HasPrefix(l.Text, "- ") }) {
		var item translate.Blocks
		item.AddItem("-", translated)
		translated = item.Lines
	}
	for i, text := range strings.Split(bugList.ReplaceAllStringFunc(translate.Join(translated), linkBugs), "\n") {
		translated[i].Text = text
	}
	return translated
}

// linkBugs links the numbers in "Closes: #1, #2". They get other labels, as "#1" would be taken for a PR.
func linkBugs(list string) string {
	label, address := "Bug#", "https://bugs.debian.org/"
	if strings.EqualFold(list[:2], "lp") {
		label, address = "LP#", "https://launchpad.net/bugs/"
	}
	return bugNumber.ReplaceAllStringFunc(list, func(bug string) string {
		number := strings.TrimLeft(bug, "BUGbug#")
		return translate.Link(label+number, address+number)
	})
}
