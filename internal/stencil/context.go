package stencil

import (
	"bytes"
	"html/template"
	"strings"

	"changesite/internal/byteset"
)

// context is where in the output a string stands.
type context struct {
	probe string // what escaping makes of contextProbe there
	// write reports false if the string needs more escaping there than text does.
	write func(*bytes.Buffer, string) bool
}

var (
	asMarkup  = &context{" /<", writeMarkup}
	asText    = &context{" /&lt;", writeText}
	asAddress = &context{"%20/%3c", writeAddress}
	asURLPart = &context{"%20%2f%3c", func(out *bytes.Buffer, s string) bool { return inURLPart.HasAll(s) && writeMarkup(out, s) }}
	contexts  = []*context{asMarkup, asText, asAddress, asURLPart}
)

func writeMarkup(out *bytes.Buffer, markup string) bool {
	out.WriteString(markup)
	return true
}

func writeText(out *bytes.Buffer, text string) bool {
	for {
		n := inText.Span(text)
		if out.WriteString(text[:n]); n == len(text) {
			return true
		}
		out.WriteString(entities[text[n]])
		text = text[n+1:]
	}
}

func writeAddress(out *bytes.Buffer, address string) bool {
	switch {
	case inPath.HasAll(address):
		return writeMarkup(out, address)
	case strings.HasPrefix(address, "https://"), strings.HasPrefix(address, "http://"):
		return inWebAddress.HasAll(address) && writeText(out, address)
	}
	return inAddress.HasAll(address) && writeText(out, address)
}

const unreserved = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~"

var (
	inURLPart        = byteset.Of(unreserved)
	inPath           = byteset.Of(unreserved + "/#")
	inAddress        = byteset.Of(unreserved + "/#@?=&+")
	inWebAddress     = byteset.Of(unreserved + "/#@?=&+:")
	inText, entities = askTextEscaping()
)

// askTextEscaping returns the bytes that html/template leaves alone in text, and
// what it writes for each of the others.
func askTextEscaping() (kept *byteset.Set, written *[256]string) {
	kept, written = new(byteset.Set), new([256]string)
	text := template.Must(template.New("").Parse("{{.}}"))
	for c := range rune(len(kept)) {
		var out strings.Builder
		if err := text.Execute(&out, string(c)); err != nil {
			panic(err) // the template only prints a string
		}
		kept[c], written[c] = out.String() == string(c), out.String()
	}
	return kept, written
}
