package upgrade

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/infer/dedupe"
	"changesite/internal/infer/effect"
	"changesite/internal/text/english"
	"changesite/internal/upgrade/scan"
)

// Place tells a name in code from its namesakes.
type Place struct {
	// Package is the path of the Go package that has it, or "".
	Package string `json:"package,omitempty"`
	// Owners has the stems of the modules, types or calls that have it. Spared has those that keep or take over the name.
	Owners []string `json:"owners,omitempty"`
	Spared []string `json:"spared,omitempty"`
}

// namesakes knows the names in code that a product's notes have.
type namesakes struct {
	packages
	owners      map[string][]string         // the stems of all that have a name
	retirements map[string][]*catalog.Event // by name
	programs    int
}

func namesakesOf(c *catalog.Catalog, programs int) *namesakes {
	terms := termsOf(c)
	n := &namesakes{packagesOf(c, terms), map[string][]string{}, map[string][]*catalog.Event{}, programs}
	for term := range terms {
		if name, owner := nameAndOwner(term); cmp.Or(owner, packageOf(term)) != "" && !n.isNamed(owner) {
			n.owners[name] = collect.AppendNew(n.owners[name], english.NameStem(cmp.Or(owner, packageOf(term))))
		}
	}
	for _, e := range c.Events {
		if e.Type == changelog.Name && e.Action.Retires() {
			n.retirements[e.Name] = append(n.retirements[e.Name], e)
		}
	}
	return n
}

// nameAndOwner returns the last part of a name in code, and the module, type or function that has it. Either may be "".
func nameAndOwner(term changelog.Term) (name, owner string) {
	parts := scan.Parts(term.Name)
	switch n := len(parts); {
	case n == 0:
		return "", ""
	case n > 2, n == 2 && !strings.Contains(term.Name, "/"), n == 2 && packageOf(term) == "":
		return parts[n-1], parts[n-2]
	case packageOf(term) != "":
		return parts[n-1], ""
	}
	return parts[0], term.Within
}

// minProperName is the length from which a plugin's name is taken to be its own, and no word such as "exec" or "local".
const minProperName = 6

// minRunTogether is the length from which a name in small letters is taken to be several words.
const minRunTogether = 14

// describe adds to a check of a name how to find it in code, and how much each way to write it counts.
func (n *namesakes) describe(check *Check) {
	e := check.Event
	name, owner := nameAndOwner(e.Term)
	t := traits{
		sort: sortOf(e), words: scan.CountWords(cmp.Or(name, e.Name)), isLong: scan.IsParticular(e.Name), isLibrary: n.confirmed,
		isEveryday: scan.IsEveryday(e.Name), isVague: e.Vague || n.programs > 1, isNarrowed: e.Within != "", inSuite: n.programs > 1,
		isLiteral: name == "" || isVariable(e.Name), isPrefixed: n.isNamed(strings.SplitN(name, "_", 2)[0]) && strings.Contains(name, "_"),
	}
	t.settleSort(e, name)
	if strings.Contains(name, "_") || len(name) >= minRunTogether {
		t.words = max(t.words, 2) // __version__ and getfixturevalue are no everyday words
	}
	if name != "" {
		check.Keys = append(check.Keys, scan.CodeKey(name))
		check.Place = n.placeOf(e, name, owner)
		t.owner = n.ownerKind(e, owner, check.Place)
		t.isShared = slices.ContainsFunc(n.owners[name], func(other string) bool {
			return other != english.NameStem(check.Package) && !slices.Contains(check.Owners, other)
		})
	}
	if t.isLiteral && name != "" { // a variable is set anywhere, whichever package reads it
		check.Stem, check.Package = "", ""
	}
	check.Weights = t.weights()
}

// settleSort corrects the sort that a name's noun gives it, by what else its note shows. name is its last part in code, or "".
func (t *traits) settleSort(e *catalog.Event, name string) {
	switch {
	case t.sort == label:
		t.sort, t.isLabel = setting, true
	case e.Form != "" && t.sort == unsorted && !strings.Contains(e.Form, "("):
		t.sort = setting
	case name != "" && t.isLiteral && isConstant(e, t.sort):
		t.sort, t.isLiteral = declaration, false
	case t.sort == plugin:
		t.sort, t.isProperName = setting, len(e.Name) >= minProperName
	}
}

