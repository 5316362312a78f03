package dedupe

import "slices"

// boilerplateUses is how often a text must stand on one branch to be boilerplate.
const boilerplateUses = 3

// dropBoilerplate takes from each strand the wordings that must match nothing.
// Uses further apart than reach PRs could not be confused, and do not count.
func dropBoilerplate(all []*strand, reach int) {
	type use struct {
		text   *wording
		branch string
	}
	type occasion struct {
		use
		release string
	}
	uses, seen := make(map[use][]int, len(all)), map[occasion]bool{}
	boilerplate := map[*wording]bool{}
	for _, s := range all {
		o := occasion{}
		if s.trunk == nil {
			o.branch = s.notes[0].Release.Version.Series()
		}
		if s.pr == 0 { // pre-releases repeat such a note, which counts once
			o.release = s.notes[0].Release.Version.Base()
		}
		for _, o.text = range s.wordings {
			if s.pr != 0 || !seen[o] {
				uses[o.use] = append(uses[o.use], s.near)
			}
			if s.pr == 0 {
				seen[o] = true
			}
			at := uses[o.use]
			if n := len(at); n >= boilerplateUses && at[n-1]-at[n-boilerplateUses] <= reach || o.text.isPlaceholder() {
				boilerplate[o.text] = true
			}
		}
	}
	for _, s := range all {
		s.wordings = slices.DeleteFunc(s.wordings, func(w *wording) bool { return boilerplate[w] })
	}
}
