package upgrade

import (
	"changesite/internal/upgrade/scan"
)

// Tie is how closely a use goes with one of the Owners of a [Place].
type Tie int

// The ties.
const (
	Untied  Tie = iota
	InFile      // the file names an owner somewhere
	Belongs     // the use is a member or an argument of one
	Ties        // how many there are
)

// Weights says how a use of a name matches, by how it is written, whose it is, and its tie. The
// browser is given these tables, so the rules in this file have no twin.
type Weights [scan.Forms][scan.Origins][Ties]Match

// ownerKind is what the notes say that a name belongs to.
type ownerKind int

const (
	noOwner     ownerKind = iota
	hinted                // nothing for sure, but its note has other names
	inPackage             // a Go package
	inRoot                // the product's top module: tide.open
	inType                // Chart.draw
	inLowerCase           // a module, a function or a variable: app.draw
)

// traits is all that the weights of a name depend on.
type traits struct {
	sort  sort
	owner ownerKind
	words int // of its last part

	isLong       bool // with its owner, it has so many words that it is hardly anyone else's
	isEveryday   bool // all of it is one plain word
	isLiteral    bool // it is written the same everywhere, as a label or an environment variable is
	isLabel      bool // as of a metric, so it is never called
	isPrefixed   bool // it starts with the product's name, as a hook may
	isProperName bool // it is one word, but a plugin's
	isShared     bool // the notes also have it with another owner
	isNarrowed   bool // its note says what it is within
	isVague      bool // it is not clear what it is, or which program's
	inSuite      bool // the product has several programs, so a file that names it may be about any part
	isLibrary    bool // see packages.confirmed
}

func (t traits) weights() *Weights {
	var w Weights
	for origin := range scan.Origins {
		for _, form := range []scan.Form{scan.Word, scan.Key, scan.Call, scan.Defined} {
			w[form][origin][Untied] = t.inText(form, origin == scan.Near)
		}
		w[scan.Quoted][origin][Untied] = t.inString(origin == scan.Near)
		for tie := range Ties {
			for _, form := range []scan.Form{scan.Named, scan.Member, scan.Argument} {
				w[form][origin][tie] = t.inCode(form, origin, tie)
			}
		}
	}
	return &w
}

func (w Weights) atMost(limit Match) *Weights {
	for form := range w {
		for origin := range w[form] {
			for tie, match := range w[form][origin] {
				w[form][origin][tie] = min(match, limit)
			}
		}
	}
	return &w
}

func (t traits) isCompound() bool   { return t.words > 1 }
func (t traits) isParticular() bool { return t.words > 2 }
func (t traits) isOwned() bool      { return t.owner >= inRoot }
func (t traits) isMember() bool     { return t.sort == property || t.sort == method }
func (t traits) isCodeOnly() bool   { return t.sort >= method || t.isLibrary && t.sort >= argument }

// grade returns Sure or Possible, for the first of the two conditions that holds.
func grade(sure, possible bool) Match {
	switch {
	case sure:
		return Sure
	case possible:
		return Possible
	}
	return NoMatch
}

// inText weighs a use in a file whose imports are not read. isNear says that the file names the product.
func (t traits) inText(form scan.Form, isNear bool) Match {
	switch {
	case form == scan.Call && t.isLabel:
		return NoMatch
	case form == scan.Defined: // the script's own function, unless it is a hook that the product calls
		mayBeHook := t.sort == unsorted || t.sort >= method
		return grade(mayBeHook && t.isPrefixed, mayBeHook && isNear)
	case t.isLiteral:
		return Sure
	case t.isEveryday:
		return t.everydayInText(form, isNear)
	case t.isLong || t.isNarrowed:
	case t.isOwned() && t.isVague:
		return grade(isNear && t.isLibrary, true) // spec.version
	case t.inSuite && form == scan.Word:
		return Possible
	}
	return grade(isNear || t.isLong || form == scan.Call || !t.isCodeOnly(), true)
}

// everydayInText weighs a word such as "service", which may be anyone's.
func (t traits) everydayInText(form scan.Form, isNear bool) Match {
	switch {
	case t.isNarrowed && (isNear || !t.isCodeOnly()):
		return grade(form != scan.Word, isNear)
	case t.isCodeOnly():
		return grade(false, isNear && form == scan.Word) // a type, since only a name with a capital is found as a word
	}
	if form == scan.Word {
		return grade(false, isNear && t.sort != setting)
	}
	return grade(isNear && (!t.isVague || t.isProperName), isNear || form == scan.Key && !t.isLibrary)
}

// inString weighs a use in a string of source code.
func (t traits) inString(isNear bool) Match {
	switch {
	case t.isLiteral:
		return Sure
	case t.isEveryday:
		return NoMatch
	case t.isCodeOnly():
		return grade(false, isNear && t.isLong)
	}
	return grade(t.isLong && (isNear || !t.isLibrary) || isNear && !t.isShared, isNear || t.isLong)
}

