package stencil

import (
	"bytes"
	"html/template"
	"strings"
	"unicode/utf8"
)

// context is where in the output a string stands.
type context struct {
	probe string // what escaping makes of contextProbe there
	// takes reports whether a string needs no more there than text does.
	takes func(string) bool
}

var (
	asMarkup  = &context{" /<", func(string) bool { return true }}
	asText    = &context{" /&lt;", func(string) bool { return true }}
	asAddress = &context{"%20/%3c", isPlainAddress}
	asURLPart = &context{"%20%2f%3c", inURLPart.hasAll}
	contexts  = []*context{asMarkup, asText, asAddress, asURLPart}
)

func isPlainAddress(s string) bool {
	if strings.HasPrefix(s, "https://") || strings.HasPrefix(s, "http://") {
		return inWebAddress.hasAll(s)
	}
	return inAddress.hasAll(s)
}

// byteSet is a set of bytes that is quick to test.
type byteSet [256]bool

func setOf(members string) *byteSet {
	var set byteSet
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

const unreserved = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~"

var (
	inURLPart    = setOf(unreserved)
	inAddress    = setOf(unreserved + "/#@?=&+")
	inWebAddress = setOf(unreserved + "/#@?=&+:")
)

func (set *byteSet) hasAll(s string) bool {
	for i := range len(s) {
		if !set[s[i]] {
			return false
		}
	}
	return true
}

// entities has what html/template writes for each byte that it escapes in text.
var entities = func() (table [256]string) {
	text := template.Must(template.New("").Parse("{{.}}"))
	for c := range rune(utf8.RuneSelf) {
		var out strings.Builder
		if err := text.Execute(&out, string(c)); err != nil {
			panic(err) // a fixed template that only prints a string
		}
		if out.String() != string(c) {
			table[c] = out.String()
		}
	}
	return table
}()

func writeText(out *bytes.Buffer, text string) {
	done := 0
	for i := range len(text) {
		if entity := entities[text[i]]; entity != "" {
			out.WriteString(text[done:i])
			out.WriteString(entity)
			done = i + 1
		}
	}
	out.WriteString(text[done:])
}
