package scan

// readDeclaration reads the name of a function or a type. A class is taken to be what it extends.
func (r *codeReader) readDeclaration(t token) {
	r.look(t.text, t.line, Named, unknown)
	r.declared[codePrefix+t.text], r.current = true, unrelated
	r.variables[t.text] = value{origin: Far, trail: []string{t.text}}
	if r.inMethod = r.at(-1).text != "class"; r.inMethod {
		r.lookInClass(t)
		return
	}
	if r.classes = append(r.classes, t); r.at(1).text == "extends" {
		r.top().target = t.text
	}
}

// lookInClass keeps a use of a method or an attribute that a Python class gives itself.
func (r *codeReader) lookInClass(t token) {
	if n := len(r.classes); n > 0 && len(r.brackets) == 1 {
		r.look(t.text, t.line, Member, r.variables[r.classes[n-1].text])
	}
}
