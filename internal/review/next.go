package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/links/linked"
)

// NextVersion is the version that a product's unreleased notes call for, by Semantic Versioning.
type NextVersion struct {
	Version string
	Because Note // the first note that needs so large a step
}

// step is one of a version's three numbers.
type step int

const (
	noStep step = iota
	patch
	minor
	major
)

// nextVersions returns the product's next version, or none if nothing is unreleased or its versions are not semantic.
func nextVersions(product *linked.Product) []NextVersion {
	i := slices.IndexFunc(product.Releases, func(r *changelog.Release) bool { return r.IsPublished() && !r.Version.IsPrerelease() })
	if i < 0 || !isSemantic(product.Releases[i].Version) {
		return nil
	}
	last, coming := product.Releases[i].Version, product.Releases[:i]
	var next NextVersion
	largest := noStep
	for _, release := range coming {
		for _, note := range release.Notes {
			if s := stepFor(note, last); s > largest {
				largest, next = s, NextVersion{bump(last, s), Note{note, product}}
			}
		}
	}
	if largest == noStep {
		return nil
	}
	// A pre-release that is out has fixed the number already.
	if j := slices.IndexFunc(coming, (*changelog.Release).IsPublished); j >= 0 {
		planned := bump(coming[j].Version, noStep)
		if a, b := mustParse(planned), mustParse(next.Version); version.Compare(a, b) > 0 {
			next = NextVersion{Version: planned, Because: Note{Product: product}}
		}
	}
	return []NextVersion{next}
}

func mustParse(text string) version.Version {
	v, _ := version.Parse(text) // bump wrote it
	return v
}

func stepFor(note *changelog.Note, last version.Version) step {
	is := func(kinds ...string) bool {
		return slices.ContainsFunc(note.Kinds, func(kind string) bool { return slices.Contains(kinds, kind) })
	}
	switch stated := changesetStep(note); {
	case stated != noStep:
		return stated
	case breaks(note):
		return breakingStep(last)
	case is(changelog.KindFeature, changelog.KindDeprecation, changelog.KindAPIChange, changelog.KindImprovement, changelog.KindChange):
		return minor
	}
	return patch
}

// changesetStep returns the step that a note's changeset states, if it has one.
func changesetStep(note *changelog.Note) step {
	if !strings.Contains(note.File.Path, ".changeset/") {
		return noStep
	}
	return map[string]step{"Patch Changes": patch, "Minor Changes": minor, "Major Changes": major}[note.Section.Name()]
}

// breakingStep follows npm and Cargo, for which the minor number marks breaks before 1.0.
func breakingStep(v version.Version) step {
	if v.Major() == 0 {
		return minor
	}
	return major
}

// isSemantic is false for versions that are dates, or have four numbers.
func isSemantic(v version.Version) bool {
	const firstYear = 1900
	_, number, _ := strings.Cut(v.Series(), ".")
	return v.Major() < firstYear && v.Depth() <= 3 && !strings.Contains(v.String(), ".0"+number+".")
}

// bump returns the final version that is one step after v, with v's prefix.
func bump(v version.Version, s step) string {
	var numbers [3]int
	all := strings.Split(v.Base(), ".")
	for i, digits := range all[:min(len(all), len(numbers))] {
		numbers[i], _ = strconv.Atoi(digits)
	}
	if s != noStep {
		numbers[major-s]++
		clear(numbers[major-s+1:])
	}
	prefix := v.String()[:max(0, strings.IndexAny(v.String(), "0123456789"))]
	return fmt.Sprintf("%s%d.%d.%d", prefix, numbers[0], numbers[1], numbers[2])
}
