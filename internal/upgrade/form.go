package upgrade

import (
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/upgrade/scan"
)

// narrowToForm confines a check to the way of writing its term that a note retires: --mode=fast,
// redirect('back') or send(status, body). It returns false if no file can show that form.
func (c *Check) narrowToForm() bool {
	e := c.Event
	suffix, isSure := suffixOf(e)
	if suffix == "" {
		return false
	}
	name, _ := nameAndOwner(e.Term)
	if strings.Contains(e.Form, "(") {
		c.Keys = slices.DeleteFunc(c.Keys, func(key string) bool { return key != scan.CodeKey(name) })
	} else if e.Type == changelog.Name {
		c.Keys = append(c.Keys, e.Name) // even an everyday word is telling with its value
	}
	for i := range c.Keys {
		c.Keys[i] += suffix
	}
	if !isSure && c.Weights != nil {
		c.Weights = c.Weights.atMost(Possible)
	}
	named := *e
	named.Name = e.Form
	c.Event = &named
	return true
}

// suffixOf returns what the scanner adds to a key for an event's form, or "". It is not sure
// if the note also has a call with as many arguments, since that may be the one that stays.
func suffixOf(e *catalog.Event) (suffix string, isSure bool) {
	_, arguments, isCall := strings.Cut(strings.TrimSuffix(e.Form, ")"), "(")
	if !isCall {
		_, value, _ := strings.Cut(e.Form, "=")
		if value = strings.Trim(value, `"'`); value == "" {
			return "", false
		}
		return scan.Value(value), true
	}
	commas := strings.Count(arguments, ",")
	if text := strings.Trim(arguments, `"'`); commas == 0 && len(text) == len(arguments)-2 {
		return scan.FirstArgument(text), true
	}
	if commas == 0 || strings.ContainsAny(arguments, `=([{."'`) {
		return "", false
	}
	isAlike := func(code string) bool {
		return code != e.Form && strings.HasPrefix(code, e.Name+"(") && strings.Count(code, ",") == commas
	}
	return scan.Arity(commas + 1), !slices.ContainsFunc(strings.Split(contextOf(e), "`"), isAlike)
}
