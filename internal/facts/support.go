package facts

import (
	"maps"
	"slices"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/config"
	"changesite/internal/diag"
)

// Support says until when some versions are supported.
type Support struct {
	Fact
	// Cycle is what those versions start with: usually a series, or else a major version.
	Cycle version.Version
	// Until is the last day of support. Where no day is stated, Ended tells whether support is over.
	Until      time.Time
	Ended      bool
	Released   time.Time // the day of the cycle's first release, or zero
	Configured bool      // the config states it, which outranks any file
}

// ConfiguredSupport returns the dates under `support` in the config, which is file.
// The package of each is the product that its key names, if any.
func ConfiguredSupport(days map[string]config.Day, file File) []Support {
	var all []Support
	for _, key := range slices.Sorted(maps.Keys(days)) {
		at := strings.LastIndex(key, "@")
		cycle, _ := version.ParseCycle(key[at+1:]) // the config has checked it
		fact := Fact{Package: changelog.Package{Name: key[:max(at, 0)]}, Origin: file.origin(days[key].At.Line)}
		all = append(all, Support{Fact: fact, Cycle: cycle, Until: days[key].Time, Configured: true})
	}
	return all
}

// AddConfigured gives each date of [ConfiguredSupport] to the product that it names, or else to all that have its cycle.
func (a *Assignment) AddConfigured(configured []Support, products []*changelog.Product) {
	for _, support := range configured {
		name, found := support.Package.Name, false
		for _, product := range products {
			inCycle := func(r *changelog.Release) bool { return r.Version.IsIn(support.Cycle) }
			if (name == "" || changelog.Slug(name) == product.Name) && slices.ContainsFunc(product.Releases, inCycle) {
				set := a.Of[product]
				set.Support, found = append(set.Support, support), true
				a.Of[product] = set
			}
		}
		if !found {
			key := support.Cycle.String()
			if name != "" {
				key = name + "@" + key
			}
			a.Problems = append(a.Problems, diag.Warningf(support.Origin.Position(), "`support` lists %s, which no changelog has", key).
				WithHint("Correct the series, or remove the line."))
		}
	}
}
