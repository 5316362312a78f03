package credit

import (
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/collect"
)

var sigSeparators = strings.NewReplacer(" and ", ",", " SIG ", ",")

// CutSIGTag returns text without the "[SIG A, B and C]", "Courtesy of SIG A"
// or "sig-a" that it ends with.
func CutSIGTag(text string) (rest string, sigs []string) {
	var tag, closer string
	if strings.HasSuffix(text, "])") {
		closer = ")" // the tag is inside the credit
	}
	if body, ok := strings.CutSuffix(text, "]"+closer); ok {
		start := strings.LastIndexByte(body, '[')
		rest, tag = strings.TrimSuffix(body[:max(start, 0)], `\`), strings.TrimSuffix(body[start+1:], `\`)
	} else if start := strings.LastIndexByte(text, ')'); start >= 0 && strings.HasPrefix(text[start:], ") ") {
		rest, tag = text[:start+1], strings.TrimPrefix(text[start+2:], "Courtesy of ")
		if tag == text[start+2:] && strings.Contains(strings.ReplaceAll(tag, ", ", ","), " ") {
			return text, nil // a sentence that starts with "SIG"
		}
	}
	if _, ok := changelog.CutSIGPrefix(tag); !ok {
		return text, nil
	}
	for name := range strings.SplitSeq(sigSeparators.Replace(strings.TrimSuffix(tag, ".")), ",") {
		name, _ = changelog.CutSIGPrefix(strings.TrimSpace(name))
		if last := len(sigs) - 1; last >= 0 && strings.HasPrefix(name, sigs[last]+" ") && strings.Contains(tag, sigs[last]+" SIG ") {
			sigs = sigs[:last] // a false start: "SIG API SIG API Machinery"
		}
		if name != "" {
			sigs = collect.AppendNew(sigs, name)
		}
	}
	return strings.TrimRight(rest, " ,") + closer, sigs
}
