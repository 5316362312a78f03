package scan

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Language is what the scanner must know of a programming language. The browser is given
// the same table, so each pattern means the same in Go and in JavaScript.
type Language struct {
	Extensions []string `json:"extensions"`
	// Sign matches a line that shows the language of a text whose name has no extension.
	Sign    string `json:"sign"`
	Comment string `json:"comment"`
	// Quoted matches a string. One that is not closed ends with its line or file, so no text is read twice.
	Quoted string `json:"quoted"`
	// Pattern matches a regular expression's literal, or is "".
	Pattern string `json:"pattern,omitempty"`
	// Imports has the words that start an import, and Declarers those that come before the name of a function or type.
	Imports   []string `json:"imports"`
	Declarers []string `json:"declarers"`
	// BareTypes says that a parameter's type follows it with no colon.
	BareTypes bool `json:"bareTypes,omitempty"`
}

const (
	slashComment = `//[^\n]*|/\*[\s\S]*?(?:\*/|$)`
	doubleQuoted = `"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"?`
	singleQuoted = `'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'?`
)

// Languages has those whose imports are read.
var Languages = []Language{
	{
		Extensions: []string{".py", ".pyi"},
		Sign:       `from [\w.]+ import |import [\w.]+(?:, [\w.]+)*(?: as \w+)?(?:\n|$)`,
		Comment:    `#[^\n]*`,
		Quoted:     `"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|` + doubleQuoted + "|" + singleQuoted,
		Imports:    []string{"from", "import"},
		Declarers:  []string{"def", "class"},
	},
	{
		Extensions: []string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"},
		Sign:       `(?:import [^\n]*|\}) from ["']|(?:const|let|var) [^\n=]*= require\(`,
		Comment:    slashComment,
		Quoted:     doubleQuoted + "|" + singleQuoted + "|`[^`\\\\]*(?:\\\\[\\s\\S][^`\\\\]*)*`?",
		Pattern:    `/(?:[^/\\\[\n]+|\\[^\n]|\[[^\]\n]*\]?)*/?`,
		Imports:    []string{"import"},
		Declarers:  []string{"function", "class", "interface", "enum"},
	},
	{
		Extensions: []string{".go"},
		Sign:       `package \w+\n`,
		Comment:    slashComment,
		Quoted:     doubleQuoted + "|" + singleQuoted + "|`[^`]*`?",
		Imports:    []string{"import"},
		Declarers:  []string{"func", "type"},
		BareTypes:  true,
	},
	{
		Extensions: []string{".rs"},
		Sign:       `use [a-z_]\w*::[^\n]*[;{]`,
		Comment:    slashComment,
		Quoted:     `#"[\s\S]*?(?:"#|$)|"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|'\\?[^\n]'`,
		Imports:    []string{"use"},
		Declarers:  []string{"fn", "struct", "enum", "trait", "type"},
	},
}

// syntax is a language with its patterns compiled.
type syntax struct {
	*Language
	sign, comment, quoted, pattern *regexp.Regexp
}

var syntaxes = sync.OnceValue(func() []*syntax {
	atStart := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)`) }
	all := make([]*syntax, len(Languages))
	for i := range Languages {
		l := &Languages[i]
		all[i] = &syntax{l, regexp.MustCompile(`(?:^|\n)(?:` + l.Sign + `)`), atStart(l.Comment), atStart(l.Quoted), atStart(l.Pattern)}
	}
	return all
})

// signLines is how far into a text its language must show.
const signLines = 200

func isShell(text string) bool {
	first, _, _ := strings.Cut(text, "\n")
	return strings.HasPrefix(first, "#!") && strings.Contains(first, "sh")
}

// syntaxOf returns a file's language, or nil. Pasted text has no name, so there its lines must tell.
func syntaxOf(name, text string) *syntax {
	extension := path.Ext(name)
	lines := strings.SplitN(text, "\n", signLines+1)
	start := strings.Join(lines[:min(len(lines), signLines)], "\n")
	for _, s := range syntaxes() {
		if slices.Contains(s.Extensions, extension) || extension == "" && !isShell(text) && s.sign.MatchString(start) {
			return s
		}
	}
	return nil
}
