package linkcheck

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// link is an address as a document gives it.
type link struct {
	url  string
	line int
}

// page is the parts of an HTML file that links depend on.
type page struct {
	links    []link
	anchors  []string
	redirect string // of a meta refresh
}

var refreshContent = regexp.MustCompile(`(?i)^\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)`)

func scanHTML(text string) page {
	var p page
	tokens := html.NewTokenizer(strings.NewReader(text))
	for line := 1; tokens.Next() != html.ErrorToken; {
		raw := bytes.Clone(tokens.Raw()) // Token overwrites it
		if token := tokens.Token(); token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken {
			p.addTag(token, raw, line)
		}
		line += countLines(raw)
	}
	return p
}

func (p *page) addTag(tag html.Token, raw []byte, line int) {
	var refresh bool
	var content string
	for _, attribute := range tag.Attr {
		switch key := attribute.Key; {
		case key == "href" && tag.Data != "base", key == "src":
			before := raw[:max(0, bytes.Index(raw, []byte(key+"=")))]
			p.links = append(p.links, link{url: strings.TrimSpace(attribute.Val), line: line + countLines(before)})
		case key == "id", key == "name" && tag.Data == "a":
			p.anchors = append(p.anchors, attribute.Val)
		case key == "http-equiv":
			refresh = strings.EqualFold(attribute.Val, "refresh")
		case key == "content":
			content = attribute.Val
		}
	}
	if match := refreshContent.FindStringSubmatch(content); refresh && match != nil {
		p.redirect = strings.TrimSpace(match[1])
	}
}

func countLines(text []byte) int { return bytes.Count(text, []byte("\n")) }
