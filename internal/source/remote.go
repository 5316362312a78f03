package source

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"regexp"

	"changesite/internal/diag"
	"changesite/internal/source/git"
)

// refSyntax leaves out what git would take for an option or a refspec.
var refSyntax = regexp.MustCompile(`^[^-+^\s:*?[\\~][^^\s:*?[\\~]*$`)

func loadRemote(ctx context.Context, spec Spec, options Options) (Set, diag.List) {
	at := diag.Position{File: git.WithoutCredentials(spec.Location)}
	if spec.Ref != "" && !refSyntax.MatchString(spec.Ref) {
		return Set{}, diag.List{badRef(at, spec.Ref)}
	}
	spec.Location = absoluteIfLocal(spec.Location)
	set, problems, err := fetch(ctx, spec, options)
	if err != nil {
		return Set{}, diag.List{fetchProblem(spec.Location, err)}
	}
	return set, problems
}

func badRef(at diag.Position, ref string) diag.Problem {
	return diag.Errorf(at, "%q cannot be the name of a branch, tag or commit", ref).
		WithHint("Correct the ref, or leave it out to read the default branch.")
}

// absoluteIfLocal makes a path fit for git, which runs in the cache.
func absoluteIfLocal(location string) string {
	if !IsRemote(location) {
		location, _ = filepath.Abs(location)
	}
	return location
}

func fetch(ctx context.Context, spec Spec, options Options) (set Set, problems diag.List, err error) {
	cache, err := openCache(ctx, spec.Location, options)
	if err != nil {
		return Set{}, nil, err
	}
	defer cache.close()

	set = Set{
		Repository: git.WebAddress(spec.Location), Ref: spec.Ref, Fetched: true,
		Clone: &Clone{location: spec.Location, ref: spec.Ref, options: options},
	}
	err = cache.use(ctx, filesRepo, func(repo git.Repository) (err error) {
		if problems, err = fetchFiles(ctx, repo, spec, &set); err == nil && spec.Ref == "" {
			set.Ref, err = defaultBranch(ctx, repo)
		}
		return err
	})
	if err != nil || spec.isData {
		return set, problems, err
	}
	err = cache.use(ctx, tagsRepo, func(repo git.Repository) (err error) {
		if err = fetchTags(ctx, repo, tipsOnly, noTrees); err == nil {
			set.TagDates, err = repo.TagDates(ctx)
		}
		return err
	})
	return set, problems, err
}

func fetchFiles(ctx context.Context, repo git.Repository, spec Spec, set *Set) (diag.List, error) {
	if err := fetchRef(ctx, repo, spec.Ref, tipsOnly, noBlobs); err != nil {
		return nil, err
	}
	commit, err := readCommit(ctx, repo, cachedRef(spec.Ref))
	if err != nil {
		return nil, err
	}
	if len(spec.Paths) == 0 && !spec.isData {
		if err := commit.load(ctx, possibleStubs(commit)); err != nil {
			return nil, err
		}
	}
	chosen := spec.choose(commit, true)
	if err := commit.load(ctx, append(chosen.paths(), chosen.manifests()...)); err != nil {
		return nil, err
	}
	files, problems := chosen.read()
	for i, file := range files {
		files[i].Dir, files[i].RepoPath, files[i].TreePath = path.Dir(file.Name), file.Path, file.Path
	}
	set.Files, set.Finding, set.Tree = files, chosen.finding, set.Clone.filesOf(ctx, commit)
	return problems, nil
}

func fetchProblem(location string, err error) diag.Problem {
	at := diag.Position{File: git.WithoutCredentials(location)}
	if problem, ok := errors.AsType[diag.Problem](err); ok {
		problem.File = cmp.Or(problem.File, at.File)
		return problem
	}
	switch {
	case errors.Is(err, errNotCached):
		return diag.Errorf(at, "%v", err).WithHint("Build once without --offline.")
	case git.IsMissing(err):
		return diag.Errorf(at, "reading a repository needs git 2.29 or later, which is not installed").
			WithHint("Install git, or download the changelog and name the file.")
	}
	return diag.Errorf(at, "cannot fetch: %v", err).
		WithHint("Check the ref, and that this is a URL that git clone accepts without asking for a password. " +
			"With --offline, the last fetch is used.")
}
