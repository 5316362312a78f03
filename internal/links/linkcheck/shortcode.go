package linkcheck

import (
	"regexp"
	"strings"
)

var (
	// Hugo's {{< >}} and {{% %}}, and the {% %} of Jekyll and others. {{</* */>}} is only shown.
	shortcode = regexp.MustCompile(`(?s)\{\{[<%]\s*\w.*?[>%]\}\}|\{%-?\s*\w.*?%\}`)
	// An href, or any other argument that is a whole web address.
	shortcodeAddress = regexp.MustCompile("\\bhref\\s*=\\s*[\"'`]?([^\\s\"'`>]+)|[\"'`](https?://[^\\s\"'`]+)[\"'`]")
)

// shortcodeLinks returns the links that a site generator will make of a document's shortcodes.
func shortcodeLinks(document string) []link {
	var links []link
	line, counted := 1, 0
	for _, span := range shortcode.FindAllStringIndex(document, -1) {
		code := document[span[0]:span[1]]
		for _, match := range shortcodeAddress.FindAllStringSubmatchIndex(code, -1) {
			start, end := max(match[2], match[4]), max(match[3], match[5])
			line, counted = line+strings.Count(document[counted:span[0]+start], "\n"), span[0]+start
			links = append(links, link{url: code[start:end], line: line})
		}
	}
	return links
}
