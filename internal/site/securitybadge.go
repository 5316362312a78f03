package site

import (
	"image/color"
	"strconv"

	"changesite/internal/export"
	"changesite/internal/links/linked"
)

// securityBadge counts the known security issues of the latest release. It is grey for none, since that is no all-clear.
func (p *product) securityBadge() linked.File {
	badge := export.Badge{Label: "advisories", Value: "no release", Colour: color.RGBA{R: 0x5b, G: 0x5e, B: 0x6e}}
	if release := newestOut(p.Releases); release != nil {
		badge.Value = "none known in " + release.Version.String()
		if n := len(p.adviceOn(release).Open()); n > 0 {
			badge.Value, badge.Colour = strconv.Itoa(n)+" in "+release.Version.String(), color.RGBA{R: 0xb3, G: 0x22, B: 0x1a}
		}
	}
	return linked.Bytes(p.URLs.SecurityBadge(), badge.SVG())
}
