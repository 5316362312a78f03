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
	case len(e.Except) > 0:
		return "for any other kind"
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

// SentenceMarkdown quotes the sentence that describes an event, for the inside of a line. For a fact it
// returns what else the source says and the note that tells of it, which may be nothing.
func SentenceMarkdown(p *linked.Product, e *catalog.Event) string {
	if e.Fact == nil {
		return "“" + withCode(e.Sentence) + "”"
	}
	text := markdown.Escape(e.Fact.Detail)
	if e.Fact.Note != nil {
		text += noteMarkdown(p, e) + ": " + SentenceMarkdown(p, e.Fact.Note)
	}
	return strings.TrimSpace(text)
}

// noteMarkdown names the note of a fact, after a space.
func noteMarkdown(p *linked.Product, e *catalog.Event) string {
	return " " + markdown.Escape(NoteLead(e)+" "+e.Fact.Note.When()) + EventCredit(p, e.Fact.Note)
}

func withCode(sentence string) string {
	parts := strings.Split(sentence, "`")
	for i, part := range parts {
		if isCode := i%2 == 1 && i < len(parts)-1 && part != ""; isCode {
			parts[i] = code(part)
		} else {
			parts[i] = markdown.Escape(part)
		}
	}
	return strings.Join(parts, "")
}

// NoteLead returns the words that come before the release of a fact's note.
func NoteLead(e *catalog.Event) string {
	switch {
	case e.Fact.Disputed:
		return "A note disagrees, in"
	case e.Fact.Note.Announced:
		return "Announced in"
	}
	return "From the notes of"
}

// StatedMarkdown returns a deprecation or removal that published data states, as a bullet.
func StatedMarkdown(p *linked.Product, e *catalog.Event) string {
	text := "- " + TermMarkdown(e) + " is " + string(e.Action) + " in " + markdown.Escape(e.When()) + EventCredit(p, e) + "." +
		useInstead(e.Replacement)
	if e.Fact.Note != nil {
		text += noteMarkdown(p, e) + "."
	}
	return text
}

// EventCredit returns " (#12)" with the best link that leads to an event's note from anywhere, or the source of a fact.
func EventCredit(p *linked.Product, e *catalog.Event) string {
	if e.Fact == nil {
		return credit(p, e.Change, p.EventURL(e), e.Origin())
	}
	if e.Fact.URL == "" {
		return " (stated in " + markdown.Escape(oneLine.Replace(e.Fact.Place())) + ")"
	}
	return " (stated in [" + markdown.Escape(oneLine.Replace(e.Fact.Publisher)) + "](" + inAddress.Replace(e.Fact.URL) + "))"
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
