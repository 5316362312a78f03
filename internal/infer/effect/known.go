package effect

import (
	"cmp"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
)

// knownTerms is what all of a product's notes show about its names.
type knownTerms struct {
	// terms has the best type and spelling that any note gives each name, by that name in lower case.
	// One note may write "Promoted FastStart" where another says that it is a gate.
	terms      map[string]changelog.Term
	aliases    map[string]alias   // by the name in lower case
	deprecated map[[2]string]bool // each deprecated name with its noun
	usage      map[string]nameUsage
	own        ownNames
}

// nameUsage is how the notes write a name.
type nameUsage struct {
	bare, code int    // how many texts have it outside backticks, and inside
	call       string // one way to call it
	overloaded bool   // there are others
}

// isBrand reports whether a name is a word of the product's prose, as "TideHub" may be.
func (u nameUsage) isBrand() bool {
	const ratio = 12
	return u.bare >= ratio*(u.code+1)
}

func learnTerms(parses []parse, own ownNames) knownTerms {
	k := knownTerms{map[string]changelog.Term{}, map[string]alias{}, map[[2]string]bool{}, map[string]nameUsage{}, own}
	for _, p := range parses {
		for i := range p.found {
			k.learnUsage(&p.found[i])
			if !p.found[i].weak {
				k.learnTerm(&p.found[i])
			}
		}
		for _, a := range p.aliases {
			k.aliases[strings.ToLower(a.name)] = a
		}
	}
	return k
}

func (k knownTerms) learnUsage(f *found) {
	if f.Type != changelog.Name || f.spelled {
		return
	}
	u := k.usage[f.Name]
	switch {
	case f.Action != changelog.Mentioned:
	case f.bare:
		u.bare++
	default:
		u.code++
	}
	if call := cmp.Or(f.call, f.Form); call != "" {
		u.overloaded, u.call = u.overloaded || u.call != "" && u.call != call, call
	}
	k.usage[f.Name] = u
}

func (k knownTerms) learnTerm(f *found) {
	key := strings.ToLower(f.Name)
	old, seen := k.terms[key]
	hasBetterType := old.Type == changelog.Name && f.Type != changelog.Name
	gainsCapital := seen && old.Type == f.Type && isUpper(f.Name[0]) && !isUpper(old.Name[0])
	if !seen || hasBetterType || gainsCapital {
		k.terms[key] = changelog.Term{Name: f.Name, Type: f.Type}
	}
	if f.Type == changelog.API && strings.Contains(f.Name, ".") {
		k.terms[shortAPI(key)] = cmp.Or(k.terms[shortAPI(key)], changelog.Term{Name: f.Name, Type: f.Type})
	}
	if f.Action == changelog.Deprecated && f.Within == "" {
		k.deprecated[[2]string{f.Name, f.head}] = true
	}
}

// effects returns what a text does in a release.
func (k knownTerms) effects(all []found, release version.Version) []changelog.Effect {
	if len(all) == 0 {
		return nil
	}
	effects := make([]changelog.Effect, 0, len(all))
	var affected map[string]bool
	for _, f := range all {
		if !k.identify(&f) {
			continue
		}
		if !f.when.isZero() {
			f.date(release, k.own)
		}
		k.settleCall(&f)
		if f.Action != changelog.Mentioned || f.Form != "" {
			if affected == nil {
				affected = map[string]bool{}
			}
			affected[f.Name] = true
		} else if affected[f.Name] {
			continue
		}
		effects = k.appendSpellings(effects, f.Effect)
	}
	return effects
}

// appendSpellings adds an effect, under each name that users have for its term.
func (k knownTerms) appendSpellings(effects []changelog.Effect, e changelog.Effect) []changelog.Effect {
	if len(k.aliases) > 0 && e.Type == changelog.Name && e.Action.Retires() {
		if a, ok := k.aliases[strings.ToLower(e.Name)]; ok {
			full := e
			e.Name, e.Vague, full.Name, full.Vague = a.name, false, a.full, false
			return append(effects, e, full)
		}
	}
	return append(effects, e)
}

// identify gives a term the type and spelling that other notes show, and reports whether it is a term.
func (k knownTerms) identify(f *found) bool {
	if f.spelled {
		return k.identifyGuess(f)
	}
	if f.Type != changelog.Name && f.Type != changelog.Gate {
		return true
	}
	term, ok := k.terms[strings.ToLower(f.Name)]
	// The class `Shade` is not the feature `shade`.
	isNamesake := f.Type == changelog.Name && !f.bare && f.Name != term.Name && term.Name == strings.ToLower(term.Name)
	if term.Type == changelog.Gate && !isNamesake && (!f.typed || f.Type == changelog.Gate) || term.Type == changelog.Metric && !f.typed {
		f.Name, f.Type = term.Name, term.Type
	}
	if f.Type != changelog.Gate {
		f.Program = ""
	}
	if f.Type == changelog.Name && f.Action == changelog.Locked {
		f.mention()
	}
	return ok && (f.Type != changelog.Name || !f.bare || !k.usage[f.Name].isBrand())
}

// identifyGuess is identify for a term that its note does not spell as one.
func (k knownTerms) identifyGuess(f *found) bool {
	if f.head != "" {
		return k.deprecated[[2]string{f.Name, f.head}]
	}
	key := strings.ToLower(f.Name)
	term := cmp.Or(k.terms[key], k.terms[strings.TrimSuffix(key, "s")])
	isRight := term.Type == changelog.Gate || term.Type == changelog.API && f.Type == changelog.API
	f.Term = term
	return isRight
}

// date compares the version that an effect names with its release. A later one makes the
// effect a forecast. An earlier one makes it a mention, as it happened before. So does another product's.
func (f *found) date(release version.Version, own ownNames) {
	when, ok := version.Parse(f.when.number)
	order := version.Compare(when, release)
	if when.SameSeries(release) && (when.Depth() < 3 || when.SameBase(release)) {
		order = 0
	}
	switch {
	case !ok:
		f.Announced = false // "in this release"
	case f.when.owner != "" && !own.include(f.when.owner, when, release):
		f.mention()
	case f.Announced, order > 0 && f.Action.Retires():
		f.Announced, f.Forecast = true, f.when.number
	case order > 0, order < 0 && !release.IsUnreleased() && (f.past || !f.Action.Ends()):
		f.mention()
	}
}

func (f *found) mention() {
	f.Effect = changelog.Effect{Term: changelog.Term{Name: f.Name, Type: f.Type}, Action: changelog.Mentioned}
}
