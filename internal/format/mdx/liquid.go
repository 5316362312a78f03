package mdx

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/format/translate"
)

var (
	liquidCode  = regexp.MustCompile(`(?s)^(?:\{\{.*?\}\}|\{%.*?%\})`)
	siteSetting = regexp.MustCompile(`\{\{-?\s*site\.(\w+)\s*-?\}\}`)
)

// runsLiquid reports whether double braces are code here: in a post of Jekyll, outside its "raw" tags.
func (s *sentence) runsLiquid() bool {
	isRaw := len(s.ends["{raw"]) > 0 || slices.ContainsFunc(s.open, func(c *container) bool { return c.name == "{raw" })
	return !isRaw && strings.Contains("/"+s.Doc.TreePath, "/_posts/")
}

// withSettings fills in the values that a text takes from Jekyll's config. The site's own address becomes its root.
func (s *Site) withSettings(text string) string {
	if !strings.Contains(text, "site.") {
		return text
	}
	return siteSetting.ReplaceAllStringFunc(text, func(written string) string {
		key := siteSetting.FindStringSubmatch(written)[1]
		if key == "url" || key == "baseurl" {
			return ""
		}
		if value := s.settings().Text(key); value != "" {
			return value
		}
		return written
	})
}

func (s *Site) readSettings() FrontMatter {
	for _, above := range s.folders {
		if text, ok := translate.Peek(s.tree, path.Join(above, "_config.yml")); ok {
			values, _ := ReadYAML([]byte(text)) // without them, a setting is left out
			return FrontMatter{Values: values}
		}
	}
	return FrontMatter{}
}
