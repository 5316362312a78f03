// Package wording has the sentences that both the commands' reports and the compare
// page use. The page gets them as data, so each is written once.
package wording

import (
	"fmt"
	"regexp"
	"strings"

	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// Phrase is plain text with places for values. "{to}" takes the value of that name,
// and "{n:change}" takes a number and gives "1 change" or "1,204 changes".
// A plural of several nouns is spelled out: "{n:flag or gate|flags and gates}".
type Phrase string

// With has the values for a phrase, by name.
type With map[string]any

var place = regexp.MustCompile(`\{(\w+)(?::([^}]+))?\}`)

// Text fills in the phrase. `say` in assets/js/compare/words.js does the same.
func (p Phrase) Text(values With) string {
	return place.ReplaceAllStringFunc(string(p), func(found string) string {
		name, noun, _ := strings.Cut(strings.Trim(found, "{}"), ":")
		if n, isNumber := values[name].(int); isNumber && noun != "" {
			one, many := formsOf(noun)
			if n == 1 {
				return "1 " + one
			}
			return english.Count(n, many)
		}
		return fmt.Sprint(values[name])
	})
}

// Markdown fills in the phrase, and escapes the result.
func (p Phrase) Markdown(values With) string { return markdown.Escape(p.Text(values)) }

// ForBrowser returns the phrase with each noun's plural spelled out, as in "{n:fix|fixes}".
func (p Phrase) ForBrowser() string {
	return place.ReplaceAllStringFunc(string(p), func(found string) string {
		name, noun, counts := strings.Cut(strings.Trim(found, "{}"), ":")
		if !counts {
			return found
		}
		one, many := formsOf(noun)
		return "{" + name + ":" + one + "|" + many + "}"
	})
}

func formsOf(noun string) (one, many string) {
	if one, many, spelled := strings.Cut(noun, "|"); spelled {
		return one, many
	}
	return noun, english.Plural(noun)
}

var byName = map[string]Phrase{}

// define gives a phrase the name by which scripts ask for it.
func define(name string, p Phrase) Phrase {
	byName[name] = p
	return p
}

// All returns every phrase in its form for the browser, by name.
func All() map[string]string {
	all := make(map[string]string, len(byName))
	for name, p := range byName {
		all[name] = p.ForBrowser()
	}
	return all
}
