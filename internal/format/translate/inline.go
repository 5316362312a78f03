package translate

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Scanner is a place in running text.
type Scanner struct {
	text    string
	at      int
	closers map[closer]int // where each was last found, so that no stretch is searched twice
}

type closer struct {
	mark     string
	endsWord bool
}

// Rule returns the Markdown for the markup that starts at a scanner's place,
// and that markup's length, which is 0 if there is none.
type Rule func(*Scanner) (markdown string, length int)

// Inline translates running text. It asks rule at each word and punctuation
// mark, and escapes all that rule does not take.
func Inline(text string, rule Rule) string { return scan(text, rule, Escape) }

// Replace is like [Inline] for a text that is Markdown already.
func Replace(text string, rule Rule) string {
	return scan(text, rule, func(markdown string) string { return markdown })
}

func scan(text string, rule Rule, other func(string) string) string {
	s := Scanner{text: text}
	var b strings.Builder
	done := 0
	for s.at < len(text) {
		if markdown, length := rule(&s); length > 0 {
			b.WriteString(other(text[done:s.at]) + markdown)
			s.at += length
			done = s.at
			continue
		}
		for s.at++; s.at < len(text) && (text[s.at] == ' ' || isAlphanumeric(text[s.at-1]) && isAlphanumeric(text[s.at])); {
			s.at++
		}
	}
	return b.String() + other(text[done:])
}

// Rest returns the text from the scanner's place on. It is never empty.
func (s *Scanner) Rest() string { return s.text[s.at:] }

// StartsWord reports whether no word runs into the scanner's place.
func (s *Scanner) StartsWord() bool {
	before, _ := utf8.DecodeLastRuneInString(s.text[:s.at])
	return !isWordRune(before)
}

// Follows reports whether the scanner's place is just after mark.
func (s *Scanner) Follows(mark string) bool { return strings.HasSuffix(s.text[:s.at], mark) }

// Match returns the groups of a pattern that starts with ^, or nil.
func (s *Scanner) Match(pattern *regexp.Regexp) []string {
	const longest = 1000 // so that no line is read over and over
	rest := s.Rest()
	return pattern.FindStringSubmatch(rest[:min(len(rest), longest)])
}

// Between returns what stands between two marks, and the length with them, or 0.
func (s *Scanner) Between(open, shut string) (inner string, length int) {
	return s.span(open, closer{mark: shut})
}

// Around is like [Scanner.Between] for marks that hug whole words: "*a b*" is
// such a span, while "2 * 3 * 4" and "a*b*c" have none.
func (s *Scanner) Around(open, shut string) (inner string, length int) {
	rest, opens := strings.CutPrefix(s.Rest(), open)
	if !opens || rest == "" || isSpace(rest[0]) || !s.StartsWord() {
		return "", 0
	}
	return s.span(open, closer{mark: shut, endsWord: true})
}

func (s *Scanner) span(open string, shut closer) (inner string, length int) {
	if !strings.HasPrefix(s.Rest(), open) {
		return "", 0
	}
	start := s.at + len(open)
	end := s.closers[shut]
	if end <= start {
		if s.closers == nil {
			s.closers = map[closer]int{}
		}
		end = s.find(shut, start+1)
		s.closers[shut] = end
	}
	if end >= len(s.text) {
		return "", 0
	}
	return s.text[start:end], end + len(shut.mark) - s.at
}

// find returns the offset of the next closer, or the text's length.
func (s *Scanner) find(shut closer, from int) int {
	for ; from < len(s.text); from++ {
		i := strings.Index(s.text[from:], shut.mark)
		if i < 0 {
			break
		}
		from += i
		after, _ := utf8.DecodeRuneInString(s.text[from+len(shut.mark):])
		if !shut.endsWord || !isSpace(s.text[from-1]) && !isWordRune(after) && after != rune(shut.mark[0]) {
			return from
		}
	}
	return len(s.text)
}

var (
	entity = regexp.MustCompile(`^&#?\w{1,32};`)
	// indexAndCall matches what follows the name in handlers[name](event).
	indexAndCall = regexp.MustCompile(`^\[[^\]]*\]\([^):/]*\)`)
)

// Escape returns Markdown that shows text as it is. It leaves brackets alone,
// as the reader looks for tags such as [BUGFIX], and a link in them was meant as one,
// unless it is glued to a word.
func Escape(text string) string {
	if !strings.ContainsAny(text, "\\`*_~<&") && !strings.Contains(text, "](") {
		return text
	}
	var b strings.Builder
	for i := range len(text) {
		rest := text[i:]
		switch c := text[i]; {
		case strings.HasPrefix(rest, "<!"):
			b.WriteString("&lt;") // a backslash does not keep a comment from opening
			continue
		case c == '\\', c == '`', c == '*', c == '~',
			c == '_' && !isInsideWord(text[:i], rest[1:]),
			c == '<' && !strings.HasPrefix(rest, "<http") && !strings.HasPrefix(rest, "< "),
			c == '[' && isIndexedCall(text[:i], rest),
			c == '&' && entity.MatchString(rest[:min(len(rest), 40)]):
			b.WriteByte('\\')
		}
		b.WriteByte(text[i])
	}
	return b.String()
}

func isInsideWord(before, after string) bool {
	return before != "" && after != "" && isAlphanumeric(before[len(before)-1]) && isAlphanumeric(after[0])
}

func isIndexedCall(before, rest string) bool {
	return before != "" && isAlphanumeric(before[len(before)-1]) && indexAndCall.MatchString(rest[:min(len(rest), 200)])
}

// Code returns a code span.
func Code(text string) string {
	if text = squeeze(text); text == "" {
		return ""
	}
	ticks := strings.Repeat("`", longestTicks(text)+1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

func longestTicks(text string) int {
	longest, run := 0, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// Emphasis returns Markdown between two marks.
func Emphasis(mark, markdown string) string {
	if markdown = squeeze(markdown); markdown == "" {
		return ""
	}
	return mark + markdown + mark
}

var (
	addressEscapes = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E", `\`, "%5C", "\n", "")
	bracketEscapes = strings.NewReplacer("[", `\[`, "]", `\]`)
)

// Link returns a link whose label is Markdown. With no address, it is the label alone.
func Link(label, address string) string {
	if label = squeeze(label); address == "" {
		return label
	}
	if strings.Count(label, "[") != strings.Count(label, "]") {
		label = bracketEscapes.Replace(label)
	}
	return "[" + label + "](" + addressEscapes.Replace(address) + ")"
}

var bareAddress = regexp.MustCompile("^https?://[^\\s<>\\[\\]`\"]*[\\w/=#-]")

// Address reads a bare web address, in which no mark is markup.
func (s *Scanner) Address() (address string) {
	if strings.HasPrefix(s.Rest(), "http") {
		if parts := s.Match(bareAddress); parts != nil {
			return parts[0]
		}
	}
	return ""
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' }

func isAlphanumeric(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// isWordRune leaves out scripts such as Chinese, which put no space around markup.
func isWordRune(r rune) bool {
	return unicode.IsDigit(r) || unicode.IsLower(r) || unicode.IsUpper(r)
}

func isPunctuation(c byte) bool { return '!' <= c && c <= '~' && !isAlphanumeric(c) }
