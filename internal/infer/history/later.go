package history

import (
	"math/big"

	"changesite/internal/changelog"
)

// InEveryLaterSeries returns, by a release's Index, whether there are later series that
// are out, and each contains the release. It is false where that rests on a guess.
func (h History) InEveryLaterSeries() []bool {
	in := make([]bool, len(h.releases))
	var common big.Int          // what the later series all contain
	var next *changelog.Release // where the nearest of them starts
	for _, series := range bySeries(h.releases) {
		for _, release := range series {
			if common.Bit(h.bit(release)) == 1 {
				why, _ := h.guessAbout(release, next)
				in[release.Index] = why == ""
			}
		}
		start := firstFinal(series)
		if start == nil || !start.IsPublished() {
			start = newestPublished(series)
		}
		switch {
		case start == nil:
			continue
		case next == nil:
			common.Set(&h.contents[start.Index])
		default:
			common.And(&common, &h.contents[start.Index])
		}
		next = start
	}
	return in
}

func newestPublished(series []*changelog.Release) *changelog.Release {
	for _, release := range series {
		if release.IsPublished() {
			return release
		}
	}
	return nil
}
