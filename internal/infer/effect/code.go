package effect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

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
	switch code = withoutKeyword(strings.ReplaceAll(strings.TrimSpace(code), "/--", " --")); {
	case code == "", len(z.tokens) == 0 && code[0] == '[' && strings.HasSuffix(code, "]"): // a label, such as `[parser]`
	case code[0] == '"' && strings.Count(code, `"`) == 2 && strings.Contains(code, `".`): // Go's "example.org/path".Name
		z.codeSpan(strings.ReplaceAll(code, `"`, ""), at)
	case z.braces(code, at):
	case !strings.ContainsAny(code, " ,") || isCall(code):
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

// keywords declare a name.
var keywords = []string{"fn", "func", "def", "function", "class", "struct", "trait", "enum"}

// withoutKeyword returns the name in `fn Lamp::dim`, and any other code as it is.
func withoutKeyword(code string) string {
	if keyword, name, ok := strings.Cut(code, " "); ok && slices.Contains(keywords, keyword) && !strings.Contains(name, " ") && name != "" {
		return name
	}
	return code
}

// withoutShortFlags leaves only the long flag of "`--fast`/`-f`" and "`-f`, `--fast`".
func withoutShortFlags(c clause) clause {
	isShort := func(t *token) bool { return t.code && len(t.text) == 2 && t.text[0] == '-' }
	isLong := func(t *token) bool { return t.is(named) && t.typ == changelog.Flag }
	for i := 1; i < len(c)-1; i++ {
		switch before, after := &c[i-1], &c[i+1]; {
		case !c[i].is(comma) && !c[i].says("/"):
		case isLong(before) && isShort(after):
			c, i = slices.Delete(c, i, i+2), i-1
		case isShort(before) && isLong(after):
			c, i = slices.Delete(c, i-1, i+1), i-1
		}
	}
	return c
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
		t.role, t.typ, t.text, t.partial, t.form = named, s.typ, s.name, s.partial, word
		z.add(t)
	}
}

// isCall reports whether code is a name with its arguments, and nothing else.
func isCall(code string) bool {
	name, rest, ok := strings.Cut(code, "(")
	return ok && !strings.ContainsAny(name, " ,=") && strings.IndexByte(rest, ')') == len(rest)-1
}

// braces reads `Lamp::{a, b}` as a list, and `Lamp::{a => b}` as two names with an arrow. It reports whether code is like that.
func (z *tokenizer) braces(code string, at int) bool {
	owner, rest, ok := strings.Cut(code, "{")
	list, isClosed := strings.CutSuffix(strings.TrimSuffix(rest, "()"), "}")
	if !ok || !isClosed || !strings.HasSuffix(owner, "::") && !strings.HasSuffix(owner, ".") || strings.ContainsAny(owner, " (") {
		return false
	}
	for i, item := range strings.Split(list, ",") {
		if i > 0 {
			z.addMark(comma, at)
		}
		for word := range strings.FieldsSeq(item) {
			if e := z.find(word); e != nil && e.role&arrow != 0 {
				z.addMark(arrow, at)
			} else {
				z.add(z.classify(owner+word, true, at))
			}
		}
	}
	return true
}
