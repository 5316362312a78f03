package scan

import (
	"cmp"
	"slices"
	"strings"
)

// value is what is known of an expression in source code.
type value struct {
	origin   Origin
	trail    []string // its own name, and that of what made it: client and Client, after client = Client()
	typeName string   // the last name with a capital in its chain, since a builder's methods return its type
	isModule bool
	path     string // a module's
	from     *value // where an imported name is from, or what a member belongs to
}

// codeReader follows the names in a source file from its imports, through assignments and calls.
// It knows no scopes: a variable is what it was last set to.
type codeReader struct {
	*Vocabulary
	*syntax
	tokens []token
	i      int
	uses   []Use

	imports, variables map[string]value
	declared           map[string]bool // the keys of the file's own functions and types
	paths              []string        // of all that it imports
	wildcard           *value          // the product's module whose names it imports all at once
	importsProduct     bool

	classes  []token // the names of those whose bodies are being read
	inMethod bool    // the last declaration was of a function, so what is set now may be a local variable

	current  value
	brackets []*bracket
}

// The values of what the file says nothing about, and of what is plainly not the product's, such as a list.
var unknown, unrelated = value{origin: Far}, value{origin: Other}

// readCode returns the uses of names in source code, and whether it imports the product.
func (v *Vocabulary) readCode(s *syntax, tokens []token) (uses []Use, importsProduct bool) {
	r := codeReader{
		Vocabulary: v, syntax: s, tokens: tokens, current: unknown, brackets: []*bracket{{owner: unknown}},
		imports: map[string]value{}, variables: map[string]value{}, declared: map[string]bool{},
	}
	for ; r.i < len(tokens); r.i++ {
		r.read(tokens[r.i])
	}
	for i := range r.uses {
		if r.uses[i].packages == nil {
			r.uses[i].packages = r.paths
		}
	}
	// A method that the file declares is taken to be the one that it calls.
	return slices.DeleteFunc(r.uses, func(u Use) bool { return u.Form == Member && u.Origin == Far && r.declared[u.Key] }), r.importsProduct
}

func (r *codeReader) at(offset int) token {
	if i := r.i + offset; 0 <= i && i < len(r.tokens) {
		return r.tokens[i]
	}
	return token{}
}

func (r *codeReader) top() *bracket { return r.brackets[len(r.brackets)-1] }

// look keeps a use of a name that belongs to a value, if the vocabulary has it.
func (r *codeReader) look(name string, line int, form Form, of value) {
	key := codePrefix + name
	if !r.Keys[key] {
		return
	}
	use := Use{Line: line, Key: key, Form: form, Origin: of.origin, trail: &words{}}
	for _, name := range append(slices.Clip(of.trail), of.typeName) {
		if use.trail.texts = append(use.trail.texts, name); !of.isModule {
			use.trail.texts = append(use.trail.texts, lastWord(name))
		}
	}
	if of.path != "" {
		use.packages = []string{of.path}
	}
	r.uses = append(r.uses, use)
}

func (r *codeReader) read(t token) {
	if r.endsExpression(t) {
		r.assign()
	}
	if t.first && len(r.brackets) == 1 {
		r.classes = slices.DeleteFunc(r.classes, func(class token) bool { return class.indent >= t.indent })
	}
	switch {
	case t.kind == quoted:
		r.current = unrelated
	case t.kind == identifier:
		r.readName(t)
	case nesting(t.text) > 0:
		r.open(t)
	case nesting(t.text) < 0 && len(r.brackets) > 1:
		r.close()
	case t.text == "," && r.top().call != nil && r.at(1).text != ")":
		r.top().call.commas++
	case t.text == "=" && r.at(-2).text == ":": // the type says more than the value
		r.assign()
	}
}

func (r *codeReader) endsExpression(t token) bool {
	startsStatement := t.first && t.text != "." && !isAny(r.at(-1).text, "=", ".")
	return startsStatement || t.text == ";" || t.text == "," && r.at(2).text != ":=" || nesting(t.text) < 0
}

