package source

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/format/tag"
	"changesite/internal/source/commits"
	"changesite/internal/source/git"
)

// taggedPackage is a part of a repository that has tags of its own, or the whole.
type taggedPackage struct {
	name     string // "" for the whole
	releases []commits.Release
	covers   func(hash string) bool // nil for all commits
}

type family = tag.Family[git.Tag]

// packagesOf gives each family of tags the commits of the folder that it is named after.
func (s *commitSource) packagesOf(ctx context.Context, families []family, all []git.Commit) ([]taggedPackage, diag.List, error) {
	if len(families) == 0 {
		families = []family{{}}
	}
	if len(families) == 1 && s.folder == "." {
		return []taggedPackage{packageOf(families[0], nil)}, nil, nil
	}
	folders, err := s.readFolders(ctx, all)
	if err != nil {
		return nil, nil, err
	}
	if s.folder != "." {
		if len(folders.commits[s.folder]) == 0 {
			return nil, nil, errNoRepository
		}
		i := slices.IndexFunc(families, func(f family) bool { return tag.Names(f.Package, s.folder, s.project) })
		return []taggedPackage{packageOf(families[max(i, 0)], folders.changing(s.folder))}, nil, nil
	}
	var packages []taggedPackage
	var problems diag.List
	main := families[0]
	for _, f := range folders.joinRenamed(families[1:]) {
		switch found := folders.named(f.Package); {
		case len(found) > 0 && wasTrial(f, main):
			problems = append(problems, diag.Noticef(s.at(),
				"skipped the tags like %s, as they are old pre-releases of what is now part of the project", f.Members[0].Item.Name))
		case len(found) > 0:
			p := packageOf(f, folders.changing(found...))
			p.releases[0].Follows = sharedRelease(f.Members[0], main)
			packages = append(packages, p)
		case isApart(f, main): // the project was renamed
			main.Members = append(main.Members, f.Members...)
			main.Sort()
		default:
			problems = append(problems,
				diag.Noticef(s.at(), "skipped the tags like %s, as no package's folder has that name", f.Members[0].Item.Name))
		}
	}
	return append([]taggedPackage{folders.mainPackage(main)}, packages...), problems, nil
}

func packageOf(f family, covers func(string) bool) taggedPackage {
	p := taggedPackage{name: f.Package, covers: covers}
	for _, member := range f.Members {
		p.releases = append(p.releases, commits.Release{Tag: member.Item, Version: member.Version, Covers: covers})
	}
	return p
}

// sharedRelease returns the commit of the whole repository's release that a package's first tag is a patch of,
// as v1.4.2 for cli-1.4.3, or "". Up to there the package was released with the rest.
func sharedRelease(first tag.Versioned[git.Tag], main family) string {
	for _, whole := range slices.Backward(main.Members) {
		if whole.Name == "" && whole.Version.NextPatch().Key() == first.Version.Key() && !whole.Item.Date.After(first.Item.Date) {
			return whole.Item.Commit
		}
	}
	return ""
}

// joinRenamed makes one family of those that name the same folder one after the other, as cli-0.2 and acme-cli-0.5.
// It has the later name.
func (l *folderLog) joinRenamed(families []family) (joined []family) {
	for _, f := range families {
		folders := l.named(f.Package)
		i := slices.IndexFunc(joined, func(other family) bool {
			return len(folders) == 1 && slices.Equal(l.named(other.Package), folders) && isApart(f, other)
		})
		if i < 0 {
			joined = append(joined, f)
			continue
		}
		both := family{Members: slices.Concat(joined[i].Members, f.Members)}
		both.Sort()
		both.Package = both.Members[len(both.Members)-1].Name
		joined[i] = both
	}
	return joined
}

