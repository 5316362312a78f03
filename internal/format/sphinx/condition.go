package sphinx

import (
	"go/build/constraint"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/format/translate"
)

// conditional returns what a web page would show of an only, ifconfig or raw directive.
func (p *Project) conditional(d Directive, m Markup) []translate.Line {
	switch {
	case d.Name == "raw" && slices.Contains(strings.Fields(d.Argument), "html"):
		return translate.Trim(p.WithoutComments(d.Content))
	case d.Name == "raw":
		return nil
	case strings.Contains(translate.Join(d.Content), "towncrier-draft-entries"):
		return nil // the frame around towncrier's draft, whose fragments are read by themselves
	}
	result := unknown // ifconfig runs Python
	if d.Name == "only" {
		result = evaluateTags(d.Argument)
	}
	if result == unknown {
		p.WarnOfCondition(d.At, d.Argument)
	}
	if result != yes {
		return nil
	}
	return m.Blocks(d.Content)
}

// truth is ordered so that "and" is the minimum and "or" the maximum.
type truth int

const (
	no truth = iota - 1
	unknown
	yes
)

var (
	operatorWord = regexp.MustCompile(`[\w-]+`)
	operators    = map[string]string{"and": "&&", "or": "||", "not": "!"}
	otherOutputs = strings.Fields("latex latexpdf pdf man texinfo text epub gettext xml pseudoxml")
)

// evaluateTags decides a condition such as "html and not epub". But for their
// operators, these have the syntax of Go's build constraints.
func evaluateTags(condition string) truth {
	expression, err := constraint.Parse("//go:build " + operatorWord.ReplaceAllStringFunc(condition, func(word string) string {
		if operator, ok := operators[word]; ok {
			return operator
		}
		return word
	}))
	if err != nil {
		return unknown
	}
	return evaluate(expression)
}

func evaluate(expression constraint.Expr) truth {
	switch e := expression.(type) {
	case *constraint.AndExpr:
		return min(evaluate(e.X), evaluate(e.Y))
	case *constraint.OrExpr:
		return max(evaluate(e.X), evaluate(e.Y))
	case *constraint.NotExpr:
		return -evaluate(e.X)
	}
	switch tag := strings.TrimPrefix(strings.TrimPrefix(expression.String(), "format_"), "builder_"); {
	case tag == "html":
		return yes
	case slices.Contains(otherOutputs, tag):
		return no
	}
	return unknown // a tag that the project sets for some of its builds
}