// assign ends an expression, and gives its value to the variable that waits for one.
func (r *codeReader) assign() {
	b, v := r.top(), r.current
	if b.target != "" {
		v.trail = slices.Concat([]string{b.target, v.typeName}, v.trail[:min(2, len(v.trail))])
		v.typeName, v.from = "", nil
		r.variables[b.target], b.target = v, ""
	}
}

// formOn returns the form of a name that follows a value and a dot.
func formOn(of value) Form {
	if of.isModule {
		return Named
	}
	return Member
}

func (r *codeReader) readName(t token) {
	before := r.at(-1).text
	switch {
	case isAny(before, ".", "::"):
		r.readMember(t)
	case r.readImport():
	case t.text == "require" && r.at(1).text == "(" && r.at(2).kind == quoted:
		r.current = r.module(unquoted(r.at(2)))
		r.i += 3
	case slices.Contains(r.Declarers, before):
		r.readDeclaration(t)
	case r.isArgument():
		r.look(t.text, t.line, Argument, r.top().owner)
		r.look(t.text+Value(unquoted(r.at(2))), t.line, Argument, r.top().owner)
	case t.text == "as" && r.at(-1).text == ")": // with Client() as client
		r.top().target = r.at(1).text
		r.assign()
	default:
		r.readRoot(t)
	}
}

func (r *codeReader) readMember(t token) {
	of, form := r.current, formOn(r.current)
	if isAny(r.at(-2).text, "self", "this") {
		form = Named
	}
	r.look(t.text, t.line, form, of)
	r.current = value{origin: of.origin, trail: []string{t.text}, typeName: cmp.Or(typeName(t.text), of.typeName), from: &of}
}

// readRoot reads the first name of an expression.
func (r *codeReader) readRoot(t token) {
	imported, isImported := r.imports[t.text]
	variable, isVariable := r.variables[t.text]
	next, isSet := r.at(1).text, r.isSet()
	switch {
	case isImported:
		r.current = imported
		if imported.from != nil && !isSet {
			r.look(imported.trail[0], t.line, Named, *imported.from)
		}
	case isVariable:
		r.current = variable
	case next == "::" && typeName(t.text) == "" || isAny(next, ".", "(") && r.isOwn(t.text):
		r.current = r.module(t.text)
	default:
		r.readUnbound(t, isSet)
	}
	if r.current.typeName = typeName(t.text); imported.from != nil {
		r.current.typeName = typeName(imported.trail[0])
	}
	if isSet && r.top().target == "" {
		r.top().target = t.text
	}
}

// readUnbound reads a name that the file has not imported or set.
func (r *codeReader) readUnbound(t token, isSet bool) {
	of := unknown
	if r.wildcard != nil && !isSet && (r.at(1).text == "(" || typeName(t.text) != "") {
		of = *r.wildcard
	}
	if r.look(t.text, t.line, Named, of); isSet && t.first && !r.inMethod {
		r.lookInClass(t)
	}
	r.current = value{origin: Far, trail: []string{t.text}}
}

// isSet reports whether the current name is about to be given a value or a type.
func (r *codeReader) isSet() bool {
	next := r.at(1)
	switch starts := r.at(0).first || isAny(r.at(-1).text, "(", ",", "let", "const", "var", "mut"); {
	case isAny(next.text, "=", ":="), next.text == "," && r.at(3).text == ":=":
		return true
	case next.text == ":":
		return starts && !r.at(2).first
	default:
		return r.BareTypes && starts && !r.at(0).first && (next.kind == identifier || next.text == "*")
	}
}

// typeName returns a name if it starts with a capital, and else "".
func typeName(name string) string {
	if isCapital(name[0]) {
		return name
	}
	return ""
}

func isCapital(c byte) bool { return 'A' <= c && c <= 'Z' }

// lastWord returns what a name says that its thing is: "client" of test_client, and "Client" of AsyncClient.
func lastWord(name string) string {
	start := len(strings.TrimRight(name, "abcdefghijklmnopqrstuvwxyz"))
	if start > 0 && start < len(name) && isCapital(name[start-1]) {
		start--
	}
	return name[start:]
}
