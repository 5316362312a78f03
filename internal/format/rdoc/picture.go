package rdoc

import (
	"cmp"
	"regexp"
	"strings"

	"changesite/internal/format/translate"
	"changesite/internal/text/picture"
)

var (
	// "rdoc-image:path:alt", where the path may be a web address.
	namedImage  = regexp.MustCompile(`^rdoc-image:((?:https?://)?[^\s:{}\[\]]*[\w/=])(?::([^\s{}\[\]]+))?`)
	linkedImage = regexp.MustCompile(`^\{(?:rdoc-image:((?:https?://)?[^\s:{}]+)(?::([^{}]+))?|` +
		`<img src="([^"]+)"(?: alt="([^"]*)")? */?>)\}\[(?:link:)?([^\s\[\]]+)\]`)
	localImage = regexp.MustCompile(`^link:([^\s\[\]]*\w)`)
)

// image reads the ways in which RDoc shows a picture. It does so for any bare address of one.
func image(s *translate.Scanner) (markdown string, length int) {
	switch rest := s.Rest(); {
	case strings.HasPrefix(rest, "rdoc-image:"):
		if parts := s.Match(namedImage); parts != nil {
			return translate.Picture{Address: parts[1], Alt: parts[2]}.Markdown(), len(parts[0])
		}
	case rest[0] == '{':
		if parts := s.Match(linkedImage); parts != nil {
			p := translate.Picture{Address: cmp.Or(parts[1], parts[3]), Alt: parts[2] + parts[4], Link: parts[5]}
			return p.Markdown(), len(parts[0])
		}
	case strings.HasPrefix(rest, "link:"):
		if parts := s.Match(localImage); parts != nil && picture.HasName(parts[1]) {
			return translate.Picture{Address: parts[1]}.Markdown(), len(parts[0])
		}
	default:
		if address := s.Address(); picture.HasName(address) && !picture.IsVideo(address) {
			return translate.Picture{Address: address}.Markdown(), len(address)
		}
	}
	return "", 0
}
