package browser

import (
	"slices"

	"changesite/internal/changelog/version"
	"changesite/internal/infer/advisory"
	"changesite/internal/upgrade"
)

type (
	// support is the part of the index that a product with support dates has.
	support struct {
		Cycles []supportCycle `json:"cycles"`
		// Runs has pairs of a start, as in runsOf, and two places in Cycles, which hold from there to the
		// next pair: the release's own, and that of the better target. -1 stands for none.
		Runs [][2]any `json:"runs"`
	}
	supportCycle struct {
		Series string `json:"series"`
		Day    string `json:"day"`
		Ended  bool   `json:"ended,omitempty"`
		Source string `json:"source,omitempty"`
	}
)

func (p comparison) support(adviser *upgrade.Adviser) *support {
	if len(p.Support) == 0 {
		return nil
	}
	data := &support{}
	var cycles []version.Version
	for _, s := range p.Support {
		cycles = append(cycles, s.Cycle)
		data.Cycles = append(data.Cycles, supportCycle{Series: s.Label(), Day: s.Day(), Ended: s.Ended, Source: s.Origin.URL})
	}
	data.Runs = runsOf(p, p.earlier(cycles), func(at advisory.Target) [2]int {
		var better version.Version // the zero version is in no series
		if at.Release != nil {
			better = adviser.BetterThan(at.Release).First
		}
		return [2]int{slices.Index(p.Support, p.SupportOf(at.Version)), slices.Index(p.Support, p.SupportOf(better))}
	})
	return data
}
