package parser

import (
	"regexp"
	"strings"

	"changesite/internal/changelog/version"
)

var stageRemark = regexp.MustCompile(`(?i)^[-–—:,(\[ ]*(alpha|beta|rc|pre|preview)[ .-]?(\d{0,3})(?:[)\]]|$| *[;(]| -)`)

// versionsOf returns the version of each heading. "2.0.0 (rc1)" is 2.0.0-rc1 if another heading has
// 2.0.0 too. Otherwise the word may only tell how mature the release is.
func versionsOf(headings []candidate) []version.Version {
	count := map[string]int{}
	for _, h := range headings {
		count[h.Name+" "+h.Version.Key()]++
	}
	versions := make([]version.Version, len(headings))
	for i, h := range headings {
		if versions[i] = h.Version; count[h.Name+" "+h.Version.Key()] < 2 || h.DateOnly || h.Version.IsPrerelease() {
			continue
		}
		if parts := stageRemark.FindStringSubmatch(h.Remark); parts != nil {
			if staged, ok := version.Parse(h.Version.String() + "-" + strings.ToLower(parts[1]) + parts[2]); ok {
				versions[i] = staged
			}
		}
	}
	version.Settle(versions)
	return versions
}
