package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/charmap"
)

// No script runs in an <img>. But an SVG can also be opened by its own address,
// and is then a document with all the rights of the site.

// ErrScript is the error for an SVG that could run a script.
var ErrScript = errors.New("it is an SVG that could run a script")

// activeElements run a script, load a document or lead elsewhere. Diagram tools put
// HTML into an SVG for their labels, so those of HTML count too.
var activeElements = []string{"script", "handler", "iframe", "frame", "object", "embed", "meta", "base", "form"}

// readSVG returns the size of an SVG that is safe to publish.
func readSVG(data []byte) (Size, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Entity, decoder.CharsetReader = map[string]string{}, asASCII
	var root *xml.StartElement
	for {
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && root != nil && root.Name.Local == "svg":
			return sizeOf(root), nil
		case errors.Is(err, io.EOF):
			return Size{}, errNoPicture
		case err != nil:
			return Size{}, fmt.Errorf("%w (%w)", errNoPicture, err)
		}
		if element, ok := token.(xml.StartElement); ok && root == nil {
			root = &element
		}
		if found := activePart(token, decoder.Entity); found != "" {
			return Size{}, fmt.Errorf("%w, as it has %s", ErrScript, found)
		}
	}
}

// asASCII reads the encodings in which markup has the same bytes as in UTF-8. Others could hide it.
func asASCII(encoding string, input io.Reader) (io.Reader, error) {
	if !slices.Contains([]string{"us-ascii", "iso-8859-1", "windows-1252"}, strings.ToLower(encoding)) {
		return nil, errors.New("it is not UTF-8")
	}
	return charmap.Windows1252.NewDecoder().Reader(input), nil
}

// activePart names what could run a script in a token, or returns "". It adds the entities that the token declares.
func activePart(token xml.Token, entities map[string]string) string {
	switch t := token.(type) {
	case xml.ProcInst:
		if t.Target == "xml-stylesheet" {
			return "<?xml-stylesheet?>" // XSLT can write any element
		}
	case xml.Directive:
		if !declareEntities(string(t), entities) {
			return "markup in its DOCTYPE"
		}
	case xml.StartElement:
		if slices.Contains(activeElements, strings.ToLower(t.Name.Local)) {
			return "<" + t.Name.Local + ">"
		}
		if i := slices.IndexFunc(t.Attr, isActiveAttribute); i >= 0 {
			return "the attribute " + t.Attr[i].Name.Local
		}
	}
	return ""
}

var plainEntity = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<!ENTITY\s+(\w+)\s+"([\w:/.#;, -]{0,200})"\s*>`) })

// declareEntities takes the short, plain entities that drawing programs declare, and
// reports whether the DOCTYPE has nothing else. Other declarations can add elements and attributes.
func declareEntities(doctype string, entities map[string]string) bool {
	for _, parts := range plainEntity().FindAllStringSubmatch(doctype, -1) {
		if _, repeated := entities[parts[1]]; repeated {
			return false
		}
		entities[parts[1]] = parts[2]
	}
	return !strings.Contains(plainEntity().ReplaceAllString(doctype, ""), "<")
}

func isActiveAttribute(a xml.Attr) bool {
	name := strings.ToLower(a.Name.Local)
	// A browser skips spaces and controls in an address, and an animation can set a link to any of its values.
	value := strings.ToLower(strings.Join(strings.FieldsFunc(a.Value, func(r rune) bool { return r <= ' ' }), ""))
	return strings.HasPrefix(name, "on") || name == "attributename" && strings.HasPrefix(value, "on") ||
		strings.HasPrefix(value, "javascript:") || strings.Contains(value, ";javascript:")
}

// sizeOf takes a side that the root does not give from its view box.
func sizeOf(root *xml.StartElement) Size {
	values := map[string]string{}
	for _, a := range root.Attr {
		values[a.Name.Local] = a.Value
	}
	var box Size
	if numbers := strings.Fields(strings.ReplaceAll(values["viewBox"], ",", " ")); len(numbers) == 4 {
		box = Size{Pixels(numbers[2], 0), Pixels(numbers[3], 0)}
	}
	return box.ScaledTo(Size{Pixels(values["width"], 0), Pixels(values["height"], 0)})
}

// ScaledTo returns the wanted size, with a side that it lacks in the proportions of s.
func (s Size) ScaledTo(wanted Size) Size {
	switch {
	case !s.IsKnown() || wanted.IsKnown():
		return wanted
	case wanted.Width > 0:
		return Size{wanted.Width, max(1, (wanted.Width*s.Height+s.Width/2)/s.Width)}
	case wanted.Height > 0:
		return Size{max(1, (wanted.Height*s.Width+s.Height/2)/s.Height), wanted.Height}
	}
	return s
}
