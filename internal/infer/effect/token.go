package effect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// token is a word, a phrase of the vocabulary, a term or a punctuation mark.
type token struct {
	meaning
	text string // as written; a term's or a program's name
	at   int    // its offset in the sentence

	code          bool // it is written as code
	weak, partial bool // see spelling
	// A flag in `tool run --fast` has both, and so has the program in `tool run`.
	program, subcommand string

	entry *entry
}

func (t *token) is(r role) bool { return t.role&r != 0 }

// says reports whether the token is one of some words in lower case.
func (t *token) says(words ...string) bool {
	for _, word := range words {
		if len(word) == len(t.text) && strings.EqualFold(word, t.text) {
			return !t.is(named)
		}
	}
	return false
}

// isUnknown reports whether the token is a word that the rules know nothing of.
func (t *token) isUnknown() bool {
	return t.role&^(capital|aside|someday|fixing|regression|place|collective) == 0 && t.text != ""
}

// sentence is the tokens of one sentence.
type sentence struct {
	text     string
	roles    role // of all its tokens, before phrases are joined
	tokens   []token
	brackets []token // those in brackets, each bracket ended by a pause
	quoted   []token // the terms inside longer code, which are only mentioned
}

// tokenizer gives each token of a sentence its meaning. It reuses its memory from one sentence to the next.
type tokenizer struct {
	sentence
	lexicon    lexicon
	scanner    english.Scanner
	inBrackets bool // true of the token that is being read
	lower      []byte
}

// next reads the first sentence of line, and returns the rest.
func (z *tokenizer) next(line string) (rest string) {
	rest = z.scanner.Scan(line)
	z.text, z.tokens, z.brackets, z.quoted, z.roles = z.scanner.Sentence, z.tokens[:0], z.brackets[:0], z.quoted[:0], 0
	for _, t := range z.scanner.Tokens {
		switch z.inBrackets = t.InBrackets; t.Kind {
		case english.Word:
			z.add(z.classify(t.Text, t.Literal, t.At))
		case english.Code:
			z.codeSpan(t.Text, t.At)
		case english.Comma:
			z.addMark(comma, t.At)
		case english.Colon:
			z.nameCollective()
			z.addMark(colon, t.At)
		case english.Semicolon, english.CloseBracket:
			z.addMark(pause, t.At)
		case english.OpenBracket:
		}
	}
	z.tokens, z.brackets = joinPhrases(z.tokens), joinPhrases(z.brackets)
	return rest
}

func (z *tokenizer) add(t token) {
	z.roles |= t.role
	if z.inBrackets {
		z.brackets = append(z.brackets, t)
	} else {
		z.tokens = append(z.tokens, t)
	}
}

func (z *tokenizer) addMark(r role, at int) { z.add(token{meaning: meaning{role: r}, at: at}) }

// nameCollective makes a noun of the word before the colon in "removed obsolete code: `a`, `b`".
func (z *tokenizer) nameCollective() {
	if c, last := clause(z.tokens), len(z.tokens)-1; !z.inBrackets && c.at(last).is(collective) && c.at(last-1).is(adjective) {
		c[last].meaning = meaning{role: noun, typ: changelog.Name}
	}
}

// find returns a word's entry, or nil.
func (z *tokenizer) find(word string) *entry {
	z.lower = append(z.lower[:0], word...)
	for i, c := range z.lower {
		if isUpper(c) {
			z.lower[i] = c + 'a' - 'A'
		}
	}
	return z.lexicon[string(z.lower)]
}

func (z *tokenizer) classify(word string, code bool, at int) token {
	t := token{text: word, at: at, code: code}
	e := z.find(word)
	switch {
	case e != nil && (!code || e.role&(stage|switching) != 0 || e.program == word):
		t.meaning, t.program, t.entry = e.meaning, e.program, e
	case english.IsVersion(word):
		t.role = number
	case isAPIVersion(word):
		t.role = apiVersion
	case code || !isPlainWord(word):
		z.spell(&t)
	}
	if t.role == 0 && isUpper(word[0]) {
		t.role = capital
	}
	return t
}

// isPlainWord spares most words a closer look: a term has more than small letters after its first.
func isPlainWord(word string) bool {
	for i := 1; i < len(word); i++ {
		if word[i] < 'a' {
			return false
		}
	}
	return true
}

func (z *tokenizer) spell(t *token) {
	written := t.text
	if s := spell(written, t.code); s.name != "" {
		t.role, t.text, t.typ, t.weak, t.partial = named, s.name, s.typ, s.weak, s.partial
	}
	if _, value, ok := strings.Cut(written, "="); ok {
		if value == "true" || value == "false" {
			t.weak = false
		}
		z.quote(value, t.at)
	}
}

// quote keeps the terms in a longer piece of code.
func (z *tokenizer) quote(code string, at int) {
	first := true
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return r < 128 && english.EndsWord(byte(r)) || r == '\'' }) {
		for part := range strings.SplitSeq(word, "=") {
			if s := spell(part, false); s.name != "" {
				sure := first || strings.HasSuffix(word, "=true") || strings.HasSuffix(word, "=false")
				z.quoted = append(z.quoted, token{meaning: meaning{role: named, typ: s.typ}, text: s.name, at: at, weak: s.weak && !sure})
			}
		}
		first = false
	}
}

// codeSpan reads what stands between two backticks.
func (z *tokenizer) codeSpan(code string, at int) {
	switch code = strings.ReplaceAll(strings.TrimSpace(code), "/--", " --"); {
	case code == "":
	case !strings.ContainsAny(code, " ,"):
		t := z.classify(code, true, at)
		if !t.is(named) || t.partial {
			z.quote(code, at)
		}
		z.add(t)
	default:
		z.quote(code, at)
		z.command(code, at)
	}
}

// command reads code of several words: a program with its subcommand, flags, or both.
func (z *tokenizer) command(code string, at int) {
	words := strings.Fields(strings.ReplaceAll(code, ",", " "))
	t := token{text: code, at: at, code: true}
	if len(words) > 0 && z.lexicon[words[0]] != nil && z.lexicon[words[0]].program == words[0] {
		t.program = words[0]
		for words = words[1:]; len(words) > 0 && words[0][0] != '-'; words = words[1:] {
			t.subcommand = words[0]
		}
		if strings.ContainsAny(t.subcommand, "/|<[") {
			t.subcommand = ""
		}
		if len(words) == 0 {
			t.role = program
		}
	}
	if len(words) == 0 || slices.ContainsFunc(words, func(word string) bool { return spell(word, true).typ != changelog.Flag }) {
		z.add(t)
		return
	}
	for _, word := range words {
		s := spell(word, true)
		t.role, t.typ, t.text, t.partial = named, s.typ, s.name, s.partial
		z.add(t)
	}
}

// joinPhrases makes one token of each phrase of the lexicon.
func joinPhrases(tokens []token) []token {
	n := 0
	for i := 0; i < len(tokens); i, n = i+1, n+1 {
		t := &tokens[n]
		if n < i {
			*t = tokens[i]
		}
		if t.entry == nil {
			continue
		}
		for _, p := range t.entry.phrases {
			if startsWith(tokens[i+1:], p.rest) {
				t.meaning, t.text, t.program, t.subcommand = p.meaning, p.text, p.program, p.subcommand
				i += len(p.rest)
				break
			}
		}
	}
	return tokens[:n]
}

func startsWith(tokens []token, words []string) bool {
	for i, word := range words {
		if i == len(tokens) || !tokens[i].says(word) {
			return false
		}
	}
	return true
}
