package effect

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// offers gives the latest deprecations and removals the replacement that a sentence offers.
func (r *reader) offers(c clause) {
	if r.offerFrom == len(r.found) {
		return
	}
	saysInstead := slices.ContainsFunc(c, func(t token) bool { return t.is(instead) })
	for i := 0; i < len(c) && r.offerFrom < len(r.found); i++ {
		if !c.isOffer(i, saysInstead) {
			continue
		}
		s := c.subject(c.offeredAt(i))
		offered := s.resolve()
		if r.found[r.offerFrom].Type == changelog.API && c.at(i+1).is(apiVersion) {
			r.offerVersion(c[i+1].text)
			return
		}
		if len(offered) > 0 {
			r.replace(offered, saysInstead || c[i].is(offering))
		}
		// An offer that cannot be read is still the offer, and a later name is none.
		if len(offered) > 0 || c[i].is(offering) && slices.ContainsFunc(c[s.start:s.end], func(t token) bool { return t.code }) {
			r.offerFrom = len(r.found)
		}
		i = max(i, s.end-1)
	}
}

// isOffer is true of "use" and "should use", but not of "do not use", "is using" or "when using".
func (c clause) isOffer(i int, saysInstead bool) bool {
	switch before := c.at(i - 1); {
	case c[i].says("using", "via"):
		return !before.is(doubt|noLonger|auxiliary|condition) && (saysInstead || !before.is(participle|named|noun))
	case c[i].is(using):
		return !before.is(doubt|noLonger|auxiliary) || before.says("can", "should", "must")
	}
	return c[i].is(offering) || c[i].says("migrate") && c.at(c.offeredAt(i)-1).says("to")
}

// offeredAt returns where the object of the offer at i starts: "switch to using x", "migrate your files to x".
func (c clause) offeredAt(i int) int {
	if end := c.subject(i + 1).end; c[i].says("migrate") && c.at(end).says("to") {
		return end + 1
	}
	return c.skip(i+1, instead|using)
}

// offerVersion gives each API that still awaits a replacement another version of its own group.
func (r *reader) offerVersion(version string) {
	for ; r.offerFrom < len(r.found); r.offerFrom++ {
		if f := &r.found[r.offerFrom]; f.Type == changelog.API && f.Action.Retires() {
			group, _, _ := strings.Cut(f.Name, "/")
			f.Replacement = cmp.Or(f.Replacement, group+"/"+version)
		}
	}
}

// replace pairs the effects that await a replacement with what is offered.
// Unless the offer is sure, their types must agree.
func (r *reader) replace(offered []found, sure bool) {
	open := r.found[r.offerFrom:]
	places := map[string]int{}
	for _, f := range open {
		if _, seen := places[f.Name]; !seen && f.Action.Retires() {
			places[f.Name] = len(places)
		}
	}
	for i := range open {
		if f := &open[i]; f.Action.Retires() && f.Replacement == "" && (sure || f.Type == offered[0].Type) {
			if name := replacementFor(f.Name, places[f.Name], len(places), offered); name != f.Name {
				f.Replacement = name
			}
		}
	}
}
