package dedupe

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/config"
	"changesite/internal/diag"
)

func appliesTo(set config.PRSet, product *changelog.Product) bool {
	return set.Product == "" || changelog.Slug(set.Product) == product.Name
}

// separations has, for each PR, the lists under separate that name it.
type separations map[int][]int

func separationsOf(product *changelog.Product, cfg *config.Config) separations {
	lists := separations{}
	for i, set := range cfg.Separate {
		if appliesTo(set, product) {
			for _, pr := range set.PRs {
				lists[pr] = append(lists[pr], i)
			}
		}
	}
	return lists
}

func (s separations) keepApart(a, b *strand) bool {
	return a.pr != b.pr && slices.ContainsFunc(s[a.pr], func(list int) bool {
		_, found := slices.BinarySearch(s[b.pr], list)
		return found
	})
}

// mergeConfigured joins the PRs that stand together under merge.
func mergeConfigured(product *changelog.Product, cfg *config.Config, byPR map[int][]*strand) {
	for _, set := range cfg.Merge {
		if !appliesTo(set, product) {
			continue
		}
		var found []*strand
		for _, pr := range set.PRs {
			found = append(found, byPR[pr]...)
		}
		slices.SortFunc(found, compareOriginality) // so that each strand moves once
		for _, s := range found {
			merge(found[0], s, Config)
		}
	}
}

// CheckConfig reports the products and PRs under merge and separate that no
// changelog has, and pairs that are under both.
func CheckConfig(products []*changelog.Product, cfg *config.Config) diag.List {
	if len(cfg.Merge)+len(cfg.Separate) == 0 {
		return nil
	}
	credited := map[string]map[int]int{"": {}} // by how many notes, in a product or in all
	var names []string
	for _, product := range products {
		credited[product.Name], names = map[int]int{}, append(names, product.Name)
		for note := range product.Notes() {
			for _, pr := range note.PRs {
				credited[""][pr.Number]++
				credited[product.Name][pr.Number]++
			}
		}
	}
	var problems diag.List
	for _, set := range slices.Concat(cfg.Merge, cfg.Separate) {
		known, of := credited[changelog.Slug(set.Product)], ""
		if known == nil {
			problems = append(problems, diag.Warningf(set.At, "there is no product %q", set.Product).
				WithHint("The nearest is %s.", diag.Nearest(set.Product, names)))
			continue
		} else if set.Product != "" {
			of = " of " + set.Product
		}
		for _, pr := range set.PRs {
			if known[pr] == 0 {
				problems = append(problems, diag.Warningf(set.At, "no note%s credits #%d", of, pr).
					WithHint("Correct the number, or remove it."))
			}
		}
	}
	for _, product := range products {
		problems = append(problems, checkSizes(product, cfg, credited[product.Name])...)
	}
	return append(problems, checkConflicts(cfg)...)
}

// checkSizes reports the first list under merge that makes a change too large, alone
// or with the lists that share a PR with it.
func checkSizes(product *changelog.Product, cfg *config.Config, credited map[int]int) diag.List {
	joined := map[int][]int{} // each PR with all that it is merged with
	for _, set := range cfg.Merge {
		if !appliesTo(set, product) {
			continue
		}
		var prs []int
		notes := 0
		for _, pr := range set.PRs {
			if credited[pr] == 0 || slices.Contains(prs, pr) {
				continue
			}
			if joined[pr] == nil {
				joined[pr] = []int{pr}
			}
			for _, other := range joined[pr] {
				prs, notes = append(prs, other), notes+credited[other]
			}
			if notes > maxNotes {
				return diag.List{diag.Errorf(set.At, "this merge makes a change of more than %d notes", maxNotes).
					WithHint("List only the PRs of one change: its original and its backports.")}
			}
		}
		for _, pr := range prs {
			joined[pr] = prs
		}
	}
	return nil
}

func checkConflicts(cfg *config.Config) diag.List {
	merged := map[int][]*config.PRSet{}
	for i := range cfg.Merge {
		for _, pr := range collect.Distinct(slices.Clone(cfg.Merge[i].PRs)) {
			merged[pr] = append(merged[pr], &cfg.Merge[i])
		}
	}
	var problems diag.List
	for _, apart := range cfg.Separate {
		both := map[*config.PRSet][]int{}
		for _, pr := range collect.Distinct(slices.Clone(apart.PRs)) {
			for _, together := range merged[pr] {
				if apart.Product != "" && together.Product != "" && changelog.Slug(apart.Product) != changelog.Slug(together.Product) {
					continue
				}
				if both[together] = append(both[together], pr); len(both[together]) == 2 {
					first := both[together][0]
					problem := diag.Errorf(apart.At, "#%d and #%d are also under merge, on line %d", first, pr, together.At.Line)
					problems = append(problems, problem.WithHint("Keep them under merge or under separate."))
				}
			}
		}
	}
	return problems
}
