package browser

import (
	"slices"

	"changesite/internal/upgrade"
)

type (
	// support is the part of the index that a product with support dates has.
	support struct {
		Cycles []supportCycle `json:"cycles"`
		// Runs has pairs of a release's Index and two places in Cycles, which hold from there to the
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
	for _, s := range p.Support {
		data.Cycles = append(data.Cycles, supportCycle{Series: s.Label(), Day: s.Day(), Ended: s.Ended, Source: s.Origin.URL})
	}
	for _, r := range p.Releases {
		better := adviser.BetterThan(r).First // the zero version is in no series
		places := [2]int{slices.Index(p.Support, p.SupportOf(r.Version)), slices.Index(p.Support, p.SupportOf(better))}
		if r.Index == 0 || data.Runs[len(data.Runs)-1][1] != places {
			data.Runs = append(data.Runs, [2]any{r.Index, places})
		}
	}
	return data
}
