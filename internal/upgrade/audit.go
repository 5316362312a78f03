package upgrade

import (
	"context"
	"io"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/infer/advisory"
)

// Audit has the known issues of a version, or of the target of an upgrade.
type Audit struct {
	From End
	To   *End // nil if only From is audited
	Advice
	Findings *Findings // nil until files are checked
}

// End is a version that an audit was asked about.
type End struct {
	advisory.Target
	Typed string // see [Found]
}

// NewAudit audits a version, or the upgrade from it if toName is not empty. Both
// are named as users type them. An error is a [diag.Problem] or a list of them.
func NewAudit(c *catalog.Catalog, fromName, toName string) (*Audit, error) {
	names := NamesOf(c)
	from, problems := findEnd(c, names, fromName)
	audit, to := &Audit{From: from}, from
	if toName != "" {
		var more diag.List
		to, more = findEnd(c, names, toName)
		audit.To, problems = &to, append(problems, more...)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	if version.Compare(from.Version, to.Version) > 0 {
		return nil, diag.Errorf(diag.Position{}, "%s is newer than %s", from.Version, to.Version).
			WithHint("Name the older release first: %s --to %s.", to.Version, from.Version)
	}
	audit.Advice = NewAdviser(c).Advise(from.Target, to.Target)
	return audit, nil
}

// CheckFiles looks in the files and folders at paths for the terms that the
// upgrade affects. An error is a [diag.Problem].
func (a *Audit) CheckFiles(ctx context.Context, c *catalog.Catalog, paths []string, stdin io.Reader) error {
	list := ChecklistOf(c)
	files, err := list.Vocabulary().Paths(ctx, paths, stdin)
	if err != nil {
		return err
	}
	var to *changelog.Release
	if a.To != nil {
		to = a.To.Release
	}
	a.Findings = list.Find(c, a.From.Release, to, files)
	return nil
}

// findEnd also knows the fixed versions that the changelogs lack, as an audit may recommend one.
func findEnd(c *catalog.Catalog, names *Names, name string) (End, diag.List) {
	found, problems := names.Find(name)
	if problems == nil {
		return End{advisory.TargetOf(found.Release), found.Typed}, nil
	}
	for cut, key := range split(name).keys(names.Stages) {
		i := slices.IndexFunc(c.Targets, func(t advisory.Target) bool { return t.Release != nil && split(t.Version.String()).key() == key })
		if i >= 0 && cut > 0 {
			return End{c.Targets[i], name}, nil
		} else if i >= 0 {
			return End{Target: c.Targets[i]}, nil
		}
	}
	return End{}, problems
}
