package facts

import (
	"go.yaml.in/yaml/v4"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
)

// plutoFormat is the table of API versions of github.com/FairwindsOps/pluto, and the additions that its users write.
var plutoFormat = format{
	recognises: func(has func(string) bool) bool { return has("deprecated-versions") },
	read:       readPluto,
}

// plutoRow is one kind of one API version. An empty kind stands for all, and an empty release for "not yet".
type plutoRow struct {
	Version      yaml.Node `yaml:"version"`
	Kind         yaml.Node `yaml:"kind"`
	DeprecatedIn yaml.Node `yaml:"deprecated-in"`
	RemovedIn    yaml.Node `yaml:"removed-in"`
	Replacement  yaml.Node `yaml:"replacement-api"`
	AvailableIn  yaml.Node `yaml:"replacement-available-in"`
	Component    yaml.Node `yaml:"component"`

	Unknown map[string]yaml.Node `yaml:",inline"`
}

const plutoHint = "Give each row a `version`, a `kind`, and `deprecated-in` or `removed-in`."

func readPluto(file File) (set Set, problems diag.List) {
	var table struct {
		Rows []yaml.Node `yaml:"deprecated-versions"`
	}
	if err := file.decodeYAML(&table); err != nil {
		return Set{}, diag.ListOf(err)
	}
	for _, node := range table.Rows {
		f := termFields{File: file}
		if row := (plutoRow{}); f.decode(&node, &row, "this row", plutoHint) {
			if term := f.api(&row, node.Line); f.problems == nil {
				set.Terms = append(set.Terms, term)
				f.skip(row.Unknown, "version, kind, deprecated-in, removed-in, replacement-api, replacement-available-in and component")
			}
		}
		problems = append(append(problems, f.problems...), f.warnings...)
	}
	return set, problems
}

func (f *termFields) api(row *plutoRow, line int) Term {
	term := Term{
		Fact: Fact{changelog.Package{Name: f.text(&row.Component, "component")}, f.origin(line)},
		Term: changelog.Term{Name: f.name(&row.Version, "version"), Type: changelog.API},
	}
	if row.Kind.Value != "*" {
		term.Within = f.name(&row.Kind, "kind")
	}
	deprecated, removed := f.version(&row.DeprecatedIn, "deprecated-in"), f.version(&row.RemovedIn, "removed-in")
	replacement, available := f.text(&row.Replacement, "replacement-api"), f.version(&row.AvailableIn, "replacement-available-in")
	add := func(action changelog.Action, in version.Version) {
		step := Step{Origin: term.Origin, Action: action, Version: in, Replacement: replacement}
		if replacement != "" && !available.IsZero() && version.Compare(available, in) > 0 {
			step.Detail = "The replacement is available from " + available.String() + "."
		}
		term.Steps = append(term.Steps, step)
	}
	switch order := version.Compare(deprecated, removed); {
	case f.problems != nil:
	case term.Name == "":
		f.fail(line, plutoHint, "this row has no `version`")
	case deprecated.IsZero() && removed.IsZero():
		f.fail(line, plutoHint, "this row does not say when %s is deprecated or removed", term.Name)
	case removed.IsZero():
		add(changelog.Deprecated, deprecated)
		term.Gaps = []Gap{{After: deprecated}}
	case deprecated.IsZero() || order == 0:
		add(changelog.Removed, removed)
	case order > 0:
		f.fail(row.RemovedIn.Line, "Correct one of the two.",
			"%s is removed in %s, before it is deprecated in %s", term.Name, removed, deprecated)
	default:
		add(changelog.Deprecated, deprecated)
		add(changelog.Removed, removed)
	}
	return term
}
