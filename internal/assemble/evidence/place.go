package evidence

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/source"
)

// Candidate is a file that a search of a project found, with what reading it gave.
type Candidate struct {
	source.File
	Versions Versions // all that it lists
	Told     Versions // those for which it has notes, and not only a heading or a link
	Empty    bool     // it lists no release, not even Unreleased
	Chapters bool     // its versions may be the numbers of chapters
	// Kept is set if the file is not for the evidence to judge: it is a tool's data
	// or a draft, or has an error that the user must see.
	Kept bool
}

// place is the candidates that stand or fall together: the usual files of a folder, or its spare ones.
type place struct {
	folder   string // in the project
	spare    bool
	files    []Candidate
	versions Versions
	told     Versions
}

var docsFolder = regexp.MustCompile(`(?i)^(?:docs?|documentation|docsite|website|site|www|guides?|manual|wiki)$`)

// homeOf returns the folder of the package or project that a file is about. Both are paths in the project.
func (w *weighing) homeOf(file string) string {
	folders := strings.Split(path.Dir(file), "/")
	// The site of a project has a manifest too, but a changelog beside that is the site's own.
	if i := slices.IndexFunc(folders, docsFolder.MatchString); i == 0 || i > 0 && (i < len(folders)-1 || !w.isPackage(path.Dir(file))) {
		folders = folders[:i]
		if i > 0 && !w.isPackage(path.Join(folders...)) && isShelf(folders[i-1]) {
			folders = nil // apps/docs
		}
	}
	dir := path.Join(append([]string{"."}, folders...)...)
	for dir != "." && IsGenericFolder(dir) {
		dir = path.Dir(dir)
	}
	return dir
}

// isShelf is true of the folders that hold packages, and are none themselves.
func isShelf(name string) bool {
	return slices.Contains([]string{"apps", "packages", "sites", "crates", "libs"}, name)
}

func (w *weighing) isPackage(folder string) bool { return len(w.packageAt(folder).Ecosystems) > 0 }

// placesOf groups the candidates of one home. The usual ones are first, and then those with most versions.
func placesOf(candidates []Candidate) []*place {
	var places []*place
	for _, c := range candidates {
		folder := path.Dir(c.Path)
		for startsLikeVersion.MatchString(path.Base(folder)) { // a folder for each release or series
			folder = path.Dir(folder)
		}
		i := slices.IndexFunc(places, func(p *place) bool { return p.spare == c.Spare && (!c.Spare || p.folder == folder && p.isFolder()) })
		if i < 0 {
			i, places = len(places), append(places, &place{folder: folder, spare: c.Spare, versions: Versions{}, told: Versions{}})
		}
		places[i].files = append(places[i].files, c)
		maps.Copy(places[i].versions, c.Versions)
		maps.Copy(places[i].told, c.Told)
	}
	slices.SortStableFunc(places, func(a, b *place) int {
		if a.rank() != b.rank() {
			return a.rank() - b.rank()
		}
		return len(b.told) - len(a.told)
	})
	return places
}

var (
	startsLikeVersion = regexp.MustCompile(`(?i)^(?:release[-_]?|v)?\d`)
	startsWithYear    = regexp.MustCompile(`^\d{4}[-_ ]`)
	notesFolder       = regexp.MustCompile(`(?i)change|release|relnotes|whats|history|news`)
	// Away from the top, a page called "history" or "news" is most often an article.
	plainName = regexp.MustCompile(`(?i)^(?:change[-_]?log|changes|release[-_ ]?notes|releases|whats[-_]?new|` +
		`(?:version|release)[-_ ]?history)(?:\.\w+)?$`)
)

// isFolder reports whether the place is a whole folder of notes. Other spare files are judged one by one.
func (p *place) isFolder() bool { return notesFolder.MatchString(path.Base(p.folder)) }

// rank is lower for the places that are more likely to hold a project's own notes.
func (p *place) rank() int {
	switch {
	case !p.spare:
		return 0
	case p.isPackaging():
		return 4
	case !p.isFolder() && startsWithYear.MatchString(path.Base(p.files[0].Path)): // an archive, however long it is
		return 3
	case p.isPlain():
		return 1
	}
	return 2
}

// isPackaging is true of debian/changelog, which tells of a package as much as of the project.
func (p *place) isPackaging() bool { return path.Base(p.folder) == "debian" }

// isPlain reports whether the place's name leaves no doubt that it is for release notes.
func (p *place) isPlain() bool {
	rest, _ := cutLanguage(p.files[0].Path)
	return p.isFolder() || plainName.MatchString(path.Base(rest))
}

// name returns the place as the user would name it as a source.
func (p *place) name() string {
	if len(p.files) == 1 {
		return p.files[0].Name
	}
	first := p.files[0]
	return first.Name[:len(first.Name)-len(first.Path)] + p.folder
}

// isLinkedFrom reports whether one of the files names the place, as a changelog does its archive.
func (p *place) isLinkedFrom(files []Candidate) bool {
	target := p.folder + "/"
	if len(p.files) == 1 {
		target = p.files[0].Path
	}
	return slices.ContainsFunc(files, func(c Candidate) bool {
		return strings.Contains(c.Text, strings.TrimPrefix(target, path.Dir(c.Path)+"/"))
	})
}

// mentions reports whether the place's text links to the repository at an address.
func (p *place) mentions(address string) bool {
	own := changelog.NewRepository(address, "").URL
	return own != "" && slices.ContainsFunc(p.files, func(c Candidate) bool { return strings.Contains(c.Text, own+"/") })
}
