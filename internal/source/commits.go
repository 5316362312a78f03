package source

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/tag"
	"changesite/internal/source/commits"
	"changesite/internal/source/git"
)

// commitsPrefix, before a folder or a git URL, asks for the notes that its tags and commits give.
const commitsPrefix = changelog.CommitsPrefix

// commitSource is a repository whose commits are being read.
type commitSource struct {
	Set
	name      string // for messages
	project   string // the repository's name
	folder    string // the slash path that the notes are about, or "." for all
	repo      git.Repository
	head      string
	needsTags bool
	only      []string // if set, the tags whose releases are wanted
}

var (
	errNoRepository = errors.New("this is not a folder that git tracks")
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

// LoadCommitsOf reads the releases of some tags that are about a project as a whole. It
// reads none if all of them are on other branches than the one that is read.
func LoadCommitsOf(ctx context.Context, spec Spec, options Options, tags []string) (Set, diag.List) {
	s := &commitSource{only: tags}
	problems, err := s.load(ctx, spec, options)
	s.Finding = Found
	return s.Set, append(problems, s.explain(err)...)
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
		problem = diag.Errorf(s.at(), "reading commits needs git 2.29 or later, which is not installed").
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
	if s.only != nil {
		if families, err = s.narrow(ctx, families, head); len(families) == 0 {
			return nil, err
		}
	}
	return s.readLog(ctx, head, tags, families)
}

// narrow returns the one family that has the wanted tags, or none if none of them leads to head.
func (s *commitSource) narrow(ctx context.Context, families []family, head string) ([]family, error) {
	listing, err := s.repo.Output(ctx, "", "tag", "--merged", head)
	merged := strings.Fields(listing)
	for _, f := range families {
		if slices.ContainsFunc(f.Members, func(m tag.Versioned[git.Tag]) bool {
			return slices.Contains(s.only, m.Item.Name) && slices.Contains(merged, m.Item.Name)
		}) {
			// A pre-release that is not shown must leave its commits to the final release.
			members := slices.DeleteFunc(f.Members, func(m tag.Versioned[git.Tag]) bool {
				return m.Version.IsPrerelease() && !slices.Contains(s.only, m.Item.Name)
			})
			return []family{{Members: members}}, err
		}
	}
	return nil, err
}

// withOnly limits a document to the releases of the wanted tags.
func (s *commitSource) withOnly(doc format.Document) format.Document {
	if read, only := doc.Read, s.only; only != nil {
		doc.Read = func(doc format.Document, context *format.Context) format.Contents {
			contents := read(doc, context)
			contents.Listings = slices.DeleteFunc(contents.Listings, func(l format.Listing) bool { return !slices.Contains(only, l.Tag) })
			return contents
		}
	}
	return doc
}

func (s *commitSource) readLog(ctx context.Context, head string, tags []git.Tag, families []family) (diag.List, error) {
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
		s.Documents = append(s.Documents, s.withOnly(log.Document(s.name, p.name, p.releases)))
	}
	return problems, err
}
