package gather

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"changesite/internal/assemble"
	"changesite/internal/assemble/evidence"
	"changesite/internal/diag"
	"changesite/internal/source"
	"changesite/internal/source/git"
)

// project is a folder or repository whose notes nobody named.
type project struct {
	spec     source.Spec
	files    assemble.Source
	problems diag.List
}

// find adds the notes of the project beside the config or in the working folder.
func (g *gatherer) find(ctx context.Context) diag.List {
	dir := filepath.Dir(g.Config.File)
	set, problems := source.Search(ctx, dir, g.options)
	if g.addLocal(set.Searched...); len(set.Searched) == 0 {
		g.addLocal(".")
	}
	p := project{source.Spec{Location: dir}, assemble.Source{Set: set, Release: g.request.Release, Memory: g.request.Memory}, problems}
	if problems = g.addProject(ctx, p, source.IsProject(dir)); len(g.Sources) == 0 {
		return append(problems, noChangelog(dir))
	}
	return problems
}

func noChangelog(dir string) diag.Problem {
	if dir == "." {
		dir = "this folder"
	}
	return diag.Errorf(diag.Position{}, "found no changelog in %s", dir).
		WithHint("Name one, as in `changesite build docs/CHANGES.md`, or list it under `sources` in changesite.yaml. " +
			"In a git repository, version tags such as v1.0.0 are enough.")
}

// addProject adds the files that the evidence speaks for. From the top of a project,
// it also adds the notes that are kept outside such files: in commits, and in fragments.
func (g *gatherer) addProject(ctx context.Context, p project, isTop bool) diag.List {
	var fragments source.Fragments
	var ofFragments diag.List
	if isTop {
		fragments, ofFragments = source.FindFragments(ctx, p.spec.Location, p.files.Set)
		p.drop(fragments)
	}
	posts := g.findPosts(ctx, &p)
	breaks := p.takeBreaks()
	choice := p.files.Weigh()
	g.PassedOver = append(g.PassedOver, choice.PassedOver...)
	switch {
	case p.files.HasChangelog():
		g.addChosen(&p, choice)
		p.problems = append(p.problems, g.addUnlisted(ctx, p, choice)...)
	case isTop && g.addCommits(ctx, &p, choice):
	default: // assembling says why each file has no release
		p.files.Files, breaks = append(p.files.Files, breaks...), nil
		p.files.KeepUsual()
		g.addChosen(&p, evidence.Choice{})
	}
	if len(breaks) > 0 {
		g.Sources = append(g.Sources, p.files.WithBreaks(breaks))
	}
	if !fragments.Fetched {
		g.addLocal(fragments.Folders...)
	}
	if len(fragments.Documents) > 0 {
		fragments.Finding = source.Found
		g.Sources = append(g.Sources, assemble.Source{Set: fragments.Set, Product: p.files.Product})
	}
	g.Sources = append(g.Sources, posts...)
	return append(p.problems, ofFragments...)
}

// drop removes the fragments that were taken for changelogs. If there are
// fragments, it also drops the error that the project has no notes.
func (p *project) drop(fragments source.Fragments) {
	p.files.Files = slices.DeleteFunc(p.files.Files, func(file source.File) bool { return fragments.Holds(file.Name) })
	p.problems = slices.DeleteFunc(p.problems, func(problem diag.Problem) bool {
		return fragments.Holds(problem.File) || len(fragments.Documents) > 0 && problem.Severity == diag.Error && !source.IsFailure(problem)
	})
}

// takeBreaks removes the lists of breaking changes from the project's files, and returns them.
func (p *project) takeBreaks() (breaks []source.File) {
	p.files.Files = slices.DeleteFunc(p.files.Files, func(file source.File) bool {
		if file.ListsBreaks() {
			breaks = append(breaks, file)
		}
		return file.ListsBreaks()
	})
	return breaks
}

// keepChosen drops the files that were not chosen, with their problems.
func (p *project) keepChosen() {
	dropped := p.files.KeepChosen()
	p.problems = slices.DeleteFunc(p.problems, func(problem diag.Problem) bool { return dropped[problem.File] })
}

func (g *gatherer) addChosen(p *project, choice evidence.Choice) {
	p.keepChosen()
	if p.problems = append(p.problems, choice.Problems...); len(p.files.Files)+len(p.files.Documents) > 0 {
		g.Sources = append(g.Sources, p.files)
	}
}

// addCommits adds the commits of a project that has no changelog. It reports false if that has no version tags either.
func (g *gatherer) addCommits(ctx context.Context, p *project, choice evidence.Choice) bool {
	if slices.ContainsFunc(p.problems, source.IsFailure) {
		return false
	}
	set, problems, ok := source.LoadCommitsInstead(ctx, p.spec, g.options)
	if ok {
		g.Sources = append(g.Sources, assemble.Source{Set: set, Product: p.files.Product})
		p.keepChosen()
		p.problems = slices.Concat(problems, choice.Problems, p.problems.Of(diag.Warning))
	}
	return ok
}

// addUnlisted makes notes from the commits for the project's latest releases, if no file has them.
// Otherwise the site would offer an old release, or some package's, as the latest.
func (g *gatherer) addUnlisted(ctx context.Context, p project, choice evidence.Choice) diag.List {
	if len(choice.Unlisted) == 0 || choice.Rootless && p.files.Product != "" {
		return nil
	}
	tags := diag.Some(choice.Unlisted, func(name string) string { return name })
	set, problems := source.LoadCommitsOf(ctx, p.spec, g.options, choice.Unlisted)
	if failures := problems.Of(diag.Error); len(failures) > 0 {
		return diag.List{diag.Warningf(diag.Position{}, "the site lacks %s: no changelog lists it, and %s", tags, failures[0].Message).
			WithHint("%s To publish only the changelogs, list them under `sources` in the config.", failures[0].Hint)}
	}
	if len(set.Documents) == 0 {
		return nil
	}
	commits := assemble.Source{Set: set, Product: p.files.Product}
	if choice.Rootless {
		commits.Product = git.RepositoryName(cmp.Or(set.Repository, evidence.TopOf(p.files.Files[0])))
		g.Sources = slices.Insert(g.Sources, len(g.Sources)-1, commits) // the first source has the root
		return nil
	}
	g.Sources = append(g.Sources, commits)
	return diag.List{diag.Noticef(diag.Position{}, "no changelog has %s, so the notes are made from the commits", tags).
		WithHint("To use the releases on a forge, or only the changelogs, list them under `sources` in the config.")}
}
