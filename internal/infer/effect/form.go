package effect

import (
	"strings"

	"changesite/internal/changelog"
)

// settleForms looks at each retirement of a term that is written with arguments or a value. Unless it
// may be that of a whole function, only that form is retired, and the term is mentioned.
func (r *reader) settleForms(text string) {
	for i := range r.found {
		switch f := &r.found[i]; {
		case f.Form == "":
		case !f.Action.Retires():
			f.Form = ""
		case !isDeclaration(f) || containsAny(f.Sentence, "signature", "overload", " form "):
			f.keepForm()
		case strings.Count(text, "`"+f.Name+"(")+strings.Count(text, "`"+f.Name+"`") > 1: // the note shows another form
			f.keepForm()
		}
	}
}

// isDeclaration reports whether a call only names its parameters, as "load(path)" does. With
// several it may be about their order, unless another function takes its place.
func isDeclaration(f *found) bool {
	_, arguments, isCall := strings.Cut(f.Form, "(")
	return isCall && strings.HasSuffix(arguments, ")") && !strings.ContainsAny(arguments, `="'{[:.0123456789`) &&
		(!strings.Contains(arguments, ",") || f.Replacement != "") && arguments != "true)" && arguments != "false)"
}

// settleCall takes a declaration for the whole function, unless other notes call that in other ways.
func (k knownTerms) settleCall(f *found) {
	switch {
	case f.Form == "" || f.Action == changelog.Mentioned:
	case k.usage[f.Name].overloaded:
		f.keepForm()
	default:
		f.Form = ""
	}
}

// keepForm makes a mention of a retirement, which keeps what happens to the form.
func (f *found) keepForm() {
	was := f.Effect
	if f.mention(); !was.Announced {
		f.Form, f.FormAction, f.Sentence, f.Program = was.Form, was.Action, was.Sentence, was.Program
	}
}
