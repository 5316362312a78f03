package commits

import (
	"regexp"
	"strings"
	"unicode"
)

// The most bytes of a title, and of a paragraph of the body, that a note shows.
const (
	maxTitle  = 500
	maxDetail = 2000
)

// asText returns Markdown that shows a line of a commit message as it was
// written, without e-mail addresses. Only `code` and bare web addresses are markup there.
func asText(line string, limit int) string {
	line = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, withoutEmail(line))
	if line = strings.Join(strings.Fields(line), " "); len(line) > limit {
		line = strings.ToValidUTF8(line[:limit], "") + "…"
	}
	var b strings.Builder
	for done := 0; done < len(line); {
		start, end := len(line), len(line)
		if at := markup.FindStringIndex(line[done:]); at != nil {
			start, end = done+at[0], done+at[1]
		}
		escape(&b, line[done:start])
		b.WriteString(line[start:end])
		done = end
	}
	return blockMarker.ReplaceAllString(b.String(), `$1\$2$3`)
}

var (
	markup = regexp.MustCompile("`[^`]+`(?: |$|[^`\\\\<\\[*_~&])|https?://[\\w./#?=&%+:@-]*[A-Za-z\\d/](?: |$|[.,;)])")
	// blockMarker matches what would make a heading, a quote, a list or a rule of the line.
	blockMarker = regexp.MustCompile(`^(?:(\d+)([.)](?: |$))|(#+(?: |$)|[>+-]))`)
)

// escape leaves an underscore inside a word, where it means nothing, so that the Markdown stays easy to read.
func escape(b *strings.Builder, text string) {
	isWord := func(i int) bool {
		return i >= 0 && i < len(text) && text[i] < unicode.MaxASCII && (unicode.IsLetter(rune(text[i])) || unicode.IsDigit(rune(text[i])))
	}
	for i := range len(text) {
		switch c := text[i]; {
		case c == '_' && isWord(i-1) && isWord(i+1), c == '&' && !strings.Contains(text[i:], ";"):
		case strings.IndexByte("\\<[*_`&~", c) >= 0:
			b.WriteByte('\\')
		}
		b.WriteByte(text[i])
	}
}

var (
	email = regexp.MustCompile(` ?<(?:mailto:)?[^\s<>@]+@[^\s<>@.]+\.[^\s<>@]+>|[\pL\d._%+\[\]-]+@[\pL\d-]+(?:\.[\pL\d-]+)*\.\pL{2,}`)
	// These only look like one: git@host.org, icon@2x.png, lib@1.0.0-beta.next.
	notEmail = regexp.MustCompile(`^git@|@\dx\.|@v?\d+\.(?:\d|x\b)`)
)

func withoutEmail(line string) string {
	if !strings.Contains(line, "@") {
		return line
	}
	return email.ReplaceAllStringFunc(line, func(address string) string {
		switch {
		case notEmail.MatchString(address):
			return address
		case strings.HasSuffix(address, ">"):
			return "" // it follows a name
		}
		return "(e-mail address)"
	})
}
