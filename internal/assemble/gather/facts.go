package gather

import (
	"context"
	"path/filepath"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/facts"
	"changesite/internal/source"
	"changesite/internal/source/git"
)

// addFacts reads the facts that the config names, and then those of the command line.
func (g *gatherer) addFacts(ctx context.Context) (problems diag.List) {
	g.Support = g.configuredSupport(ctx)
	for _, entry := range g.Config.Facts {
		entry.Path, entry.Ref = g.locate(entry.Path, entry.Git, entry.Ref)
		problems = append(problems, g.loadFacts(ctx, entry)...)
	}
	for _, path := range g.request.Facts {
		entry := config.Facts{At: diag.Position{File: git.WithoutCredentials(path)}, Path: path, Packages: g.request.Packages}
		problems = append(problems, g.loadFacts(ctx, entry)...)
	}
	return problems
}

// configuredSupport finds the config in its repository, so that each date can link to its line.
func (g *gatherer) configuredSupport(ctx context.Context) []facts.Support {
	if len(g.Config.Support) == 0 {
		return nil
	}
	file := facts.File{File: &changelog.File{Name: g.Config.File, Path: filepath.Base(g.Config.File)}}
	// The config has been read already, so a problem here only costs the link.
	if set, _ := source.LoadData(ctx, source.Spec{Location: g.Config.File}, g.options); len(set.Files) == 1 {
		file = factFiles(set)[0]
	}
	return facts.ConfiguredSupport(g.Config.Support, file)
}

func (g *gatherer) loadFacts(ctx context.Context, entry config.Facts) diag.List {
	set, problems := source.LoadData(ctx, source.Spec{Location: entry.Path, Ref: entry.Ref, Paths: entry.Paths}, g.options)
	g.addLocal(set.Local)
	read, found := facts.Read(factFiles(set))
	if problems = append(problems, found...); read.Len() == 0 && problems.Err() == nil {
		problems = append(problems, diag.Warningf(entry.At, "found no facts in %s", git.WithoutCredentials(entry.Path)).
			WithHint("Check the path, and any patterns under `paths`."))
	}
	g.Facts = append(g.Facts, facts.Entry{Set: read, At: entry.At, Packages: entry.Packages, Product: entry.Product})
	return problems
}

func factFiles(set source.Set) []facts.File {
	repository := changelog.NewRepository(set.Repository, set.Ref)
	var files []facts.File
	for _, file := range set.Files {
		files = append(files, facts.File{
			File:       &changelog.File{Name: file.Name, Path: file.Path, RepoPath: file.RepoPath},
			Repository: repository, Text: file.Text, Named: file.Named,
		})
	}
	return files
}
