package asciidoc

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// areSet decides the condition of an ifdef: "a,b" asks for either attribute, and "a+b" for both.
func (t translator) areSet(names string) bool {
	isSet := func(name string) bool { _, set := t.attributes[strings.ToLower(name)]; return set }
	if strings.Contains(names, "+") {
		return !slices.ContainsFunc(strings.Split(names, "+"), func(name string) bool { return !isSet(name) })
	}
	return slices.ContainsFunc(strings.Split(names, ","), isSet)
}

var comparison = regexp.MustCompile(`^ *("[^"]*"|'[^']*'|[\w.-]+) *(==|!=|<=|>=|<|>) *("[^"]*"|'[^']*'|[\w.-]+) *$`)

// evaluate decides the condition of an ifeval. One that uses an attribute that the
// document does not set cannot be decided, and counts as false.
func (t translator) evaluate(condition line) bool {
	text := t.substitute(condition)
	if parts := comparison.FindStringSubmatch(text); parts != nil && !attributeUse.MatchString(text) {
		if order, ok := compare(parts[1], parts[3]); ok {
			return map[string]bool{
				"==": order == 0, "!=": order != 0, "<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0,
			}[parts[2]]
		}
	}
	t.WarnOfCondition(condition.At, condition.Text)
	return false
}

// compare orders two numbers, two quoted strings or two truth values.
func compare(a, b string) (order int, ok bool) {
	isQuoted := func(text string) bool { return text[0] == '"' || text[0] == '\'' }
	isTruth := func(text string) bool { return text == "true" || text == "false" }
	switch {
	case isQuoted(a) && isQuoted(b):
		return cmp.Compare(a[1:len(a)-1], b[1:len(b)-1]), true
	case isTruth(a) && isTruth(b):
		return cmp.Compare(a, b), true
	}
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return cmp.Compare(x, y), errX == nil && errY == nil
}
