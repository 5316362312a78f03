package upgrade

import (
	"strings"

	"changesite/internal/text/english"
	"changesite/internal/upgrade/scan"
)

// splitByKind confines a field such as spec.size to the kind of object that its note opens with, as many kinds have
// a field of that name. The note may open with something else, so a match in other files stays possible.
func (c *Check) splitByKind() []*Check {
	e := c.Event
	if c.Weights == nil || c.Stem != "" || !strings.HasPrefix(e.Name, "spec.") && !strings.HasPrefix(e.Name, "status.") {
		return []*Check{c}
	}
	_, rest, _ := strings.Cut(contextOf(e), "`")
	kind, _, _ := strings.Cut(rest, "`")
	if len(scan.Parts(kind)) != 1 || kind[0] < 'A' || kind[0] > 'Z' {
		return []*Check{c}
	}
	elsewhere := *c
	c.Stem, elsewhere.Weights = english.NameStem(kind), c.Weights.atMost(Possible)
	return []*Check{c, &elsewhere}
}
