// Package scan finds terms in users' own files. It reads YAML, JSON, unit files, shell,
// Terraform and PromQL as lines of words with indentation, so a template or a fragment
// does as well as a valid file. In the [Languages] it follows each name from its import.
//
// These files hold secrets. Nothing of a line leaves this package but its
// number, and the key of the vocabulary that it matched.
//
// assets/js/audit does the same in the browser, and the tests compare
// the two on testdata/uses.txt and on generated files.
package scan

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Vocabulary is what to look for.
type Vocabulary struct {
	Keys     map[string]bool   `json:"-"`        // from [Keys] and [CodeKey]
	Programs map[string]string `json:"programs"` // by each spelling in lower case
	// Names has the stems of the product's names. A file that has one is about the product.
	Names []string `json:"names"`
	// OwnPaths is a pattern for the product's own import paths, in lower case.
	OwnPaths string `json:"ownPaths"`

	compile  sync.Once
	ownPaths *regexp.Regexp
}

func (v *Vocabulary) isOwn(path string) bool {
	v.compile.Do(func() { v.ownPaths = regexp.MustCompile(v.OwnPaths) })
	return v.ownPaths.MatchString(strings.ToLower(path))
}

// Foreign is the program of a use in a command or a container that is none of the product's.
const Foreign = "?"

// Form is how a file writes a name.
type Form int

// The forms. Named, Member and Argument are those of source code whose imports are read.
const (
	Word     Form = iota
	Key           // name: value
	Call          // name(…)
	Quoted        // in a string of source code
	Named         // imported, taken from a module, or on its own
	Member        // after a value and a dot
	Argument      // f(name=1), or {name: 1}
	Defined       // name() {…}, in a shell script
	Forms         // how many there are
)

// Origin is whose a name is, as far as its file tells.
type Origin int

// The origins.
const (
	Far     Origin = iota // unknown, in a file that does not name the product
	Near                  // unknown, in a file that imports or names the product
	Own                   // it comes from the product's package
	Other                 // it comes from another package
	Origins               // how many there are
)

// Use is a place where a file has a key of the vocabulary.
type Use struct {
	Line    int
	Key     string
	Program string // "" if nothing says whose it is
	Form    Form
	Origin  Origin
	// InDoubt marks a gate that may be another program's setting, or an API that a template may never send.
	InDoubt bool
	// HasKind says that a kind goes with the use, as with most lines that have an API version.
	HasKind bool
	// Guessed marks a use that is there only if a text is in another language than it seems. It is never a sure match.
	Guessed bool

	near     *words
	trail    *words
	packages []string
	kinds    []string // those beside it on its line
	isStray  bool     // see [scanner.isStray]
	command  *command
	block    *block
}

// IsWithin reports whether a word's stem goes with the use: it is the kind
// of an API, a word of a flag's command, or else anywhere in the file.
func (u *Use) IsWithin(stem string) bool { return u.near.has(stem) }

// BelongsTo reports whether a stem names the module, type, variable or call that a name in code belongs to.
func (u *Use) BelongsTo(stem string) bool { return u.trail != nil && u.trail.has(stem) }

// MayBeIn reports whether a name in code can be from the package with a [PackagePath].
func (u *Use) MayBeIn(path string) bool { return slices.Contains(u.packages, path) }

// Text returns the uses in a file's text, by line. Where no name tells the language, the text is also read in the
// other ways that a name could ask for: as lines of words if it looks like code, and else as code.
func (v *Vocabulary) Text(name, text string) []Use {
	s := syntaxOf(name, text)
	uses, importsProduct := v.readAs(s, name, text)
	sure := len(uses)
	switch {
	case s != nil && path.Ext(name) == "":
		inLines, _ := v.readAs(nil, name, text)
		// An import of the product confirms the language. Then only what no name in code can be is added, such as a flag.
		isRead := func(u Use) bool { return importsProduct && !strings.ContainsAny(u.Key, "-/") }
		uses = append(uses, slices.DeleteFunc(inLines, isRead)...)
	case s == nil && (name == "" || name == StandardInput) && !isShell(text):
		uses = append(uses, v.readAsAnyCode(text)...)
	}
	for i := sure; i < len(uses); i++ {
		uses[i].Guessed = true
	}
	slices.SortStableFunc(uses, func(a, b Use) int { return a.Line - b.Line })
	return uses
}

// readAsAnyCode returns the names that a text has in each of the languages. No language's comments count.
func (v *Vocabulary) readAsAnyCode(text string) (uses []Use) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = withoutComment(line)
	}
	text = strings.Join(lines, "\n")
	for _, s := range syntaxes() {
		tokens, _ := s.tokens(text)
		found, isNear := v.readCode(s, tokens)
		uses = append(uses, placed(found, &words{texts: []string{text}}, isNear)...)
	}
	return uses
}

// readAs reads a text in a language or, if that is nil, as lines of words.
func (v *Vocabulary) readAs(s *syntax, name, text string) (uses []Use, importsProduct bool) {
	file, title := &words{texts: []string{name, text}}, &words{texts: []string{name}}
	var isNear bool
	if s == nil {
		uses = v.readLines(text, file, v.programOfFile(name), shellFunctions(name, text), false)
		isNear = len(uses) > 0 && slices.ContainsFunc(v.Names, file.has)
	} else {
		tokens, literals := s.tokens(text)
		uses, importsProduct = v.readCode(s, tokens)
		isNear = importsProduct || slices.ContainsFunc(v.Names, title.has)
		uses = append(uses, v.readLines(literals, file, v.programOfFile(name), nil, true)...)
	}
	return placed(uses, file, isNear), importsProduct
}

// placed gives uses what their file tells of them.
func placed(uses []Use, file *words, isNear bool) []Use {
	for i := range uses {
		u := &uses[i]
		if u.near = cmp.Or(u.near, file); isNear && u.Origin == Far {
			u.Origin = Near
		}
	}
	return uses
}