// wasTrial reports whether a package only ever had pre-releases of its own, and
// the whole repository was still being released more than a year after the last.
func wasTrial(f, main family) bool {
	return slices.ContainsFunc(main.Members, func(whole tag.Versioned[git.Tag]) bool {
		return whole.Name == "" && !whole.Version.IsPrerelease() && !slices.ContainsFunc(f.Members, func(own tag.Versioned[git.Tag]) bool {
			return !own.Version.IsPrerelease() || own.Item.Date.AddDate(1, 0, 0).After(whole.Item.Date)
		})
	})
}

// isApart reports whether one family ends, in time and in versions, before the other begins.
func isApart(a, b family) bool {
	precedes := func(a, b family) bool {
		last, first := a.Members[len(a.Members)-1], b.Members[0]
		return version.Compare(last.Version, first.Version) < 0 && last.Item.Date.Before(first.Item.Date)
	}
	return precedes(a, b) || precedes(b, a)
}

// folderLog tells which commits changed which folders.
type folderLog struct {
	project  string
	commits  map[string]map[string]bool // by folder, with all that is below it
	packages map[string][]string        // the folders that have had a manifest, by [tag.Stem]
}

func (s *commitSource) readFolders(ctx context.Context, all []git.Commit) (*folderLog, error) {
	repo := s.repo
	if s.Fetched {
		var err error
		if repo, err = s.Clone.history(ctx, treesRepo, noBlobs); err != nil {
			return nil, err
		}
	}
	hashes := make([]string, len(all))
	for i, c := range all {
		hashes[i] = c.Hash
	}
	log := &folderLog{project: s.project, commits: map[string]map[string]bool{}, packages: map[string][]string{}}
	manifests := map[string]bool{}
	err := repo.EachChangedFile(ctx, hashes, func(commit, file string) {
		if isProjectMarker(path.Base(file)) {
			manifests[path.Dir(file)] = true
		}
		for dir := path.Dir(file); dir != "." && !log.commits[dir][commit]; dir = path.Dir(dir) {
			if log.commits[dir] == nil {
				log.commits[dir] = map[string]bool{}
			}
			log.commits[dir][commit] = true
		}
	})
	for _, dir := range slices.Sorted(maps.Keys(manifests)) {
		if dir != "." && !slices.ContainsFunc(strings.Split(dir, "/"), isSample) {
			stem := tag.Stem(dir, s.project)
			log.packages[stem] = append(log.packages[stem], dir)
		}
	}
	return log, err
}

// isSample is true of the folders whose packages are not the project's own.
func isSample(folder string) bool {
	return isPassedOver(entry{path: folder}) || slices.Contains([]string{"examples", "fixtures", "__fixtures__", "playground"}, folder)
}

// named returns the folders of a package. There are several if it has moved.
func (l *folderLog) named(name string) []string {
	found := l.packages[tag.Stem(name, l.project)]
	if len(found) == 0 && !tag.IsOfProject(name, l.project) && len(l.commits[name]) > 0 {
		return []string{name} // the tags give its very path, so it needs no manifest
	}
	if slices.Contains(found, name) && strings.Contains(name, "/") { // as Go tags its modules
		return []string{name}
	}
	// A folder with no manifest counts if it has the very name, unless it only holds the whole project's code.
	if len(found) == 0 && len(l.commits[name]) > 0 && !tag.IsOfProject(name, l.project) {
		return []string{name}
	}
	return found
}

func (l *folderLog) changing(folders ...string) func(hash string) bool {
	return func(hash string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return l.commits[folder][hash] })
	}
}

// mainPackage limits a tag such as name@2.0 to the commits in the folder of that name, if there
// is one. A tag without a name is about the whole repository.
func (l *folderLog) mainPackage(f family) taggedPackage {
	p := packageOf(f, nil)
	for i, member := range f.Members {
		if p.covers = nil; member.Name != "" && len(l.named(member.Name)) > 0 {
			p.covers = l.changing(l.named(member.Name)...)
		}
		p.releases[i].Covers = p.covers
	}
	return p
}
