package upgrade

import (
	"slices"

	"changesite/internal/infer/advisory"
)

// Named returns every upgrade that the advice names, starting with [Advice.First].
func (a Advice) Named() []*advisory.Target {
	return slices.DeleteFunc([]*advisory.Target{a.Recommended, a.Best, a.Beyond, a.Fewest}, func(t *advisory.Target) bool { return t == nil })
}
