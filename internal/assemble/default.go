package assemble

import (
	"slices"
	"strings"

	"changesite/internal/assemble/evidence"
	"changesite/internal/changelog"
)

// putDefaultFirst moves a monorepo's main package to the front of bundles, which
// are sorted by source, depth and size. It only chooses within the first source.
// A changelog in a folder above all the others stays first, unless it is abandoned.
func putDefaultFirst(bundles []*bundle) {
	rivals := bundles
	if end := slices.IndexFunc(bundles, func(b *bundle) bool { return b.source != bundles[0].source }); end >= 0 {
		rivals = bundles[:end]
	}
	if len(rivals) < 2 || slices.ContainsFunc(rivals, func(b *bundle) bool { return b.inputs[0].from.Product != "" }) {
		return
	}
	repository := evidenceOf(rivals)
	var contenders []evidence.Contender
	for _, b := range rivals {
		product := evidence.Product{Name: b.name, Folder: b.folder()}
		contenders = append(contenders, evidence.Contender{Product: product, Text: b.inputs[0].Text})
	}
	first, top := 0, rivals[0].inputs[0].home()+"/"
	if !slices.ContainsFunc(rivals[1:], func(b *bundle) bool { return !strings.HasPrefix(b.inputs[0].home(), top) }) {
		if !repository.IsAbandoned(contenders[0]) {
			return
		}
		first = 1
	}
	i := first + repository.Root(contenders[first:])
	best := bundles[i]
	copy(bundles[1:], bundles[:i])
	bundles[0] = best
}

// evidenceOf returns that of the bundles' source. If it has no origin, their links give its address.
func evidenceOf(bundles []*bundle) *evidence.Repository {
	from := bundles[0].inputs[0].from
	if from.Repository != "" {
		return from.evidence
	}
	var texts []string
	for _, b := range bundles {
		texts = append(texts, b.texts()...)
	}
	return evidence.Of(inferRepository(texts, "", changelog.Repository{}).URL, from.Tree, from.TagDates)
}
