package changelog

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/distinct"
	"changesite/internal/markdown"
	"changesite/internal/version"
)

// applyCorrections changes or hides the notes that the config selects.
func applyCorrections(products []*Product, corrections []config.Correction) diag.List {
	var problems diag.List
	for _, c := range corrections {
		if problem := markdown.CheckLimits(c.At, c.Text); problem != nil {
			problems = append(problems, *problem)
			continue
		}
		matched := 0
		for _, product := range products {
			matched += product.correct(c)
		}
		if matched == 0 {
			problems = append(problems, diag.Warningf(c.At, "this entry under notes matches no note").
				WithHint("Check its pr, match and release, or remove it."))
		}
	}
	return problems
}

// correct applies one correction, and returns how many notes it selected.
func (p *Product) correct(c config.Correction) (matched int) {
	only, _ := version.Parse(c.Release)
	wanted := phrase(c.Match)
	selects := func(note *Note) bool {
		return (c.PR == 0 || note.Credits(c.PR)) &&
			(c.Match == "" || wanted != "" && strings.Contains(phrase(note.Body.Plain), wanted))
	}
	for _, release := range p.Releases {
		if c.Release != "" && version.Compare(only, release.Version) != 0 {
			continue
		}
		for _, note := range release.Notes {
			if selects(note) {
				matched++
				p.rewrite(note, c)
			}
		}
		if c.Hide {
			release.remove(selects)
		}
	}
	return matched
}

func (p *Product) rewrite(note *Note, c config.Correction) {
	if c.Text != "" && !c.Hide {
		note.setText(c.Text, markdown.Parse(c.Text))
		note.Corrected = true
	}
	if c.Kinds != nil {
		kinds := newKindReader(p, nil)
		note.Kinds, note.Tag = nil, ""
		for _, kind := range c.Kinds {
			kinds.add(note, kind)
		}
	}
	if c.SIGs != nil {
		note.SIGs = nil
		for _, name := range c.SIGs {
			name, _ = cutSIGPrefix(name)
			if slug := Slug(name); slug != "" {
				note.SIGs = distinct.Append(note.SIGs, slug)
				p.SIGNames[slug] = cmp.Or(p.SIGNames[slug], name)
			}
		}
	}
	if c.ActionRequired != nil {
		note.ActionRequired = *c.ActionRequired
	}
}

// Credits reports whether the note credits a PR.
func (n *Note) Credits(number int) bool {
	return slices.ContainsFunc(n.PRs, func(pr PR) bool { return pr.Number == number })
}
