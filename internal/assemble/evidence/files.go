package evidence

import (
	"maps"
	"path"
	"slices"

	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/source"
	"changesite/internal/source/packages"
)

// Choice is what to read of a project.
type Choice struct {
	// Homes has the files to read, by path, each with the folder of its product in the project.
	Homes      map[string]string
	PassedOver []PassedOver
	Problems   diag.List
	// Unlisted names the project's own tags that came after its notes end, or all of them if it has none.
	Unlisted []string
	// Rootless is set if only packages have notes, and Unlisted is a product that is none of them.
	Rootless bool
}

// PassedOver is a file or folder that looks like notes, and is not read.
type PassedOver struct {
	Name   string
	Reason string // it can follow "skipped, as "
}

// weighing is one run of [Choose].
type weighing struct {
	*Repository
	Choice
	address  string
	top      string // the project's folder in the tree
	name     string // that of the folder
	products map[string]*product
}

// product is the places that were taken for one home.
type product struct {
	files          []Candidate
	versions, told Versions
}

// Choose weighs the candidates that a search of a project found. There is at least one.
func Choose(set source.Set, candidates []Candidate) Choice {
	first := candidates[0]
	w := &weighing{
		Repository: Of(set.Repository, set.Tree, set.TagDates), Choice: Choice{Homes: map[string]string{}},
		address: set.Repository, top: path.Join(first.TreePath, upFrom(first.Path)), name: path.Base(TopOf(first.File)),
		products: map[string]*product{},
	}
	byHome := map[string][]Candidate{}
	for _, c := range candidates {
		switch home := w.homeOf(c.Path); {
		case c.Kept && !c.Spare:
			w.Homes[c.Path] = home
		case c.Chapters && len(w.families) > 0 && !w.isTagged(w.productAt(home, c.Versions)):
			w.skip(&place{files: []Candidate{c}, spare: c.Spare}, "its headings number chapters, and match no git tags")
		case !c.Empty || c.Kept:
			byHome[home] = append(byHome[home], c)
		case !c.Spare && path.Dir(c.Path) == home:
			w.skip(&place{files: []Candidate{c}}, "it lists no release")
		}
	}
	w.takeNotes(".", placesOf(byHome["."]))
	delete(byHome, ".")
	w.takePackages(byHome)
	w.findUnlisted()
	return w.Choice
}

// TopOf returns the folder that a file's Path starts at, in the form of its Dir.
func TopOf(file source.File) string {
	return path.Join(file.Dir, path.Base(file.Path), upFrom(file.Path))
}

// upFrom returns the way from a relative path back to where it starts.
func upFrom(relative string) (way string) {
	for ; relative != "."; relative = path.Dir(relative) {
		way += "../"
	}
	return way
}

func (w *weighing) packageAt(folder string) packages.Package {
	return w.Package(path.Join(w.top, folder))
}

func (w *weighing) productAt(home string, versions Versions) Product {
	if home == "." {
		return Product{Name: w.name, Folder: w.top, Main: true, Versions: versions}
	}
	return Product{Name: path.Base(home), Folder: path.Join(w.top, home), Versions: versions}
}

// isTagged reports whether the tags bear out a product's versions. A project may have
// begun to tag late, so half of the tags will do as well as half of the versions.
func (w *weighing) isTagged(p Product) bool {
	tags := w.Tags([]Product{p})[0]
	shared := p.Versions.countTagged(tags)
	return shared > 0 && 2*shared >= len(p.Versions) || shared >= minInStep && 2*shared >= len(finals(tags))
}

// takeNotes takes the best place of a home, and each other that has releases which those before it lack.
func (w *weighing) takeNotes(home string, places []*place) {
	for _, p := range places {
		if reason := w.objection(home, p); reason != "" {
			w.skip(p, reason)
		} else {
			w.take(home, p)
		}
	}
}

// objection returns why a place is not a part of the notes of home, or "".
func (w *weighing) objection(home string, p *place) string {
	const untagged = "its versions match no git tag"
	known := w.products[home]
	switch {
	case !p.spare || known == nil && w.standsAlone(home, p):
		return ""
	case known == nil:
		return untagged
	}
	added := p.told.without(known.told)
	switch {
	case len(added) == 0:
		return "it adds no release to " + known.files[0].Name
	case p.isPackaging():
		return "it is about packaging, and the project has " + known.files[0].Name
	case w.continues(home, p, added):
		return ""
	case 2*len(added) < len(p.told):
		return "it mostly repeats the releases of " + known.files[0].Name
	}
	w.doubt(p, known)
	return untagged
}

// standsAlone reports whether a spare place can be the notes of a home that has no others.
func (w *weighing) standsAlone(home string, p *place) bool {
	isNear := p.folder == home || docsFolder.MatchString(path.Base(p.folder))
	switch {
	case p.isPackaging() || p.folder == home && home != ".":
		return true
	case len(w.families) == 0: // nothing can speak against it
		return isNear || p.isPlain()
	}
	return p.isPlain() && (isNear || p.mentions(w.address)) || w.isTagged(w.productAt(home, p.versions))
}

// continues reports whether a place carries on a product's notes, to newer releases or to older ones.
func (w *weighing) continues(home string, p *place, added Versions) bool {
	known, own := w.products[home], w.productAt(home, p.versions)
	isMostlyNew := 2*len(added) >= len(p.told)
	isBeside := p.folder == path.Dir(known.files[0].Path)
	if isMostlyNew && (p.isLinkedFrom(known.files) || isBeside && len(w.families) == 0) {
		return true
	}
	if !w.isTagged(own) {
		return false
	}
	tags := w.Tags([]Product{own})[0]
	tagged, highest := added.countTagged(tags), known.told.highest()
	hasNewer := slices.ContainsFunc(finals(tags), func(t Tag) bool {
		return added.has(t.Version) && version.Compare(t.Version, highest) > 0
	})
	return hasNewer && p.isPlain() || isMostlyNew && tagged >= 2 || p.isFolder() && tagged >= minInStep
}

// doubt warns if a place that is passed over may have the project's latest release.
func (w *weighing) doubt(p *place, known *product) {
	if last := p.told.highest(); len(w.families) == 0 && p.isPlain() && version.Compare(last, known.versions.highest()) > 0 {
		w.Problems = append(w.Problems, diag.Warningf(diag.Position{File: p.name()},
			"it lists %s, which is newer than all in %s, and no git tag tells which file is right", last, known.files[0].Name).
			WithHint("If these are the project's notes, list both under `sources` in the config. If not, list only the other."))
	}
}

func (w *weighing) take(home string, p *place) {
	if w.products[home] == nil {
		w.products[home] = &product{versions: Versions{}, told: Versions{}}
	}
	taken := w.products[home]
	taken.files = append(taken.files, p.files...)
	maps.Copy(taken.versions, p.versions)
	maps.Copy(taken.told, p.told)
	for _, c := range p.files {
		w.Homes[c.Path] = home
	}
}

// skip records why a place is not read. One that users expect to be read also gets a notice.
func (w *weighing) skip(p *place, reason string) {
	w.PassedOver = append(w.PassedOver, PassedOver{p.name(), reason})
	if !p.spare {
		notice := diag.Noticef(diag.Position{File: p.name()}, "skipped, as %s", reason)
		w.Problems = append(w.Problems, notice.WithHint("To read it anyway, name it as a source."))
	}
}