// isVariable reports whether a name is written like an environment variable.
func isVariable(name string) bool {
	return name == strings.ToUpper(name) && scan.CountWords(name) > 1 && !strings.ContainsAny(name, ".:")
}

// isConstant reports whether a note shows that a name like MAX_SIZE is a module's, and so no environment variable.
func isConstant(e *catalog.Event, s sort) bool {
	return s != setting && !saysAny(e.Sentence, "environment", "env") && saysAny(e.Sentence, "module", "constant", "constants")
}

func (n *namesakes) ownerKind(e *catalog.Event, owner string, place Place) ownerKind {
	switch {
	case owner == "" && (len(place.Owners) > 0 || e.Change == nil && place.Package == ""): // prose leans on what comes before it
		return hinted
	case owner == "" && place.Package != "":
		return inPackage
	case owner == "":
		return noOwner
	case owner != strings.ToLower(owner):
		return inType
	case n.isNamed(owner):
		return inRoot
	}
	return inLowerCase
}

// shortForms has the names that programmers give to one thing.
var shortForms = [][]string{
	{"req", "request"}, {"re", "resp", "response"}, {"app", "application"}, {"ctx", "context"}, {"cmd", "command"},
	{"cfg", "conf", "config"}, {"conn", "connection"}, {"err", "error"}, {"opt", "option"},
}

func (n *namesakes) placeOf(e *catalog.Event, name, owner string) Place {
	place := Place{Package: packageOf(e.Term)}
	if owner != "" {
		place.Owners = []string{english.NameStem(owner)}
		if i := slices.IndexFunc(shortForms, func(forms []string) bool { return slices.Contains(forms, place.Owners[0]) }); i >= 0 {
			place.Owners = shortForms[i]
		}
	} else {
		place.Owners, place.Spared = n.hintsOf(e)
	}
	if next, home := nameAndOwner(changelog.Term{Name: e.Replacement}); next == name && home != "" {
		place.Spared = append(place.Spared, english.NameStem(home))
	}
	place.Spared = slices.DeleteFunc(collect.Distinct(place.Spared), func(stem string) bool { return slices.Contains(place.Owners, stem) })
	return place
}

// hintsOf guesses the owners of a name that has none, from the other names in the notes that retire it.
// Those after "use" are spared: "`port` is removed from the dialer. Use `Listener` instead."
func (n *namesakes) hintsOf(e *catalog.Event) (owners, spared []string) {
	for _, retirement := range n.retirements[e.Name] {
		offered, context := false, contextOf(retirement)
		for i, piece := range strings.Split(context, "`") {
			if i%2 == 0 {
				offered = offered || saysAny(piece, "use", "using", "instead", "favor", "favour", "replaced")
				continue
			}
			switch name := calledIn(piece); {
			case name == "" || n.retirements[name] != nil:
			case !offered && (name == retirement.Replacement || n.replacesAny(name, context)):
			case !offered:
				owners = append(owners, english.NameStem(name))
			case !n.isNamed(name):
				spared = append(spared, english.NameStem(name))
			}
		}
	}
	return collect.Distinct(owners), spared
}

// replacesAny reports whether a name is the replacement of one of those in a text.
func (n *namesakes) replacesAny(name, text string) bool {
	return slices.ContainsFunc(strings.Split(text, "`"), func(piece string) bool {
		return slices.ContainsFunc(n.retirements[piece], func(e *catalog.Event) bool { return e.Replacement == name })
	})
}

// contextOf returns an event's note, or else its sentence after the heading above it.
func contextOf(e *catalog.Event) string {
	if e.Change != nil {
		i := slices.IndexFunc(e.Change.Members, func(m dedupe.Member) bool { return strings.Contains(m.Body.Plain, e.Name) })
		return e.Change.Members[max(i, 0)].Body.Plain
	}
	var text strings.Builder
	if title := e.Passages[0].Section.Title; title != nil {
		for word := range strings.FieldsSeq(strings.ReplaceAll(title.Plain, "`", "")) {
			if !scan.IsEveryday(word) { // a heading often has names without backticks
				text.WriteString("`" + word + "` ")
			}
		}
	}
	return text.String() + e.Sentence
}

// calledIn returns the name that a code span is about: Dial for "Dial(port)", and for "link=Dial()".
func calledIn(code string) string {
	head, _, isCall := strings.Cut(code, "(")
	if isCall {
		head = head[strings.LastIndexByte(head, '=')+1:]
	}
	return effect.Spelled(head)
}
