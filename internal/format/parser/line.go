package parser

import (
	"slices"
	"strings"

	"changesite/internal/format/credit"
	"changesite/internal/text/markdown"
)

// line is a line of a section, with the credit that ends it.
type line struct {
	markdown.Line
	credit credit.Credit
	bare   string // Text without the credit
}

// creditLines finds the credit of each line, after putting together credits
// that wrap and taking apart notes that ran together. The result is valid
// until the next call.
func (r *releaseReader) creditLines(source []markdown.Line) []line {
	lines := slices.Grow(r.scratch[:0], len(source))
	for _, l := range source {
		if n := len(lines); n > 0 && takesWrappedCredit(lines[n-1]) && r.isOnlyCredit(l) {
			lines[n-1].Text += " " + strings.TrimSpace(l.Text)
		} else if authors := r.bracketedAuthors(lines, l); authors != "" {
			lines[n-1].Text += " " + authors
		} else {
			lines = r.appendApart(lines, l)
		}
	}
	for i := range lines {
		l := &lines[i]
		l.bare, l.credit = credit.Cut(l.Text, r.Repository)
		if l.Code && !l.credit.IsRegular() {
			l.bare, l.credit = l.Text, credit.Credit{}
		}
	}
	r.scratch = lines
	return lines
}

// appendApart appends l, as several lines if a bullet follows a credit in it.
func (r *releaseReader) appendApart(lines []line, l markdown.Line) []line {
	for !l.Code && strings.Contains(l.Text, "* ") {
		first, second, found := strings.Cut(l.Text, "))* ")
		if !found {
			break
		}
		if _, c := credit.Cut(first+"))", r.Repository); !c.IsRegular() {
			break
		}
		l.Text = first + "))"
		lines = append(lines, line{Line: l})
		l.Text, l.Kind, l.Level = "- "+second, markdown.Item, 1
	}
	return append(lines, line{Line: l})
}

// maxJoinedLine keeps a long run of credits from being copied over and over.
const maxJoinedLine = 4 << 10

func takesWrappedCredit(l line) bool { return !l.IsBlank() && !l.Code && len(l.Text) < maxJoinedLine }

func (r *releaseReader) isOnlyCredit(l markdown.Line) bool {
	text := strings.TrimLeft(l.Text, " ")
	opens := func(start string) bool { return strings.HasPrefix(text, start) }
	return l.Kind == markdown.Continuation && !l.Code && slices.ContainsFunc(creditStarts, opens) && credit.IsAll(text, r.Repository)
}

// creditStarts spare most lines the search for a credit.
var creditStarts = []string{"(", "[", "@", "#", "http", "<http", "by @", "by [", "and @", "Thanks "}

// bracketedAuthors returns "(@a, @b)" if l is "[a, b]", and the line above it ends in a bare "#12".
// After "(#12)", such a word is more likely a tag.
func (r *releaseReader) bracketedAuthors(above []line, l markdown.Line) string {
	if l.Kind != markdown.Continuation || l.Code || len(above) == 0 || l.Indent() == 0 || !strings.HasSuffix(l.Text, "]") {
		return ""
	}
	names, opens := strings.CutPrefix(strings.Trim(strings.ReplaceAll(l.Text, `\`, ""), " ]"), "[")
	last := above[len(above)-1].Text
	if _, c := credit.Cut(last, r.Repository); !opens || len(c.PRs) == 0 || strings.TrimRight(last, "0123456789") == last {
		return ""
	}
	var handles []string
	for name := range strings.SplitSeq(names, ", ") {
		if handles = append(handles, "@"+name); !credit.IsHandle("@"+name) || !r.meaningOf(name).isUnknown() {
			return ""
		}
	}
	return "(" + strings.Join(handles, ", ") + ")"
}

func hasRegularCredit(l line) bool { return l.credit.IsRegular() }

func hasPR(l line) bool { return len(l.credit.PRs) > 0 }

// endsInCredit reports whether the last line with text credits a PR.
func endsInCredit(lines []line) bool {
	for _, l := range slices.Backward(lines) {
		if !l.IsBlank() {
			return hasPR(l)
		}
	}
	return false
}
