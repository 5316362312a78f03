package effect

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

// recordUnnamed keeps what a clause may say of a term that it does not spell as one. That counts only if another note has the term.
func (r *reader) recordUnnamed(c clause, s *subject, p *predicate) {
	switch {
	case p.isInDoubt() || s.isQualified || s.start >= s.end || s.end > len(c):
	case slices.Contains([]changelog.Action{changelog.Alpha, changelog.Beta, changelog.Stable}, p.action):
		r.recordGateInWords(c[s.start:s.end], s, p)
	case p.action == changelog.Removed && !p.is(everyday), p.action == changelog.Deprecated:
		r.recordBareVersion(c[s.start:s.end], s, p)
		r.recordPlainName(c[s.start:s.end], p)
	}
}

func (r *reader) recordGuess(name string, typ changelog.TermType, p *predicate) *found {
	f := found{weak: true, spelled: true, when: p.when, past: p.isHistory()}
	f.Name, f.Type = name, typ
	f.Action, f.Undoes, f.Sentence = p.action, p.is(undoing), excerpt(r.text, 0)
	f.Announced = p.action.Retires() && r.isForecast(p, name)
	r.found = append(r.found, f)
	return &r.found[len(r.found)-1]
}

// recordGateInWords reads "Fast Start is now beta", for the gate FastStart.
func (r *reader) recordGateInWords(phrase clause, s *subject, p *predicate) {
	var words []string
	for _, t := range phrase {
		if !t.is(article|stage) && t.typ != changelog.Gate {
			words = append(words, strings.Fields(strings.ReplaceAll(t.text, "-", ""))...)
		}
	}
	for s.unknown > 0 && len(words) > 1 {
		r.recordGuess(strings.Join(words, ""), changelog.Name, p)
		// The gate's name may leave out whose it is: "Agent Fast Start".
		if e := r.find(words[0]); e == nil || e.role&program == 0 {
			break
		}
		words = words[1:]
	}
}

// recordBareVersion reads "tidectl: removed the v1beta2 API", for the API tidectl.example/v1beta2.
func (r *reader) recordBareVersion(phrase clause, s *subject, p *predicate) {
	owner := r.program
	if len(s.programs) == 1 {
		owner = s.programs[0].program
	}
	i := slices.IndexFunc(phrase, func(t token) bool { return t.is(apiVersion) })
	isAPI := phrase.at(i+1).says("api", "config", "configuration") || s.noun.role != 0 && i == len(phrase)-1
	if i >= 0 && owner != "" && s.unknown == 1 && isAPI {
		r.recordGuess(shortAPI(owner+"/"+phrase[i].text), changelog.API, p)
	}
}

// shortAPI returns an API as its program's notes know it: tidectl/v1 for tidectl.example/v1 and for tide-ctl/v1.
func shortAPI(api string) string {
	group, version, _ := strings.Cut(api, "/")
	group, _, _ = strings.Cut(group, ".")
	return strings.ReplaceAll(group, "-", "") + "/" + version
}

// recordPlainName reads "the plugin flotsam is removed", for a plugin `flotsam` that another note has deprecated.
func (r *reader) recordPlainName(phrase clause, p *predicate) {
	if phrase.at(len(phrase) - 1).says("support") {
		phrase = phrase[:len(phrase)-1]
	}
	name, head := phrase.at(len(phrase)-1), phrase.at(len(phrase)-2)
	if name.is(noun) {
		name, head = head, name
	}
	if p.action == changelog.Removed && p.within == nil && name.isUnknown() && head.is(noun) {
		r.recordGuess(name.text, changelog.Name, p).head = english.NameStem(head.text)
	}
}
