package evidence

import (
	"maps"
	"path"
	"slices"

	"changesite/internal/changelog"
)

// takePackages makes a product of each folder below the top whose notes are the project's own.
func (w *weighing) takePackages(byHome map[string][]Candidate) {
	homes := slices.Sorted(maps.Keys(byHome))
	hasPublic := w.products["."] != nil || slices.ContainsFunc(homes, func(home string) bool { return !w.isPrivate(home) })
	for _, home := range homes {
		places := placesOf(byHome[home])
		first := places[0]
		isNamed := func() bool { return w.hasNamedTags(path.Join(w.top, home), first.versions) }
		switch {
		case w.isTopAgain(home, first):
			first.spare = false
			w.takeNotes(".", places)
		case hasPublic && w.isPrivate(home) && !w.isNamesake(home) && !isNamed():
			w.skip(first, "its package is private, and has no tags")
		case !first.spare || w.isOwn(home, first) || isNamed():
			w.takeNotes(home, places)
		default:
			w.skip(first, "no tag, manifest or link shows that it is this project's")
		}
	}
}

// isPrivate reports whether the nearest package at or above home, but below the top, is not published.
func (w *weighing) isPrivate(home string) bool {
	for ; home != "."; home = path.Dir(home) {
		if w.isPackage(home) {
			return w.packageAt(home).Private
		}
	}
	return false
}

// isNamesake reports whether a package has the name of the whole project.
func (w *weighing) isNamesake(home string) bool {
	return w.isNamedAsTop(home) || w.isOwnName(path.Base(home)) || w.isOwnName(w.packageAt(home).Name)
}

func (w *weighing) isNamedAsTop(home string) bool {
	return changelog.Slug(path.Base(home)) == changelog.Slug(w.name)
}

// isTopAgain reports whether a folder's notes are those of the product at the top, kept in a second place.
func (w *weighing) isTopAgain(home string, p *place) bool {
	top := w.products["."]
	if top == nil {
		return false
	}
	sharesVersions := len(p.versions.without(top.versions)) < len(p.versions)
	return p.files[0].Text == top.files[0].Text || w.isNamesake(home) && sharesVersions || w.isNamedAsTop(home) && p.isPlain()
}

// isOwn reports whether a folder is a part of the project, and no copy of somebody else's code.
func (w *weighing) isOwn(home string, p *place) bool {
	if p.isPlain() && w.isMember(home, p) {
		return true
	}
	if top := w.products["."]; top != nil {
		return p.isPlain() && p.isLinkedFrom(top.files)
	}
	// With no notes at the top, the whole project may live in a folder.
	isUnopposed := len(w.families) == 0 && path.Dir(home) == "."
	isTagged := len(p.versions) > 1 && w.isTagged(Product{Main: true, Versions: p.versions})
	return isTagged || p.isPlain() && (isUnopposed || p.mentions(w.address))
}

// isMember reports whether a folder is a package of the project's workspace.
func (w *weighing) isMember(home string, p *place) bool {
	top, own := w.packageAt(".").Ecosystems, w.packageAt(home).Ecosystems
	isAlike := slices.ContainsFunc(own, func(ecosystem string) bool { return slices.Contains(top, ecosystem) })
	isOnlyPackages := len(top) == 0 && w.products["."] == nil
	return len(own) > 0 && (isAlike || isOnlyPackages || p.mentions(w.address))
}
