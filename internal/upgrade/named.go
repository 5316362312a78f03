package upgrade

import (
	"slices"

	"changesite/internal/infer/advisory"
)

// Named returns every upgrade that the advice names, starting with [Advice.First].
func (a Advice) Named() []*advisory.Target {
	all := []*advisory.Target{a.Recommended, a.Best, a.Beyond, a.Fewest}
	return slices.DeleteFunc(all, func(t *advisory.Target) bool { return t == nil })
}
