package linkcheck

import (
	"cmp"
	"regexp"
	"strings"
)

var (
	rstLiteral = regexp.MustCompile("``.+?``")
	// The address of `text <address>`_, of a target, of an image, or one that stands bare.
	rstAddress = regexp.MustCompile("<([^\\s<>]+)>`_" +
		`|^\s*(?:\.\. _[^:]+:|\.\. (?:\|[^|]+\| )?(?:image|figure)::|:target:|__)\s+(\S+)\s*$` +
		"|(https?://[^\\s<>\"'`|]*[^\\s<>\"'`|.,;:!?)*\\]])")
	rstCodeDirective = regexp.MustCompile(`^\.\. (code|code-block|sourcecode|doctest|math)::`)
	// rstMarkup is what starts with two dots and is no comment.
	rstMarkup = regexp.MustCompile(`^\.\. ([_\[|]|[\w:+.-]+::)`)
)

// rstLinks returns the links of a reStructuredText document, outside code and comments.
func rstLinks(document string) []link {
	var links []link
	skipBeyond := -1 // while it is not negative, lines with more indent than this are code or a comment
	for i, line := range strings.Split(document, "\n") {
		text := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		if text == "" || skipBeyond >= 0 && indent > skipBeyond {
			continue
		}
		skipBeyond = -1
		isExplicit := text == ".." || strings.HasPrefix(text, ".. ")
		if rstCodeDirective.MatchString(text) || isExplicit && !rstMarkup.MatchString(text) {
			skipBeyond = indent
			continue
		}
		if !isExplicit && strings.HasSuffix(text, "::") {
			skipBeyond = len(line) - len(strings.TrimLeft(line, " \t-*+")) // past a bullet
		}
		for _, match := range rstAddress.FindAllStringSubmatch(rstLiteral.ReplaceAllString(line, " "), -1) {
			links = append(links, link{url: cmp.Or(match[1], match[2], match[3]), line: i + 1})
		}
	}
	return links
}
