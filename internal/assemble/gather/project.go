package gather

import (
	"context"
	"path/filepath"
	"slices"

	"changesite/internal/assemble"
	"changesite/internal/diag"
	"changesite/internal/source"
)

// notes is the sources that were loaded from one project, with their problems.
type notes struct {
	sources  []assemble.Source
	problems diag.List
}

// find adds the changelogs beside the config or in the working folder, or else that project's commits.
func (g *gatherer) find(ctx context.Context) diag.List {
	dir := filepath.Dir(g.Config.File)
	paths, skipped := source.WithoutIgnored(ctx, dir, source.Find(dir))
	var found notes
	for _, path := range paths {
		set, problems := source.Load(ctx, source.Spec{Location: path}, g.options)
		g.addLocal(set.Local)
		for i := range set.Files {
			// A RELEASES.md that was only found may describe the release process.
			set.Files[i].Named = set.Files[i].Named && len(paths) == 1
		}
		set.Finding = source.Found
		found.sources = append(found.sources, assemble.Source{Set: set, Found: true, Release: g.request.Release})
		found.problems = append(found.problems, problems...)
	}
	if len(paths) == 0 {
		g.addLocal(".")
	}
	if source.IsProject(dir) {
		found = g.complete(ctx, source.Spec{Location: dir}, found)
	}
	found.problems = append(found.problems, skipped...)
	if g.Sources = found.sources; len(g.Sources) == 0 {
		return append(found.problems, noChangelog(dir))
	}
	return found.problems
}

func noChangelog(dir string) diag.Problem {
	if dir == "." {
		dir = "this folder"
	}
	return diag.Errorf(diag.Position{}, "found no changelog in %s", dir).
		WithHint("Name one, as in `changesite build docs/CHANGES.md`, or list it under `sources` in changesite.yaml. " +
			"In a git repository, version tags such as v1.0.0 will do.")
}

// complete adds the notes that the project at spec keeps outside the files that were found: in fragments, or in commits.
func (g *gatherer) complete(ctx context.Context, spec source.Spec, found notes) notes {
	var first assemble.Source
	if len(found.sources) > 0 {
		first = found.sources[0]
	}
	fragments, problems := source.FindFragments(ctx, spec.Location, first.Set)
	found = g.orCommits(ctx, spec, found.without(fragments))
	if !fragments.Fetched {
		g.addLocal(fragments.Folders...)
	}
	if g.hasFragments = len(fragments.Folders) > 0; len(fragments.Documents) > 0 {
		fragments.Finding = source.Found
		found.sources = append(found.sources, assemble.Source{Set: fragments.Set, Found: first.Found, Product: first.Product})
	}
	return notes{found.sources, append(found.problems, problems...)}
}

// without drops the fragments that were taken for changelogs. If there are
// fragments, it also drops the error that the project has no notes.
func (n notes) without(fragments source.Fragments) notes {
	for i, s := range n.sources {
		n.sources[i].Files = slices.DeleteFunc(s.Files, func(file source.File) bool { return fragments.Holds(file.Name) })
	}
	n.problems = slices.DeleteFunc(n.problems, func(p diag.Problem) bool {
		return fragments.Holds(p.File) || len(fragments.Documents) > 0 && p.Severity == diag.Error && !source.IsFailure(p)
	})
	return n
}

// orCommits returns what was found in the project at spec. If that is no
// changelog, and the project has version tags, it returns the commits instead.
func (g *gatherer) orCommits(ctx context.Context, spec source.Spec, found notes) notes {
	if slices.ContainsFunc(found.problems, source.IsFailure) || assemble.HasChangelog(found.sources) {
		return found
	}
	set, problems, ok := source.LoadCommitsInstead(ctx, spec, g.options)
	if !ok {
		return found
	}
	commits := assemble.Source{Set: set}
	for _, s := range found.sources {
		commits.Product = s.Product
		for _, file := range s.Files {
			if s.Finding == source.Found {
				problems = append(problems, diag.Noticef(diag.Position{File: file.Name}, "skipped, as it lists no release").
					WithHint("To read it anyway, name it as a source."))
			}
		}
	}
	return notes{[]assemble.Source{commits}, append(problems, found.problems.Of(diag.Warning)...)}
}
