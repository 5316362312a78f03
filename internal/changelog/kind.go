package changelog

import "slices"

// The slugs of the kinds that all projects share.
const (
	KindSecurity      = "security"
	KindDeprecation   = "deprecation"
	KindRemoval       = "removal"
	KindAPIChange     = "api-change"
	KindFeature       = "feature"
	KindImprovement   = "improvement"
	KindChange        = "change"
	KindPerformance   = "performance"
	KindBug           = "bug"
	KindDocumentation = "documentation"
	KindDependency    = "dependency"
	KindFailingTest   = "failing-test"
	KindCleanup       = "cleanup"
	KindOther         = "other"
)

type kind struct{ slug, name string }

// kinds has the most important first.
var kinds = []kind{
	{KindSecurity, "Security"},
	{KindDeprecation, "Deprecation"},
	{KindRemoval, "Removal"},
	{KindAPIChange, "API change"},
	{KindFeature, "Feature"},
	{KindImprovement, "Improvement"},
	{KindChange, "Change"},
	{KindPerformance, "Performance"},
	{KindBug, "Bug fix"},
	{KindDocumentation, "Documentation"},
	{KindDependency, "Dependency"},
	{KindFailingTest, "Failing test"},
	{KindCleanup, "Cleanup"},
	{KindOther, "Other"},
}

// KindRank orders kinds for a reader. Kinds with a project's own name come last.
func KindRank(slug string) int {
	if i := slices.IndexFunc(kinds, func(k kind) bool { return k.slug == slug }); i >= 0 {
		return i
	}
	return len(kinds)
}

// KindName returns the name of a kind that all projects share, or "".
func KindName(slug string) string {
	if rank := KindRank(slug); rank < len(kinds) {
		return kinds[rank].name
	}
	return ""
}
