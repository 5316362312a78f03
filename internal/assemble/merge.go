package assemble

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/text/markdown"
)

// maxRepeats bounds how often one version is merged, as each merge copies its notes.
const maxRepeats = 100

// merged is a release that other listings of its version are being merged into.
type merged struct {
	*changelog.Release
	authority format.Authority
	repeats   int
}

// mergeReleases takes each version's notes from the most trusted kind of document
// that lists it: a changelog, for example, wins over a draft.
func (b *bundle) mergeReleases() diag.List {
	var problems diag.List
	byKey := map[string]*merged{}
	for _, in := range b.byAuthority() {
		for _, listing := range in.Listings {
			key := listing.Version.Key()
			switch first := byKey[key]; {
			case b.isUnwantedCommitLog(in, listing):
			case first == nil:
				byKey[key] = &merged{Release: listing.Release, authority: in.Authority}
			case in.Extent == format.PartOfRelease:
				addPart(first.Body, listing.Body)
			case first.authority != in.Authority && in.FillsGaps:
				if listing.Version.IsPrerelease() && in.Authority == format.ReleasePage { // only a forge flags a plain version
					first.Version = first.Version.AsPrerelease()
				}
			case first.authority != in.Authority:
				problems = append(problems,
					diag.Noticef(listing.Position(), "skipped: %s has the final notes of %s", first.File.Name, first.Version))
			case first.repeats < maxRepeats && isRetold(first.Release, in):
				first.repeats++
				absorbRetold(first.Release, listing.Release)
			case first.repeats == maxRepeats:
				return append(problems, diag.Errorf(listing.Position(), "%s is listed more than %d times", listing.Version, maxRepeats).
					WithHint("Correct the versions, or set `product` on each source."))
			default:
				first.repeats++
				absorb(first.Release, listing.Release)
				problems = append(problems, diag.Warningf(listing.Position(), "%s is listed twice, so the two are merged", listing.Version).
					WithHint("Move these notes to %s, or correct the version. "+
						"If it is another product's, set `product` on its source.", first.Position()))
			}
		}
	}
	for _, release := range byKey {
		release.Reindex()
		b.product.Releases = append(b.product.Releases, release.Release)
	}
	slices.SortFunc(b.product.Releases, func(a, b *changelog.Release) int { return version.Compare(b.Version, a.Version) })
	return problems
}

// byAuthority returns the most trusted inputs first, with fragments after whole releases.
func (b *bundle) byAuthority() []*input {
	var wholes, parts []*input
	for _, in := range b.inputs {
		if in.Extent == format.PartOfRelease {
			parts = append(parts, in)
		} else {
			wholes = append(wholes, in)
		}
	}
	return slices.SortedStableFunc(slices.Values(append(wholes, parts...)), func(a, b *input) int {
		return a.Authority.Compare(b.Authority)
	})
}

// absorb adds the contents of a second listing of the same version.
func absorb(r, other *changelog.Release) {
	if r.Date.IsZero() {
		r.Date = other.Date
	}
	r.Yanked = r.Yanked || other.Yanked
	if other.Heading != "" && other.Heading != r.Heading {
		other.Body.Title = markdown.Parse(other.Heading)
		other.Body.Parent = r.Body
		r.Body.Blocks = append(r.Body.Blocks, changelog.Block{Section: other.Body})
		return
	}
	// Loose notes go before the headings, or they would seem to be under the last one.
	mine, theirs := looseBlocks(r.Body), looseBlocks(other.Body)
	r.Body.Blocks = slices.Concat(r.Body.Blocks[:mine], other.Body.Blocks[:theirs], r.Body.Blocks[mine:], other.Body.Blocks[theirs:])
}

// addPart moves the blocks of part into section, each under the heading of the same name.
func addPart(section, part *changelog.Section) {
	for _, block := range part.Blocks {
		loose := looseBlocks(section)
		if !isHeaded(block) {
			section.Blocks = slices.Insert(section.Blocks, loose, block)
			continue
		}
		twin := slices.IndexFunc(section.Blocks[loose:], func(b changelog.Block) bool {
			return isHeaded(b) && strings.EqualFold(b.Section.Name(), block.Section.Name())
		})
		if twin >= 0 {
			addPart(section.Blocks[loose+twin].Section, block.Section)
		} else {
			block.Section.Parent = section
			section.Blocks = append(section.Blocks, block)
		}
	}
}

// looseBlocks returns how many blocks come before the first heading.
func looseBlocks(s *changelog.Section) int {
	if i := slices.IndexFunc(s.Blocks, isHeaded); i >= 0 {
		return i
	}
	return len(s.Blocks)
}

func isHeaded(b changelog.Block) bool { return b.Section != nil && !b.Section.Label }
