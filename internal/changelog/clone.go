package changelog

import "slices"

// Clone returns a release with sections, notes and prose of its own, which may
// be moved, changed and added to without effect on r. The elements of a note's
// lists are still shared, so replace a list rather than write into it.
func (r *Release) Clone() *Release {
	clone := *r
	clone.Body = r.Body.clone(map[*Section]*Section{})
	clone.Reindex()
	return &clone
}

// clone copies s and what is below it. clones has the copies of the sections above it.
func (s *Section) clone(clones map[*Section]*Section) *Section {
	clone := *s
	clones[s] = &clone
	clone.Parent, clone.Blocks = clones[s.Parent], slices.Clone(s.Blocks)
	for i, block := range s.Blocks {
		switch {
		case block.Note != nil:
			clone.Blocks[i].Note = block.Note.cloneIn(clones[block.Note.Section])
		case block.Prose != nil:
			clone.Blocks[i].Prose = new(*block.Prose)
		case block.Section != nil:
			clone.Blocks[i].Section = block.Section.clone(clones)
		}
	}
	return &clone
}

func (n *Note) cloneIn(section *Section) *Note {
	clone := *n
	clone.Section = section
	// A clipped list is copied by the first append to it.
	clone.PRs, clone.Issues, clone.Commits = slices.Clip(n.PRs), slices.Clip(n.Issues), slices.Clip(n.Commits)
	clone.Authors, clone.Docs, clone.CVEs = slices.Clip(n.Authors), slices.Clip(n.Docs), slices.Clip(n.CVEs)
	clone.SIGs, clone.Kinds, clone.Areas = slices.Clip(n.SIGs), slices.Clip(n.Kinds), slices.Clip(n.Areas)
	return &clone
}
