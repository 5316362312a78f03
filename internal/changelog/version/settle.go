package version

import (
	"cmp"
	"slices"
)

// doubt is a suffix that marks a pre-release in one version scheme, and a later release in another.
type doubt int

const (
	noDoubt     doubt = iota
	letterDoubt       // 2.0a is an alpha in PEP 440, and a patch in tmux
	numberDoubt       // 1.2.0-1 is a pre-release in SemVer, and a revision in Debian
)

func (v Version) doubt() doubt {
	switch {
	case v.Packaged().revision != "":
		return numberDoubt
	case v.isLettered() && v.suffix[0] <= "c" && v.tail[0] != '~':
		return letterDoubt
	}
	return noDoubt
}

// readAs returns v with its doubtful suffix following the release, or leading up to it.
func (v Version) readAs(follows bool) Version {
	switch d := v.doubt(); {
	case d == numberDoubt && follows:
		return v.Packaged()
	case d == numberDoubt:
		v.read(v.tail, "")
	case d == letterDoubt && follows:
		v.phase = 1
	case d == letterDoubt:
		v.phase = -1
	}
	return v
}

// Settle decides what 2.0a and 1.2.0-1 mean in one changelog, given its
// versions as it lists them. It looks at whether such versions are listed
// before or after 2.0 and 1.2.0. Where most releases exist only with a number after a
// hyphen, those are revisions. No key changes.
func Settle(listed []Version) {
	plain, packaged := map[string]int{}, map[string]bool{}
	direction := 0 // above 0 if the oldest is first
	for i, v := range listed {
		if v.tailKey == "" {
			plain[v.Base()] = i
		} else if v.doubt() == numberDoubt {
			packaged[v.Base()] = true
		}
		if i > 0 && !v.SameBase(listed[i-1]) {
			direction += Compare(v, listed[i-1])
		}
	}
	votes := map[doubt]int{} // above 0 if such versions follow their release
	for i, v := range listed {
		if at, ok := plain[v.Base()]; ok && v.doubt() != noDoubt {
			votes[v.doubt()] += cmp.Compare(i, at) * cmp.Or(direction, -1)
		}
	}
	if votes[numberDoubt] == 0 && len(packaged) > max(len(plain), 1) {
		votes[numberDoubt] = 1
	}
	for i, v := range listed {
		if vote := votes[v.doubt()]; vote != 0 {
			listed[i] = v.readAs(vote > 0)
		}
	}
}

// Search finds v, however [Settle] has read it, among items that are ordered newest first.
func Search[T any](items []T, v Version, versionOf func(T) Version) (index int, found bool) {
	search := func(v Version) (int, bool) {
		return slices.BinarySearchFunc(items, v, func(item T, v Version) int { return Compare(v, versionOf(item)) })
	}
	if index, found = search(v.readAs(true)); !found && v.doubt() != noDoubt {
		return search(v.readAs(false))
	}
	return index, found
}
