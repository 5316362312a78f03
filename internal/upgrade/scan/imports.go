package scan

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// relativeImport matches the paths of the user's own modules, which may hold anything.
	relativeImport = regexp.MustCompile(`^(?:\.|[@~]/|(?:crate|self|super)$)`)
	majorVersion   = regexp.MustCompile(`[./]v\d+$`)
)

// PackagePath returns an import's path without a major version, such as the "/v2" of a Go module.
func PackagePath(path string) string { return majorVersion.ReplaceAllString(path, "") }

// module returns the value of the module with a path such as "os" or "example.org/tide/chart".
func (r *codeReader) module(path string) value {
	v := value{origin: Other, isModule: true, path: PackagePath(path)}
	v.trail = []string{v.path[strings.LastIndexAny(v.path, "/:")+1:]}
	switch {
	case relativeImport.MatchString(path):
		v.origin = Far
	case r.isOwn(path):
		v.origin, r.importsProduct = Own, true
	}
	r.paths = append(r.paths, v.path)
	return v
}

// readImport reads the import that starts at the current token, if one does. It leaves the reader on its last token.
func (r *codeReader) readImport() bool {
	t := r.at(0)
	if isAny(t.text, "const", "let", "var") && r.at(1).text == "{" {
		return r.readRequire()
	}
	if !slices.Contains(r.Imports, t.text) || !t.first && !isAny(r.at(-1).text, ";", ":", "pub") {
		return false
	}
	end, depth := 1, 0
	for ; r.at(end).text != "" && (depth > 0 || !r.at(end).first && r.at(end).text != ";"); end++ {
		depth += nesting(r.at(end).text)
	}
	r.readStatement(t.text, r.tokens[r.i+1:r.i+end])
	r.i += end - 1
	return true
}

// readStatement reads what follows an import's first word.
func (r *codeReader) readStatement(keyword string, rest []token) {
	switch n := len(rest); {
	case keyword == "from" && n > 0: // from a.b import c
		from, i := r.module(rest[0].text), 1
		for ; i < n && rest[i].text != "import"; i++ {
			if rest[i].kind == identifier {
				from = r.imported(from, rest[i])
			}
		}
		r.readItems(rest[min(i+1, n):], &from)
	case n > 2 && rest[n-2].text == "from": // import a, {b} from "c"
		from := r.module(unquoted(rest[n-1]))
		items := rest[:n-2]
		for ; len(items) > 0 && items[0].text != "{"; items = items[1:] {
			if items[0].kind == identifier {
				r.imports[items[0].text] = from
			}
		}
		r.readItems(items, &from)
	case keyword == "import":
		r.readModules(rest)
	default:
		r.readItems(rest, nil)
	}
}

// readRequire reads `const {a, b: c} = require("d")`.
func (r *codeReader) readRequire() bool {
	end := 2
	for !isAny(r.at(end).text, "", "{", "}") {
		end++
	}
	if r.at(end+2).text != "require" || r.at(end+4).kind != quoted {
		return false
	}
	from := r.module(unquoted(r.at(end + 4)))
	r.readItems(r.tokens[r.i+2:r.i+end], &from)
	r.i += end + 5
	return true
}

// readModules binds whole modules: Python's `a.b as c, d`, and Go's `(a "b"; "c")`.
func (r *codeReader) readModules(items []token) {
	var module value
	var before token
	for _, t := range items {
		switch {
		case t.kind == quoted:
			r.bindPackage(r.module(unquoted(t)), before)
		case t.kind != identifier || t.text == "as" || r.BareTypes:
		case before.text == "as":
			module.isModule = true
			r.imports[t.text] = module
		case before.text == ".":
			module = r.imported(module, t)
		default:
			module = r.module(t.text)
			r.imports[t.text] = module
		}
		before = t
	}
}

// bindPackage names a Go package by the token before its path, or else by the path's end.
func (r *codeReader) bindPackage(module value, before token) {
	switch {
	case before.text == ".":
		r.importAll(module)
	case before.kind == identifier:
		r.imports[before.text] = module
	default:
		r.imports[strings.TrimSuffix(strings.TrimPrefix(module.trail[0], "go-"), "-go")] = module
	}
}

// readItems binds the names in a list such as `a as b, c::{d, *}`. from is the module that they are in, or nil.
func (r *codeReader) readItems(items []token, from *value) {
	groups, item, name, renames := []*value{from}, from, "", false
	for _, t := range append(slices.Clip(items), token{text: ","}) {
		switch {
		case t.text == "{":
			groups = append(groups, item)
		case isAny(t.text, ",", "}"):
			if name != "" && item != nil {
				r.imports[name] = *item
			}
			if t.text == "}" {
				groups = groups[:max(1, len(groups)-1)]
			}
			item, name, renames = groups[len(groups)-1], "", false
		case isAny(t.text, "as", ":"):
			renames = true
		case t.text == "*" && item != nil:
			r.importAll(*item)
			name = ""
		case t.kind == identifier && renames:
			name = t.text
		case t.kind == identifier:
			item, name = r.item(item, t)
		}
	}
}

// item returns what a word of an import's path stands for, and the name that it would bind.
func (r *codeReader) item(from *value, t token) (*value, string) {
	switch {
	case from == nil:
		return new(r.module(t.text)), t.text
	case t.text == "self":
		return from, from.trail[0]
	case t.text == "type":
		return from, ""
	}
	return new(r.imported(*from, t)), t.text
}

// imported keeps a use of a name that is imported from a module, and returns its value.
func (r *codeReader) imported(from value, t token) value {
	r.look(t.text, t.line, Named, from)
	return value{origin: from.origin, trail: []string{t.text}, from: &from}
}

func (r *codeReader) importAll(module value) {
	if module.origin == Own {
		r.wildcard = &module
	}
}
