package source

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"time"

	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/format/tag"
	"changesite/internal/source/commits"
	"changesite/internal/source/git"
)

// commitsPrefix, before a folder or a git URL, asks for the notes that its tags and commits give.
const commitsPrefix = "commits:"

// commitSource is a repository whose commits are being read.
type commitSource struct {
	Set
	name      string // for messages
	project   string // the repository's name
	folder    string // the slash path that the notes are about, or "." for all
	repo      git.Repository
	head      string
	needsTags bool
}

var (
	errNoRepository = errors.New("this is no tracked folder of a git repository")
	errNoCommit     = errors.New("there is no commit to read")
	errNoTags       = errors.New("no tag names a version")
)

// loadCommits reads spec, whose location is without its prefix.
func loadCommits(ctx context.Context, spec Spec, options Options) (Set, diag.List) {
	s := &commitSource{}
	problems, err := s.load(ctx, spec, options)
	return s.Set, append(problems, s.explain(err)...)
}

// LoadCommitsInstead reads the commits of a project that has no changelog. It
// reports false if that is no git repository with version tags.
func LoadCommitsInstead(ctx context.Context, spec Spec, options Options) (Set, diag.List, bool) {
	s := &commitSource{needsTags: true}
	problems, err := s.load(ctx, spec, options)
	s.Finding = Found
	return s.Set, append(problems, s.explain(err)...),
		!errors.Is(err, errNoRepository) && !errors.Is(err, errNoCommit) && !errors.Is(err, errNoTags)
}

func (s *commitSource) load(ctx context.Context, spec Spec, options Options) (diag.List, error) {
	spec.Location = cmp.Or(spec.Location, ".")
	s.name, s.folder = commitsPrefix+git.WithoutCredentials(spec.Location), "."
	if err := s.open(ctx, spec, options); err != nil {
		return nil, err
	}
	return s.read(ctx)
}

func (s *commitSource) explain(err error) diag.List {
	problem, isProblem := errors.AsType[diag.Problem](err)
	switch {
	case err == nil:
		return nil
	case isProblem:
	case errors.Is(err, errNoRepository), errors.Is(err, errNoCommit):
		problem = diag.Errorf(s.at(), "%v", err).
			WithHint("Name a checkout, as in commits:., or a git URL, and check the ref if you gave one.")
	case git.IsMissing(err):
		problem = diag.Errorf(s.at(), "reading commits takes git 2.29 or later, which is not installed").
			WithHint("Install git, or name a changelog.")
	default:
		problem = diag.Errorf(s.at(), "cannot read the commits: %v", err).
			WithHint("Make sure that git works there, and that the clone has all its commits and trees.")
	}
	return diag.List{problem}
}

func (s *commitSource) at() diag.Position { return diag.Position{File: s.name} }

func (s *commitSource) open(ctx context.Context, spec Spec, options Options) (err error) {
	if len(spec.Paths) > 0 {
		return diag.Errorf(s.at(), "paths does not apply to commits").WithHint("Name the folder itself, as in commits:packages/cli.")
	}
	if spec.Ref != "" && !refSyntax.MatchString(spec.Ref) {
		return badRef(s.at(), spec.Ref)
	}
	if IsRemote(spec.Location) || isBareRepository(spec.Location) {
		location := absoluteIfLocal(spec.Location)
		s.Set = Set{Repository: git.WebAddress(location), Ref: spec.Ref, Fetched: true}
		s.Clone = &Clone{location: location, ref: spec.Ref, options: options}
		s.project = git.RepositoryName(location)
		s.repo, s.head, err = s.Clone.Commits(ctx)
		return err
	}
	dir := realPath(spec.Location)
	top, folder, ok := findCheckout(dir)
	if dir == "" || !ok {
		return errNoRepository
	}
	s.repo, s.head, s.folder = git.Repository{Dir: top, Offline: true}, cmp.Or(spec.Ref, "HEAD"), folder
	s.Clone, s.Tree = &Clone{checkout: top}, newFolderFS(ctx, top)
	s.Repository, s.Ref = originOf(ctx, s.repo)
	s.project = git.RepositoryName(cmp.Or(s.Repository, filepath.ToSlash(top)))
	return nil
}

func (s *commitSource) read(ctx context.Context) (diag.List, error) {
	if shallow, err := s.repo.IsShallow(ctx); err != nil {
		return nil, err
	} else if shallow {
		return nil, diag.Errorf(s.at(), "the clone is shallow, so it lacks the commits that the notes are made of").
			WithHint("Run `git fetch --unshallow --tags`, or check out with `fetch-depth: 0` on GitHub and `GIT_DEPTH: 0` on GitLab.")
	}
	head, _ := s.repo.Line(ctx, "rev-parse", "--quiet", "--verify", s.head+"^{commit}")
	if head == "" {
		return nil, errNoCommit
	}
	tags, err := s.repo.Tags(ctx)
	if err != nil {
		return nil, err
	}
	families, _ := tag.Group(tags, func(t git.Tag) string { return t.Name }, s.project)
	if len(families) == 0 && s.needsTags {
		return nil, errNoTags
	}
	s.TagDates = map[string]time.Time{}
	tips := []string{head}
	for _, t := range tags {
		s.TagDates[t.Name], tips = t.Date, append(tips, t.Commit)
	}
	all, err := s.repo.Log(ctx, tips)
	if err != nil {
		return nil, err
	}
	packages, problems, err := s.packagesOf(ctx, families, all)
	log := commits.NewLog(all)
	for _, p := range packages {
		p.releases = append(p.releases, commits.Release{Tag: git.Tag{Commit: head}, Version: version.Unreleased, Covers: p.covers})
		s.Documents = append(s.Documents, log.Document(s.name, p.name, p.releases))
	}
	return problems, err
}
