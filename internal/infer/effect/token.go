package effect

import (
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// token is a word, a phrase of the vocabulary, a term or a punctuation mark.
type token struct {
	meaning
	text string // as written; a term's or a program's name
	at   int    // its offset in the sentence

	code          bool   // it is written as code
	weak, partial bool   // see spelling
	form          string // all of a partial term, as written
	possessive    bool
	closesBracket bool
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
			z.word(t)
		case english.Code:
			z.codeSpan(t.Text, t.At)
			if t.Possessive && !t.InBrackets && len(z.tokens) > 0 {
				z.tokens[len(z.tokens)-1].possessive = true
			}
		case english.Comma:
			z.addMark(comma, t.At)
		case english.Colon:
			z.nameCollective()
			z.addMark(colon, t.At)
		case english.Semicolon, english.CloseBracket:
			z.add(token{meaning: meaning{role: pause}, at: t.At, closesBracket: t.Kind == english.CloseBracket})
		case english.OpenBracket:
		}
	}
	z.tokens, z.brackets = joinPhrases(z.tokens), joinPhrases(z.brackets)
	if strings.Contains(z.text, "`-") {
		z.tokens = withoutShortFlags(z.tokens)
	}
	return rest
}

// word reads a word of running text. It leaves out the ", etc." of a list, which says nothing of the names in it.
func (z *tokenizer) word(t english.Token) {
	if n := len(z.tokens); t.Text == "etc" && !t.InBrackets && n > 0 && z.tokens[n-1].is(comma) {
		z.tokens = z.tokens[:n-1]
		return
	}
	word := z.classify(t.Text, t.Literal, t.At)
	// What follows at once picks out a part of the name: save("x.jpg"), labels[team].
	if rest := z.text[min(len(z.text), t.At+len(t.Text)):]; word.is(named) && !t.Literal && len(rest) > 1 && rest[1] != '#' {
		word.partial = word.partial || rest[0] == '(' || rest[0] == '['
	}
	z.add(word)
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
	if t.partial {
		t.form = written
	}
	if _, value, ok := strings.Cut(written, "="); ok {
		if value == "true" || value == "false" {
			t.weak = false
		}
		z.quote(value, t.at)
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
