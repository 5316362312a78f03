package export

import (
	"strings"
	"time"

	"changesite/internal/catalog"
	"changesite/internal/changelog/version"
	"changesite/internal/export/wording"
	"changesite/internal/upgrade"
)

// This file reads the clock, so only the commands' reports may use it, and none of a site's files.

type supportJSON struct {
	Series string  `json:"series"`
	Until  *string `json:"until"`
	Ended  bool    `json:"ended"`
	Source string  `json:"source,omitempty"`
}

// supportsJSON has the support of a report's target, of where the upgrade starts, and of the advised upgrade.
type supportsJSON struct {
	Support *supportJSON `json:"support"`
	From    *supportJSON `json:"from_support,omitempty"`
	Advised *supportJSON `json:"advised_support,omitempty"`
}

func supportJSONOf(c *catalog.Catalog, v version.Version) *supportJSON {
	s := c.SupportOf(v)
	if s == nil {
		return nil
	}
	out := &supportJSON{Series: s.Name, Ended: s.HasEnded(time.Now()), Source: s.Origin.URL}
	if day := s.Day(); day != "" {
		out.Until = &day
	}
	return out
}

func (a Audit) supportsJSON() supportsJSON {
	c := a.Product.Catalog
	out := supportsJSON{Support: supportJSONOf(c, a.Target.Version)}
	if a.To != nil {
		out.From = supportJSONOf(c, a.From.Version)
	}
	if advised := a.First(); advised != nil {
		out.Advised = supportJSONOf(c, advised.Version)
	}
	return out
}

func (d Diff) supportsJSON() supportsJSON {
	return supportsJSON{Support: supportJSONOf(d.Product.Catalog, d.To.Version), From: supportJSONOf(d.Product.Catalog, d.From.Version)}
}

func (a Audit) writeSupport(b *strings.Builder) {
	var advised []version.Version
	for _, target := range a.Named() {
		advised = append(advised, target.Version)
	}
	writeSupport(b, a.Product.Catalog, a.From.Version, a.Target.Version, advised...)
}

func (d Diff) writeSupport(b *strings.Builder) {
	if c := d.Product.Catalog; len(c.Support) > 0 {
		better := upgrade.NewAdviser(c).BetterThan(d.To.Release).First // the zero version is in no series
		writeSupport(b, c, d.From.Version, d.To.Version, better)
	}
}

// writeSupport writes a line for each series of an upgrade, and of those advised after it.
// assets/js/compare/support.js does the same.
func writeSupport(b *strings.Builder, c *catalog.Catalog, from, to version.Version, advised ...version.Version) {
	if len(c.Support) == 0 {
		return
	}
	b.WriteString("\n")
	told := map[*catalog.Support]bool{nil: true}
	allEnded := true
	for i, v := range append([]version.Version{from, to}, advised...) {
		s := c.SupportOf(v)
		if !told[s] {
			told[s] = true
			b.WriteString(supportMarkdown(s) + "\n")
		}
		allEnded = allEnded && (i == 0 || s == nil || s.HasEnded(time.Now()))
	}
	if c.SupportOf(to) == nil {
		b.WriteString(wording.SupportUnstated.Markdown(wording.With{"release": to}) + "\n")
	} else if allEnded {
		b.WriteString(wording.SupportNext.Markdown(nil) + "\n")
	}
}

func supportMarkdown(s *catalog.Support) string {
	phrase := wording.SupportEnds
	switch {
	case s.Ended:
		phrase = wording.SupportOver
	case s.Until.IsZero():
		phrase = wording.SupportOpen
	case s.HasEnded(time.Now()):
		phrase = wording.SupportEnded
	}
	sentence := phrase.Markdown(wording.With{"series": s.Label(), "day": s.Day()})
	if s.Origin.URL == "" {
		return sentence
	}
	return sentence + " ([source](<" + s.Origin.URL + ">))"
}
