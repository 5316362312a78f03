package upgrade

import (
	"slices"

	"changesite/internal/upgrade/scan"
)

// match says whether a use of one of the check's keys is of its term. assets/js/audit/findings.js does the same.
func (c *Check) match(use *scan.Use) Match {
	switch {
	case use.Form >= scan.Named && use.Form != scan.Defined:
		return c.matchInCode(use)
	case c.Stem != "" && !use.IsWithin(c.Stem), slices.ContainsFunc(c.Except, use.IsWithin), c.Kindless && use.HasKind:
		return NoMatch
	case c.Weights != nil && c.NewHome != "" && use.IsWithin(c.NewHome):
		return min(Possible, c.Weights[use.Form][use.Origin][Untied])
	case c.Weights != nil:
		return c.Weights[use.Form][use.Origin][Untied]
	case use.Form == scan.Defined: // a metric is no function
		return NoMatch
	case use.InDoubt:
		return Possible
	case use.Program == scan.Foreign:
		return c.InForeign
	case use.Program == "":
		return c.InUnknown
	case c.Programs == nil || slices.Contains(c.Programs, use.Program):
		return Sure
	}
	return c.InOther
}

func (c *Check) matchInCode(use *scan.Use) Match {
	tie := Untied
	switch {
	case c.Package != "" && !use.MayBeIn(c.Package), slices.ContainsFunc(c.Spared, use.BelongsTo):
		return NoMatch
	case slices.ContainsFunc(c.Owners, use.BelongsTo):
		tie = Belongs
	case slices.ContainsFunc(c.Owners, use.IsWithin):
		tie = InFile
	}
	return c.Weights[use.Form][use.Origin][tie]
}
