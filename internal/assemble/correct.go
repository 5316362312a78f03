package assemble

import (
	"cmp"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/text/markdown"
)

// applyCorrections changes or hides the notes that the config selects.
func applyCorrections(products []*changelog.Product, corrections []config.Correction) diag.List {
	if len(corrections) == 0 {
		return nil
	}
	var problems diag.List
	s := newSelector(products)
	for _, c := range corrections {
		if problem := markdown.CheckLimits(c.At, c.Text); problem != nil {
			problems = append(problems, *problem)
			continue
		}
		selected := s.find(c)
		for _, i := range selected {
			note := s.notes[i]
			if c.Text != "" && !c.Hide && !note.Corrected {
				s.reworded = append(s.reworded, i)
			}
			rewrite(s.productOf[note.Release], note, c)
			s.hidden[note] = c.Hide
		}
		if len(selected) == 0 {
			problems = append(problems, diag.Warningf(c.At, "this entry under `notes` matches no note").
				WithHint("Check its pr, match and release, or remove it."))
		}
	}
	for release := range s.productOf {
		release.Remove(func(note *changelog.Note) bool { return s.hidden[note] })
	}
	return problems
}

func rewrite(p *changelog.Product, note *changelog.Note, c config.Correction) {
	if c.Text != "" && !c.Hide {
		format.SetText(note, markdown.StripComments(c.Text))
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
			name, _ = changelog.CutSIGPrefix(name)
			if slug := cmp.Or(p.SIGForms[changelog.Slug(name)], changelog.Slug(name)); slug != "" {
				note.SIGs = collect.AppendNew(note.SIGs, slug)
				p.SIGNames[slug] = cmp.Or(p.SIGNames[slug], name)
			}
		}
	}
	correctEffects(note, c)
	if c.ActionRequired != nil {
		note.ActionRequired = *c.ActionRequired
	}
}