func (t traits) inCode(form scan.Form, origin scan.Origin, tie Tie) Match {
	switch {
	case t.namesItself(origin):
		return Sure
	case form == scan.Argument:
		return t.asArgument(origin, tie)
	case t.sort == argument:
		return NoMatch
	case origin == scan.Other:
		return t.inOtherPackage(form, tie)
	case form == scan.Named && origin == scan.Own:
		return t.imported(tie)
	case form == scan.Named:
		return t.bare(origin == scan.Near)
	case t.owner == inRoot, t.owner == inPackage && !t.isMember():
		return NoMatch // a module's name is no member of a value
	case origin == scan.Own:
		return t.onOwnValue(tie)
	}
	return t.onUnknownValue(origin == scan.Near, tie)
}

// namesItself reports whether a name needs no import to show whose it is: process.env.TIDE_HOME, or the hook tide_start.
func (t traits) namesItself(origin scan.Origin) bool {
	return t.isLiteral && t.sort == setting || t.isPrefixed && origin != scan.Other
}

// imported weighs a name that comes straight from one of the product's modules.
func (t traits) imported(tie Tie) Match {
	switch {
	case t.isOwned() && tie == Belongs:
		return Sure
	case t.isOwned(): // another module may export it too, or be its new home
		return grade(false, t.isCompound() && !t.isShared && !t.isMember())
	case !t.isCompound() && (t.isMember() || t.sort == setting):
		return NoMatch
	case !t.isCompound() && t.owner == hinted:
		return grade(tie == Belongs, true)
	}
	return grade(!t.isShared || t.owner == inPackage || tie == Belongs, true)
}

// bare weighs a name that the file declares or sets, such as a setting, or a method that it overrides.
func (t traits) bare(isNear bool) Match {
	mayBeIt := isNear && t.isParticular() && t.sort != declaration
	return grade(mayBeIt && t.sort == setting && !t.isOwned(), mayBeIt)
}

// onOwnValue weighs a member of a value that comes from the product.
func (t traits) onOwnValue(tie Tie) Match {
	switch {
	case tie == Belongs:
		return Sure
	case t.isShared, t.sort == declaration && t.isOwned():
		return grade(false, t.isCompound() && (tie == InFile || t.owner != inType))
	}
	// Notes may call a value by any name, so `app.del` is also a router's, if they know no other `del`.
	return grade(t.isCompound() || t.owner == inLowerCase && !t.isNarrowed, tie == InFile || t.owner == noOwner)
}

// onUnknownValue weighs a member of a value whose type is not known, such as a parameter.
func (t traits) onUnknownValue(isNear bool, tie Tie) Match {
	switch {
	case tie == Belongs && t.isOwned():
		return grade(isNear || t.isLong, true)
	case t.isShared:
		return grade(false, isNear && t.isParticular())
	}
	return grade(isNear && t.isParticular(), t.isParticular() || isNear && t.isCompound())
}

// inOtherPackage weighs a name that comes from another package. That may be the user's own, which
// hands on the product's values, or the product's, under a name that the notes do not tell.
func (t traits) inOtherPackage(form scan.Form, tie Tie) Match {
	belongs := tie == Belongs && t.isOwned()
	if !t.isLibrary {
		return grade(belongs && t.isLong, belongs || t.isParticular())
	}
	isMember := form == scan.Member && t.isParticular() && !t.isShared
	return grade(isMember && belongs, isMember && (t.isOwned() || t.isMember()))
}

// asArgument weighs a keyword argument, or a key of an object or a struct.
func (t traits) asArgument(origin scan.Origin, tie Tie) Match {
	isPassed := t.sort == argument || t.sort == setting
	switch {
	case t.sort >= method || t.owner == inRoot && !isPassed:
		return NoMatch
	case origin == scan.Other:
		return grade(false, !t.isLibrary && tie == Belongs)
	case origin == scan.Far:
		return grade(tie == Belongs && t.isLong, tie == Belongs || t.isParticular() && isPassed)
	case tie == Belongs:
		return Sure
	}
	return t.asStrayArgument(origin == scan.Own, isPassed)
}

// asStrayArgument weighs an argument of a call that the notes do not name.
func (t traits) asStrayArgument(isOwn, isPassed bool) Match {
	switch {
	case t.isShared:
		return grade(false, isOwn && t.isCompound())
	case !t.isCompound():
		mayBeIt := isOwn && !t.isOwned() && t.owner != hinted
		return grade(mayBeIt && isPassed, mayBeIt)
	case t.isOwned():
		return grade(isOwn && t.isParticular(), isOwn || t.isParticular() && isPassed)
	}
	return grade(isOwn || isPassed && t.isParticular(), isPassed || t.isParticular())
}
