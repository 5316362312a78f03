package upgrade

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/infer/advisory"
	"changesite/internal/upgrade/scan"
)

// Audit has the known issues of a version, or of the target of an upgrade.
type Audit struct {
	From End
	To   *End // nil if only From is audited
	// Oldest is set if From is older than every release that has notes. From has no Release then.
	Oldest *changelog.Release
	Advice
	// NewerTags are later versions that git has and the notes lack, so that the advice knows nothing of their fixes.
	NewerTags []string
	Intros    Intros    // of the releases on the way
	Findings  *Findings // nil until files are checked
}

// End is a version that an audit was asked about.
type End struct {
	advisory.Target
	Typed string // see [Found]
	// OnlyFacts says that the changelogs lack the version's whole series. Release is then the last before it.
	OnlyFacts bool
}

// NewAudit audits a version, or the upgrade from it if toName is not empty. Both
// are named as users type them. An error is a [diag.Problem] or a list of them.
func NewAudit(c *catalog.Catalog, fromName, toName string) (*Audit, error) {
	names := NamesOf(c)
	from, problems := findEnd(c, names, fromName)
	audit := &Audit{}
	if v, oldest := archived(c, fromName); problems != nil && oldest != nil {
		from, audit.Oldest, problems = End{Target: advisory.Target{Version: v}}, oldest, nil
	}
	audit.From = from
	to := from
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
	audit.Advice, audit.NewerTags = NewAdviser(c).Advise(from.Target, to.Target), newerTags(c, to.Version)
	if audit.To != nil {
		audit.Intros = IntrosBetween(c, from.Release, to.Release)
	}
	return audit, nil
}

// archived returns the version that a name spells, and the oldest release if that is newer.
func archived(c *catalog.Catalog, name string) (version.Version, *changelog.Release) {
	v, ok := version.Parse(name)
	if oldest := c.Releases[len(c.Releases)-1]; ok && !oldest.Version.IsUnreleased() && version.Compare(v, oldest.Version) < 0 {
		return v, oldest
	}
	return v, nil
}

// CheckFiles looks in the files and folders at paths for the terms that the
// upgrade affects. An error is a [diag.Problem].
func (a *Audit) CheckFiles(ctx context.Context, c *catalog.Catalog, paths []string, stdin io.Reader) error {
	list := ChecklistOf(c)
	files, err := list.Vocabulary.Paths(ctx, paths, stdin)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(files, func(f scan.File) bool { return f.Skipped == "" }) {
		return nothingRead(paths, files)
	}
	var to *advisory.Target
	if a.To != nil {
		to = &a.To.Target
	}
	a.Findings = list.Find(c, a.From.Target, to, files)
	return nil
}

// nothingRead is an error, since an audit of no file would pass any check.
func nothingRead(paths []string, skipped []scan.File) error {
	why := "there is none in " + strings.Join(paths, " or ")
	if len(skipped) > 0 {
		why = fmt.Sprintf("%s is skipped (%s)", skipped[0].Name, skipped[0].Skipped)
	}
	if len(skipped) > 1 {
		why += ", as are all the others"
	}
	return diag.Errorf(diag.Position{}, "the audit read no file: %s", why).
		WithHint("Give --against a text file of up to 16 MiB, or a folder that has one.")
}

// findEnd also knows the fixed versions that the changelogs lack, as an audit may recommend one.
func findEnd(c *catalog.Catalog, names *Names, name string) (End, diag.List) {
	found, problems := names.Find(name)
	if problems == nil {
		return End{Target: advisory.TargetOf(found.Release), Typed: found.Typed}, nil
	}
	for cut, key := range split(name).keys(names.Stages) {
		i := slices.IndexFunc(c.Targets, func(t advisory.Target) bool { return t.Release != nil && split(t.Version.String()).key() == key })
		if i >= 0 && cut > 0 {
			return End{Target: c.Targets[i], Typed: name}, nil
		} else if i >= 0 {
			return End{Target: c.Targets[i]}, nil
		}
	}
	if end, ok := endByFacts(c, name); ok {
		return end, nil
	}
	return End{}, problems
}
