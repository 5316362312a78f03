package upgrade

import (
	"slices"
	"strings"
	"unicode"

	"changesite/internal/catalog"
	"changesite/internal/infer/effect"
)

// sort is what a note calls a name. It decides where a file can use it: an argument only in a call, for example.
type sort int

const (
	unsorted sort = iota
	plugin        // a setting that has a name of its own
	label         // a setting that is only data
	setting
	argument
	property
	method
	declaration // a function, type or module
)

var sortsByNoun = map[string]sort{
	"option": setting, "setting": setting, "key": setting, "config": setting, "configuration": setting, "variable": setting,
	"plugin": plugin, "driver": plugin, "label": label, "annotation": setting, "directive": setting,
	"argument": argument, "arg": argument, "parameter": argument, "param": argument, "keyword": argument, "kwarg": argument,
	"attribute": property, "property": property, "properties": property, "field": property, "prop": property,
	"method":   method,
	"function": declaration, "class": declaration, "classes": declaration, "type": declaration, "interface": declaration,
	"module": declaration, "package": declaration, "struct": declaration, "trait": declaration, "macro": declaration,
	"constant": declaration, "exception": declaration, "enum": declaration,
}

// sortOf reads the noun that goes with a name in its sentence: the next after it, or else the one just before.
func sortOf(e *catalog.Event) sort {
	before, after, _ := strings.Cut(e.Sentence, e.Name)
	pieces := strings.Split(e.Sentence, "`")
	for i := 1; i < len(pieces); i += 2 {
		if strings.EqualFold(effect.Spelled(pieces[i]), e.Name) {
			before, after = strings.Join(pieces[:i], "`"), strings.Join(pieces[i+1:], "`")
			break
		}
	}
	following := proseWords(after)
	for i, word := range following {
		if s := sortOfNoun(word); s == property && i+1 < len(following) && sortOfNoun(following[i+1]) == argument {
			return argument // "the `low` field parameter"
		} else if s != unsorted {
			return s
		} else if slices.Contains(phraseEnds, word) {
			break
		}
	}
	words := slices.DeleteFunc(proseWords(before), func(word string) bool { return word == "and" || word == "or" })
	if len(words) > 0 {
		return sortOfNoun(words[len(words)-1])
	}
	return unsorted
}

// phraseEnds has words that cannot stand between a name and its noun.
var phraseEnds = strings.Fields("is are was were has have will now no of on in from to for with as by which that the a use instead")

func sortOfNoun(word string) sort {
	return max(sortsByNoun[word], sortsByNoun[strings.TrimSuffix(word, "s")])
}

// proseWords returns the words of a text outside its code spans, in lower case.
func proseWords(text string) []string {
	var words []string
	for i, piece := range strings.Split(text, "`") {
		if i%2 == 0 {
			words = append(words, strings.FieldsFunc(strings.ToLower(piece), endsWord)...)
		}
	}
	return words
}

func endsWord(r rune) bool { return !unicode.IsLetter(r) && r != '-' }

func saysAny(text string, words ...string) bool {
	return slices.ContainsFunc(proseWords(text), func(word string) bool { return slices.Contains(words, word) })
}
