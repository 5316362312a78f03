package assemble

import (
	"regexp"
	"strings"
)

const (
	notesWords = `(?:change ?log|changes|release notes|releases|(?:release |version |change |revision )?history|news)`
	// A name is up to three words, each of which starts with a letter. So it has no version in it.
	nameWords = `(\pL[\pL\d.+-]*(?: \pL[\pL\d.+-]*){0,2}?)`
)

var (
	// firstHeading finds a title in Markdown or AsciiDoc, or an underlined one, after any front matter or comment.
	firstHeading = regexp.MustCompile(`(?s)\A(?:---\n.*?\n---\n)?\s*(?:<!--.*?-->\s*)*` +
		`(?:[#=] +([^\n]+)|(?:[=*#]{3,}\n)?([^\n]+)\n[=*#-]{3,})`)
	namedNotes = regexp.MustCompile(`(?i)^(?:the )?(?:` + nameWords + `(?:['’]s|:| [-–—])? ` + notesWords + `|` +
		notesWords + `(?: for| of|:| [-–—]) ` + nameWords + `)$`)
	// notNames has words that describe the notes, as in "Full changelog".
	notNames = regexp.MustCompile(`(?i)(?:^| )(?:a|all|and|api|archived|breaking|change|changelog|complete|current|detailed|full|` +
		`important|latest|main|major|my|new|notable|old|older|other|our|package|past|previous|project|recent|release|revision|` +
		`the|this|unreleased|upcoming|user-visible|version|v\d\S*)(?: |$)`)
)

// nameInHeading returns "Widget" for changelogs that open with "# Widget changelog" or "# Release notes for Widget", or else "".
func nameInHeading(texts []string) string {
	for _, text := range texts {
		heading := firstHeading.FindStringSubmatch(text[:min(len(text), 1000)])
		if heading == nil {
			continue
		}
		parts := namedNotes.FindStringSubmatch(strings.Trim(strings.NewReplacer("`", "", "*", "").Replace(heading[1]+heading[2]), "# \r"))
		if parts != nil && !notNames.MatchString(parts[1]+parts[2]) {
			return parts[1] + parts[2]
		}
	}
	return ""
}
