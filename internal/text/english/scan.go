package english

import (
	"slices"
	"strings"
)

// Kind says what a token is.
type Kind uint8

// The kinds of token. Quotation marks and full stops are not tokens.
const (
	Word Kind = iota
	Code      // the text between two backticks
	Comma
	Colon
	Semicolon
	OpenBracket
	CloseBracket
)

// Token is a word, a code span or a punctuation mark.
type Token struct {
	Text       string // a word has no quotes, possessive or final punctuation
	At         int    // its offset in the sentence
	Kind       Kind
	Literal    bool // the word is in quotes or followed by "()", so it is probably a name
	Possessive bool // it is followed by "'s"
	InBrackets bool // also true of the brackets themselves
}

// Scanner cuts plain text into sentences and tokens. The zero value is ready to use.
type Scanner struct {
	Sentence string  // the sentence that was scanned last
	Tokens   []Token // its tokens, valid until the next call of Scan

	depth int // of open brackets
}

// abbreviations do not end a sentence, although a full stop follows them.
var abbreviations = []string{"e.g", "i.e", "etc", "vs", "cf"}

// Scan reads the first sentence of a line, and returns the rest of the line.
// A sentence does not end inside brackets or code.
func (s *Scanner) Scan(line string) (rest string) {
	line = strings.TrimLeft(line, " \t")
	s.Tokens, s.depth = s.Tokens[:0], 0
	i := 0
	for ended := false; i < len(line) && !ended; {
		switch c := line[i]; {
		case c == ' ':
			i++
		case c == '`':
			i = s.code(line, i)
		case EndsWord(c):
			s.mark(line[i:i+1], i)
			i++
			ended = c == ')' && s.depth == 0 && strings.HasPrefix(line[i:], " The ") // the full stop is left out
		default:
			i, ended = s.word(line, i)
		}
	}
	s.Sentence = line[:i]
	return line[i:]
}

// EndsWord reports whether a byte cannot be inside a token. Dots, dashes and slashes can, as in --log.level.
func EndsWord(c byte) bool {
	switch c {
	case ' ', '\t', ',', ';', '(', ')', '[', ']', '{', '}', '"', '`':
		return true
	}
	return false
}

func (s *Scanner) add(kind Kind, text string, at int, literal bool) {
	s.Tokens = append(s.Tokens, Token{Text: text, At: at, Kind: kind, Literal: literal, InBrackets: s.depth > 0})
}

func (s *Scanner) mark(text string, at int) {
	switch text {
	case ",":
		s.add(Comma, text, at, false)
	case ";":
		s.add(Semicolon, text, at, false)
	case "(", "[":
		s.depth++
		s.add(OpenBracket, text, at, false)
	case ")", "]":
		if s.depth > 0 {
			s.add(CloseBracket, text, at, false)
			s.depth--
		}
	}
}

// code reads the code span that opens at line[start], and returns its end.
func (s *Scanner) code(line string, start int) int {
	code, _, closed := strings.Cut(line[start+1:], "`")
	if !closed {
		return start + 1
	}
	s.add(Code, code, start, false)
	end := start + len(code) + len("``")
	s.Tokens[len(s.Tokens)-1].Possessive = strings.HasPrefix(line[end:], "'s ") || strings.HasPrefix(line[end:], "’s ")
	return end
}

// word reads the word at line[start], and reports whether the sentence ends with it.
func (s *Scanner) word(line string, start int) (end int, ended bool) {
	for end = start; end < len(line) && !EndsWord(line[end]); {
		end++
	}
	word, tail := trimWord(line[start:end])
	inDoubleQuotes := start > 0 && line[start-1] == '"' && strings.HasPrefix(line[end:], `"`)
	literal := inDoubleQuotes || line[start] == '\'' && strings.HasPrefix(tail, "'")
	if strings.HasPrefix(line[end:], "()") {
		literal, end = true, end+len("()")
	}
	if word != "" {
		s.add(Word, word, start, literal)
	}
	switch {
	case tail == "":
	case strings.Contains(tail, ":"):
		s.add(Colon, ":", end, false)
	case strings.ContainsAny(tail, ".!?"):
		ended = s.depth == 0 && !slices.Contains(abbreviations, word)
	}
	return end, ended
}

// trimWord takes quotes and a possessive off a word, and returns the punctuation after it.
func trimWord(raw string) (word, tail string) {
	if IsLetter(raw[0]) && IsLetter(raw[len(raw)-1]) && !strings.HasSuffix(raw, "'s") && !strings.HasSuffix(raw, "’s") {
		return raw, ""
	}
	word = strings.TrimRight(raw, ".:!?'’”")
	tail = raw[len(word):]
	return strings.TrimLeft(strings.TrimSuffix(strings.TrimSuffix(word, "'s"), "’s"), "'‘“"), tail
}

// IsLetter reports whether c is a letter of the English alphabet.
func IsLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// IsVersion reports whether a word is like 1.25, v1.25.0-rc.1 or 1.25+.
func IsVersion(word string) bool {
	if word = strings.TrimPrefix(word, "v"); word == "" || !isDigit(word[0]) {
		return false
	}
	rest := strings.TrimLeft(word, "0123456789")
	return len(rest) > 1 && rest[0] == '.' && isDigit(rest[1])
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
