package effect

import (
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
)

// knownTerms has the best type and spelling that any note gives each name, by that name in lower case.
// One note may write "Promoted FastStart" where another says that it is a gate.
type knownTerms map[string]changelog.Term

func learnTerms(parses []parse) knownTerms {
	known := knownTerms{}
	for _, p := range parses {
		for _, f := range p.found {
			if f.weak {
				continue
			}
			key := strings.ToLower(f.Name)
			old, seen := known[key]
			hasBetterType := old.Type == changelog.Name && f.Type != changelog.Name
			gainsCapital := seen && old.Type == f.Type && isUpper(f.Name[0]) && !isUpper(old.Name[0])
			if !seen || hasBetterType || gainsCapital {
				known[key] = changelog.Term{Name: f.Name, Type: f.Type}
			}
		}
	}
	return known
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
		if f.when != "" {
			f.date(release)
		}
		if f.Action != changelog.Mentioned {
			if affected == nil {
				affected = map[string]bool{}
			}
			affected[f.Name] = true
		} else if affected[f.Name] {
			continue
		}
		effects = append(effects, f.Effect)
	}
	return effects
}

// identify gives a term the type and spelling that other notes show, and reports whether it is a term.
func (k knownTerms) identify(f *found) bool {
	if f.Type != changelog.Name && f.Type != changelog.Gate {
		return true
	}
	key := strings.ToLower(f.Name)
	term, ok := k[key]
	if !ok && f.spelled {
		term, ok = k[strings.TrimSuffix(key, "s")]
	}
	if term.Type == changelog.Gate && (!f.typed || f.Type == changelog.Gate) || term.Type == changelog.Metric && !f.typed {
		f.Name, f.Type = term.Name, term.Type
	}
	if f.Type != changelog.Gate {
		f.Program = ""
	}
	if f.Type == changelog.Name && f.Action == changelog.Locked {
		f.mention()
	}
	return ok && (!f.spelled || f.Type == changelog.Gate)
}

// date compares the version that an effect names with its release. A later one makes the
// effect a forecast. An earlier one makes it a mention, as it happened before.
func (f *found) date(release version.Version) {
	when, ok := version.Parse(f.when)
	order := version.Compare(when, release)
	if when.SameSeries(release) && (when.Depth() < 3 || when.SameBase(release)) {
		order = 0
	}
	switch {
	case !ok:
		f.Announced = false // "in this release"
	case f.Announced, order > 0 && f.Action.Retires():
		f.Announced, f.Forecast = true, f.when
	case order > 0, order < 0 && !release.IsUnreleased() && (f.past || !f.Action.Ends()):
		f.mention()
	}
}

func (f *found) mention() {
	f.Effect = changelog.Effect{Term: changelog.Term{Name: f.Name, Type: f.Type}, Action: changelog.Mentioned}
}
