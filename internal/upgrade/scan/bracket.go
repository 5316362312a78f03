package scan

import (
	"slices"
)

// bracket is an open bracket, or the file's top level.
type bracket struct {
	opener string
	owner  value  // what is called or built, which takes the named arguments
	result value  // what the expression is once the bracket closes
	target string // the variable that is being given a value or a type

	inAttribute bool // Rust's #[name(key)], where a key needs no value
	call        *call
}

// call is a member that is called, with the commas so far between its arguments.
type call struct {
	name   string
	line   int
	of     value
	commas int
}

func (r *codeReader) open(t token) {
	before, callee := r.at(-1), r.current
	b := &bracket{opener: t.text, owner: r.top().owner, result: unrelated, inAttribute: r.top().inAttribute || before.text == "#"}
	follows := !t.first && (before.kind == identifier && !isAny(before.text, "return", "default") || isAny(before.text, ")", "]"))
	switch {
	case follows && t.text == "[":
		b.result = unknown
	case follows && (t.text == "(" || before.kind == identifier):
		r.openCall(b, callee)
	case t.text == "(":
		b.owner, b.result = unknown, unknown
	case before.text == ":": // the settings under a key
		b.owner.trail, b.owner.typeName = []string{r.at(-2).text}, ""
	case isAny(before.text, ")", "=>"): // a function's body
		b.owner = unknown
	}
	if t.text == "(" && r.at(-2).text == "class" {
		b.target = before.text
	}
	r.brackets = append(r.brackets, b)
}

// openCall starts the arguments of a call, or the fields of a struct.
func (r *codeReader) openCall(b *bracket, callee value) {
	b.owner, b.result = callee, value{origin: callee.origin, trail: callee.trail, typeName: callee.typeName}
	if callee.from == nil {
		return
	}
	if !callee.from.isModule {
		b.owner.trail = slices.Concat(callee.trail, callee.from.trail)
	}
	if b.opener == "(" {
		b.call = &call{name: callee.trail[0], line: r.at(0).line, of: *callee.from}
		if r.at(1).kind == quoted {
			r.lookAtCall(b.call, FirstArgument(unquoted(r.at(1))))
		}
	}
}

func (r *codeReader) close() {
	b := r.top()
	if b.call != nil {
		r.lookAtCall(b.call, Arity(b.call.commas+1))
	}
	r.current, r.brackets = b.result, r.brackets[:len(r.brackets)-1]
}

func (r *codeReader) lookAtCall(c *call, suffix string) {
	r.look(c.name+suffix, c.line, formOn(c.of), c.of)
}

// isArgument reports whether the current name is the key in `f(name=1)` or in `{name: 1}`.
func (r *codeReader) isArgument() bool {
	around := r.top().opener + r.at(1).text
	return isAny(r.at(-1).text, "(", "{", ",") && (isAny(around, "(=", "{:") || r.top().inAttribute && isAny(around, "(,", "()"))
}

// nesting is 1 for an opening bracket, and -1 for a closing one.
func nesting(text string) int {
	switch text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}
