package export

import (
	"cmp"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/linked"
	"changesite/internal/text/markdown"
)

// ScopeWords says whose term an event is about: "of kubectl run", "for CronJob", or "".
func ScopeWords(e *catalog.Event) string {
	switch {
	case e.Within != "" && e.Type == changelog.API:
		return "for " + e.Within
	case e.Within != "" && e.Owner != "":
		return "of " + e.Owner + " " + e.Within
	case e.Within+e.Owner != "":
		return "of " + e.Within + e.Owner
	}
	return ""
}

// TermMarkdown returns an event's term with its scope.
func TermMarkdown(e *catalog.Event) string {
	return strings.TrimSpace(code(e.Name) + " " + markdown.Escape(oneLine.Replace(ScopeWords(e))))
}

// SentenceMarkdown returns the sentence that describes an event, for the inside of a line.
func SentenceMarkdown(e *catalog.Event) string {
	parts := strings.Split(e.Sentence, "`")
	for i, part := range parts {
		if isCode := i%2 == 1 && i < len(parts)-1 && part != ""; isCode {
			parts[i] = code(part)
		} else {
			parts[i] = markdown.Escape(part)
		}
	}
	return "“" + strings.Join(parts, "") + "”"
}

// EventCredit returns " (#12)" with the best link that leads to an event's note from anywhere.
func EventCredit(p *linked.Product, e *catalog.Event) string {
	passage := e.Shipped()
	if passage.Note != nil {
		return credit(p, e.Change, p.EventURL(e), passage.Note.Origin)
	}
	return credit(p, nil, p.EventURL(e), cmp.Or(passage.Section.Origin, passage.Release.Origin))
}

// credit names a change's PR, or else a line of a changelog. change may be nil.
func credit(p *linked.Product, change *catalog.Change, url string, origin changelog.Origin) string {
	name, address := "note", p.Repository.Source(origin)
	if change != nil && change.PR != 0 {
		name, address = "#"+strconv.Itoa(change.PR), cmp.Or(p.PR(change.PR).URL, address)
	} else if origin.File.Path != "" {
		name = markdown.Escape(oneLine.Replace(origin.Place()))
	}
	if own := p.Site.Absolute(url); markdown.Scheme(own) != "" {
		address = own
	}
	if address == "" {
		return " (" + name + ")"
	}
	return " ([" + name + "](" + inAddress.Replace(address) + "))"
}

var (
	oneLine   = strings.NewReplacer("\n", " ", "\r", " ")
	inAddress = strings.NewReplacer("<", "%3C", "(", "%28", ")", "%29", " ", "%20", "\n", "", `\`, "%5C")
)

// code returns a code span. A backtick would end it, and a new line might.
func code(text string) string {
	return "`" + oneLine.Replace(strings.ReplaceAll(text, "`", "'")) + "`"
}
