package effect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

const maxTermLength = 100

// spelling is the term that a word may be, judged by its characters alone.
type spelling struct {
	name string
	typ  changelog.TermType
	// weak marks a word such as GitHub, which is a term only if something else says so.
	weak bool
	// partial marks one value or signature of a term, such as --mode=fast. What
	// happens to that does not happen to the term.
	partial bool
}

// anyValue has what may follow a name without picking out one way to use it.
var anyValue = []string{"()", "(...)", "(…)", "=", "=...", "=…"}

// spell returns the term in a word, or a zero spelling. Code may be any name;
// in running text a term must look like one.
func spell(word string, code bool) spelling {
	name, partial := word, false
	if i := strings.IndexAny(word, "=("); i >= 0 {
		name, partial = word[:i], !slices.Contains(anyValue, word[i:])
	}
	name = strings.TrimRight(strings.TrimLeft(name, ".@$"), ".:")
	if len(name) < 2 || len(name) > maxTermLength {
		return spelling{}
	}
	n := countCharacters(name)
	if !n.canSpell(name) {
		return spelling{}
	}
	s := n.classify(name, code)
	s.partial = partial && s.name != ""
	return s
}

// classify returns the term that a name with these characters is, or a zero spelling.
func (n characters) classify(name string, code bool) spelling {
	switch {
	case isFlag(name, code) && n.slashes+n.colons == 0:
		return spelling{name: name, typ: changelog.Flag}
	case isAPI(name):
		return spelling{name: strings.ToLower(name), typ: changelog.API}
	case !english.IsLetter(name[0]) && name[0] != '_':
		return spelling{}
	case n.isSnakeCase() && n.underscores > 1 && endsLikeMetric(name):
		return spelling{name: name, typ: changelog.Metric}
	case code:
		return spelling{name: name, typ: changelog.Name}
	}
	return n.classifyBare(name)
}

// classifyBare is classify for a word of running text.
func (n characters) classifyBare(name string) spelling {
	switch {
	case n.isSnakeCase():
		return spelling{name: name, typ: changelog.Name, weak: n.underscores < 2}
	case n.looksLikeCode(name) && !slices.ContainsFunc(english.Brands, func(brand string) bool { return strings.EqualFold(brand, name) }):
		return spelling{name: name, typ: changelog.Name, weak: n.underscores == 0}
	case n.dots > 0 && n.hyphens+n.slashes+n.colons == 0 && isDottedName(name):
		return spelling{name: name, typ: changelog.Name, weak: true}
	}
	return spelling{}
}

func (n characters) isSnakeCase() bool {
	return n.underscores > 0 && n.upper+n.hyphens+n.dots+n.slashes+n.colons == 0
}

func (n characters) canSpell(name string) bool {
	return n.other == 0 && n.lower+n.upper > 1 && !strings.ContainsAny(name[len(name)-1:], "-/") && !strings.Contains(name, "://")
}

func endsLikeMetric(name string) bool {
	return slices.ContainsFunc(metricSuffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

// isFlag accepts a single dash only in code, and before a whole word.
func isFlag(name string, code bool) bool {
	if name[0] != '-' {
		return false
	}
	if name[1] == '-' {
		return len(name) > 3 && name[2] != '-'
	}
	return code && len(name) > 4 && english.IsLetter(name[1])
}

// isAPI reports whether name is a group and a version, such as batch/v1beta1.
func isAPI(name string) bool {
	group, version, ok := strings.Cut(name, "/")
	if !ok || group == "" || !isAPIVersion(version) {
		return false
	}
	return english.IsLetter(group[0]) && !isAPIVersion(group) && countCharacters(group[1:]).upper == 0
}

// isAPIVersion reports whether word is like v1 or v2beta1.
func isAPIVersion(word string) bool {
	if len(word) < 2 || word[0] != 'v' || !isDigit(word[1]) {
		return false
	}
	level := strings.Trim(word[1:], "0123456789")
	return level == "" || level == "alpha" || level == "beta"
}

type characters struct{ upper, lower, underscores, hyphens, dots, slashes, colons, other int }

// countCharacters leaves out digits.
func countCharacters(name string) (n characters) {
	for i := range len(name) {
		switch c := name[i]; {
		case 'a' <= c && c <= 'z':
			n.lower++
		case isUpper(c):
			n.upper++
		case c == '_':
			n.underscores++
		case c == '-':
			n.hyphens++
		case c == '.':
			n.dots++
		case c == '/':
			n.slashes++
		case c == ':' || c == '#' || c == '\\':
			n.colons++
		case !isDigit(c):
			n.other++
		}
	}
	return n
}

// looksLikeCode reports whether a word of running text is in camel case, or like MAX_SIZE.
func (n characters) looksLikeCode(name string) bool {
	if n.hyphens+n.slashes > 0 {
		return false
	}
	innerCapitals := n.upper
	if isUpper(name[0]) {
		innerCapitals--
	}
	return n.underscores > 0 || innerCapitals > 0 && n.lower >= 4
}

// isDottedName reports whether a word of running text is like lantern.tabulate, and not like "e.g" or a file's name.
func isDottedName(word string) bool {
	parts := strings.Split(word, ".")
	return !slices.ContainsFunc(parts, func(part string) bool { return len(part) < 2 || isDigit(part[0]) }) &&
		!slices.Contains(english.FileEndings, parts[len(parts)-1])
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// Spelled returns the name of the term that a code span is, such as "--v" for
// "--v=2", or "".
func Spelled(code string) string { return spell(code, true).name }
