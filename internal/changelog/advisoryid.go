package changelog

import (
	"iter"
	"regexp"
	"strings"

	"changesite/internal/collect"
)

var advisoryID = regexp.MustCompile(`^(?i)(?:CVE-\d{4}-\d{4,9}|GHSA(?:-[0-9a-z]{4}){3})\b`)

// AdvisoryIDs yields the offset of each CVE or GHSA in text, with the id in its usual case.
func AdvisoryIDs(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for dash := 0; ; dash++ {
			next := strings.IndexByte(text[dash:], '-')
			if next < 0 {
				return
			}
			dash += next
			if start, id := idAround(text, dash); id != "" && !yield(start, id) {
				return
			}
		}
	}
}

// idAround returns the id whose first dash is at an offset, or "".
func idAround(text string, dash int) (start int, id string) {
	for _, prefix := range [...]string{"CVE", "GHSA"} {
		start = dash - len(prefix)
		if start < 0 || !strings.EqualFold(text[start:dash], prefix) || start > 0 && isWordByte(text[start-1]) {
			continue
		}
		if found := advisoryID.FindString(text[start:]); found != "" {
			return start, prefix + strings.ToLower(found[len(prefix):])
		}
	}
	return 0, ""
}

func isWordByte(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' }

// FindCVEs returns the CVE ids in text, in upper case, once each.
func FindCVEs(text string) []string {
	var ids []string
	for _, id := range AdvisoryIDs(text) {
		if IsCVE(id) {
			ids = append(ids, id)
		}
	}
	return collect.Distinct(ids)
}
