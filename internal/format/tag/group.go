package tag

import (
	"cmp"
	"maps"
	"slices"

	"changesite/internal/changelog/version"
)

// Versioned is something that has a version tag.
type Versioned[T any] struct {
	Item    T
	Name    string // in the tag
	Version version.Version
}

// Family is the tags of one package, from the lowest version to the highest.
type Family[T any] struct {
	Package string // "" for the project as a whole
	Members []Versioned[T]
}

// Group sorts items into families by their tags, and returns apart those that
// name no version. The project's own family is first, and then the larger ones.
func Group[T any](items []T, tagOf func(T) string, repository string) (families []Family[T], others []T) {
	var all []Versioned[T]
	dotted := 0
	for _, item := range items {
		if name, v, ok := Split(tagOf(item)); ok {
			all = append(all, Versioned[T]{item, name, v})
			dotted += min(v.Depth()-1, 1)
		} else {
			others = append(others, item)
		}
	}
	byPackage := map[string][]Versioned[T]{}
	for _, member := range all {
		switch {
		case member.Version.Depth() == 1 && (member.Name != "" || !isBare(member.Version)) && 2*dotted > len(all):
			others = append(others, member.Item) // such as issue-12
		case IsOfProject(member.Name, repository):
			byPackage[""] = append(byPackage[""], member)
		default:
			byPackage[member.Name] = append(byPackage[member.Name], member)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byPackage)) {
		families = append(families, Family[T]{name, byPackage[name]})
		families[len(families)-1].Sort()
	}
	slices.SortStableFunc(families, func(a, b Family[T]) int {
		return cmp.Or(cmp.Compare(min(len(a.Package), 1), min(len(b.Package), 1)), cmp.Compare(len(b.Members), len(a.Members)))
	})
	return families, others
}

// isBare is true of "v2", and not of "2-1" or "20240105".
func isBare(v version.Version) bool { return v.String() == "v"+v.Base() }

// Sort orders the members by version. Of two spellings of one, the longer is first.
func (f Family[T]) Sort() {
	slices.SortStableFunc(f.Members, func(a, b Versioned[T]) int {
		return cmp.Or(version.Compare(a.Version, b.Version), cmp.Compare(b.Version.Depth(), a.Version.Depth()))
	})
}
