package assemble

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/text/markdown"
)

// era is the run of releases whose notes link to one address.
type era struct {
	oldest, newest version.Version
	links          int
}

func (e *era) add(v version.Version) {
	if e.links++; e.links == 1 || version.Compare(v, e.oldest) < 0 {
		e.oldest = v
	}
	if version.Compare(v, e.newest) > 0 {
		e.newest = v
	}
}

// minLinks is how many links make an address a former one, if no note links to the current address.
const minLinks = 3

// formerAddresses returns where the repository was before it moved to another
// owner. A repository of the same name counts if a release's heading links to
// it, or if the notes link to it before they credit this one. One that they link
// to during the same releases is another project, as urfave/cli is to docker/cli.
func (b *bundle) formerAddresses() []string {
	var former []string
	var own era
	others := map[string]*era{}
	for _, in := range b.inputs {
		for _, listing := range in.Listings {
			if address, ok := b.namesakeAt(listing.Link); ok {
				former = collect.AppendNew(former, address)
			}
			for _, note := range listing.Notes {
				if len(note.PRs) > 0 {
					own.add(listing.Version)
				}
				for _, address := range b.namesakesIn(note) {
					others[address] = cmp.Or(others[address], &era{})
					others[address].add(listing.Version)
				}
			}
		}
	}
	for address, other := range others {
		if own.links == 0 && other.links >= minLinks || own.links > 0 && version.Compare(other.oldest, own.oldest) < 0 {
			former = collect.AppendNew(former, address)
		}
	}
	slices.Sort(former)
	return former
}

// namesakesIn returns the other repositories of the same name that a note links
// to. "owner/name#12" is left out, as that is how notes cite another project.
func (b *bundle) namesakesIn(note *changelog.Note) (addresses []string) {
	for _, link := range slices.Concat(note.Body.Refs(markdown.RefLink), note.Body.Refs(markdown.RefNumberLink)) {
		address, ok := b.namesakeAt(link)
		if ok && !strings.Contains(strings.ToLower(note.Body.Plain), path.Base(path.Dir(address))+"/"+path.Base(address)+"#") {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

func (b *bundle) namesakeAt(address string) (string, bool) {
	link, ok := changelog.ParseForgeLink(address)
	if !ok || b.repository.Owns(link.Repository) || !b.repository.IsNamesake(link.Repository) {
		return "", false
	}
	return strings.ToLower(link.Repository), true
}
