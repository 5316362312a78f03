package english

import (
	"slices"
	"strings"
)

// Sentence is a sentence in the form that a [Pattern] is matched against.
type Sentence struct {
	Text  string
	Start int // its offset in the whole text

	parts []part
}

// part is a word in lower case, or a punctuation mark.
type part struct {
	text       string
	start, end int  // of its token, in the whole text
	mark       bool // it is punctuation
	continued  bool // a hyphen joins the next part to it
}

// Sentences cuts a text into sentences. The end of a line ends one too.
func Sentences(text string) []Sentence {
	var sentences []Sentence
	var scanner Scanner
	lineEnd := 0
	for line := range strings.SplitSeq(text, "\n") {
		lineEnd += len(line)
		for line != "" {
			line = scanner.Scan(line)
			s := Sentence{Text: scanner.Sentence, Start: lineEnd - len(line) - len(scanner.Sentence)}
			s.parts = make([]part, 0, len(scanner.Tokens))
			for _, token := range scanner.Tokens {
				s.add(token)
			}
			sentences = append(sentences, s)
		}
		lineEnd += len("\n")
	}
	return sentences
}

// add splits compound words, and spells out a contraction: "doesn't" is "does not".
func (s *Sentence) add(token Token) {
	p := part{text: token.Text, start: s.Start + token.At, end: s.Start + token.At + len(token.Text)}
	if token.Kind != Word && token.Kind != Code {
		p.mark = true
		s.parts = append(s.parts, p)
		return
	}
	text := strings.ToLower(token.Text)
	if strings.HasSuffix(text, "t") {
		text = contractions.Replace(text)
	}
	for field := range Fields(text) {
		isName := field[0] == '-' || strings.ContainsAny(field, "0123456789")
		for !isName && strings.Contains(field, "-") {
			p.text, field, _ = strings.Cut(field, "-")
			p.continued = true
			s.parts = append(s.parts, p)
		}
		p.text, p.continued = field, false
		s.parts = append(s.parts, p)
	}
}

var contractions = strings.NewReplacer(
	"won't", "will not", "won’t", "will not", "can't", "can not", "can’t", "can not", "cannot", "can not", "n't", " not", "n’t", " not",
)

// AfterLabel returns the sentence without an opening label such as "fix(api):".
func (s Sentence) AfterLabel() Sentence {
	if s.parts = s.withoutLeadingMarks(); len(s.parts) == 0 {
		return s
	}
	start := s.parts[0].start
	if label, _, _ := strings.Cut(s.Text[start-s.Start:], " "); strings.HasSuffix(label, ":") {
		for len(s.parts) > 0 && s.parts[0].start <= start+len(label) {
			s.parts = s.parts[1:]
		}
	}
	return s
}

func (s Sentence) withoutLeadingMarks() []part {
	parts := s.parts
	for len(parts) > 0 && parts[0].mark {
		parts = parts[1:]
	}
	return parts
}

// Reverts counts the reverts that a sentence opens with. An even number, as in
// `Revert "Revert "Add x""`, brings the change back.
func (s Sentence) Reverts() int {
	count := 0
	for {
		s.parts = s.withoutLeadingMarks()
		if !s.opensWithRevert() {
			if s = s.AfterLabel(); !s.opensWithRevert() {
				return count
			}
		}
		count, s.parts = count+1, s.withoutLeadingMarks()[1:]
	}
}

var revertWords = WordsWith(Reverting)

func (s Sentence) opensWithRevert() bool {
	parts := s.withoutLeadingMarks()
	return len(parts) > 0 && slices.Contains(revertWords, parts[0].text)
}
