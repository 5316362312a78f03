package markdown

import (
	"math"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// Chroma's lexers may panic, loop without reading on, or backtrack for ever,
// and chroma gives up on a pattern by the clock, so its result depends on the
// machine. The copies made here count their steps instead.

// standIns names a near relative for lexers that are more than rules, and so cannot be copied.
var standIns = map[string]string{
	"ERB": "HTML", "Go HTML Template": "HTML", "PHTML": "HTML", "Svelte": "HTML",
	"YAML+Jinja": "YAML", "Common Lisp": "Scheme", "EmacsLisp": "Scheme",
}

// lexersByName takes the place of lexers.Get, which needs 12 ms for an unknown name.
var lexersByName = sync.OnceValue(func() map[string]chroma.Lexer {
	all := lexers.GlobalLexerRegistry.Lexers
	registry, copies := chroma.NewLexerRegistry(), map[string]chroma.Lexer{}
	for _, lexer := range all {
		if original, ok := lexer.(*chroma.RegexLexer); ok {
			copies[lexer.Config().Name] = registry.Register(bounded(original)) // lexers call each other through it
		}
	}
	for name, relative := range standIns {
		copies[name] = copies[relative]
	}
	byName := map[string]chroma.Lexer{}
	for _, lexer := range all {
		for _, pattern := range lexer.Config().Filenames {
			if extension, ok := strings.CutPrefix(pattern, "*."); ok && byName[extension] == nil {
				byName[extension] = copies[lexer.Config().Name]
			}
		}
	}
	for _, lexer := range all {
		config := lexer.Config()
		byName[strings.ToLower(config.Name)] = copies[config.Name]
		for _, alias := range config.Aliases {
			byName[alias] = copies[config.Name]
		}
	}
	return byName
})

// budget is what the running lexer may still spend. Chroma hands no state to
// the lexers that one calls, so they share this, and one block is read at a time.
var budget struct {
	sync.Mutex
	steps   int
	stalled int // matches in a row that read nothing
}

const (
	stepsPerByte = 32
	maxStalled   = 100
)

// lex reports false if the lexer fails, panics or uses up its steps.
func lex(lexer chroma.Lexer, code string) (tokens []chroma.Token, ok bool) {
	budget.Lock()
	defer budget.Unlock()
	defer func() { _ = recover() }() // a panic is the only way out of chroma's loop
	budget.steps, budget.stalled = stepsPerByte*len(code), 0
	tokens, err := chroma.Tokenise(chroma.Coalesce(lexer), nil, code)
	return tokens, err == nil
}

// bounded returns a copy of a lexer, which is compiled on first use.
func bounded(original *chroma.RegexLexer) chroma.Lexer {
	config := *original.Config()
	config.Filenames, config.AliasFilenames = nil, nil // matching these is what makes an unknown name slow
	return chroma.MustNewLexer(&config, func() chroma.Rules {
		rules := original.MustRules().Clone()
		for _, state := range rules {
			for i, rule := range state {
				state[i].Pattern, state[i].Type = withAtomicRepeats(rule.Pattern), counted{rule.Type}
			}
		}
		rules["stop the clock"] = []chroma.Rule{{Mutator: clockStopper{}}}
		return rules
	})
}

// counted charges the budget for each match of a rule, and for each byte that
// the match may hand to another lexer.
type counted struct{ emitter chroma.Emitter }

func (c counted) Emit(groups []string, state *chroma.LexerState) chroma.Iterator {
	budget.steps -= 1 + len(groups[0])
	if budget.stalled++; groups[0] != "" {
		budget.stalled = 0
	}
	if budget.steps < 0 || budget.stalled > maxStalled {
		panic("the lexer runs on")
	}
	if c.emitter == nil {
		return chroma.Literator()
	}
	return c.emitter.Emit(groups, state)
}

// clockStopper takes the timeout off each pattern when a lexer is compiled.
type clockStopper struct{}

func (clockStopper) Mutate(*chroma.LexerState) error { return nil }

func (clockStopper) MutateLexer(rules chroma.CompiledRules, state string, _ int) error {
	rules[state] = nil
	for _, compiled := range rules {
		for _, rule := range compiled {
			rule.Regexp.MatchTimeout = math.MaxInt64
		}
	}
	return nil
}

// withAtomicRepeats turns (a|b)* into (?>(a|b))*. A round of a repeat then
// matches in one way only, so that backtracking cannot grow exponentially.
func withAtomicRepeats(pattern string) string {
	var out string
	var open []int // where in out each group starts
	for rest := pattern; rest != ""; {
		piece := rest[:pieceLength(rest)]
		out, rest = out+piece, rest[len(piece):]
		switch last := len(open) - 1; {
		case piece == "(":
			open = append(open, len(out)-1)
		case piece == ")" && last >= 0:
			if strings.IndexAny(rest, "*+{") == 0 {
				out = out[:open[last]] + "(?>" + out[open[last]:] + ")"
			}
			open = open[:last]
		}
	}
	return out
}

// pieceLength returns the length of the escape, class, bracket or run of other
// characters that a pattern starts with.
func pieceLength(pattern string) int {
	switch pattern[0] {
	case '\\':
		return min(2, len(pattern))
	case '(', ')':
		return 1
	case '[':
		// A "]" that comes first is a member of the class.
		end := len(pattern) - len(strings.TrimPrefix(strings.TrimPrefix(pattern[1:], "^"), "]"))
		for ; end < len(pattern) && pattern[end] != ']'; end++ {
			if pattern[end] == '\\' {
				end++
			}
		}
		return min(end+1, len(pattern))
	}
	if end := strings.IndexAny(pattern, `\()[`); end >= 0 {
		return end
	}
	return len(pattern)
}
