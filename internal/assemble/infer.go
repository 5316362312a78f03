package assemble

import (
	"iter"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/assemble/evidence"
	"changesite/internal/changelog"
	"changesite/internal/collect"
)

// inferRepository returns the repository that the changelogs link to most. A wrong
// one would make every bare "#12" a wrong link, so it must have a clear majority
// or the name of the changelogs' folder. Otherwise the result is origin.
func inferRepository(texts []string, folder string, origin changelog.Repository) changelog.Repository {
	votes, total, numbers := countVotes(texts)
	namesakes := map[string]int{}
	for address, count := range votes {
		name, ownerAndName := path.Base(address), path.Base(path.Dir(address))+"-"+path.Base(address)
		if strings.EqualFold(folder, name) || strings.EqualFold(folder, ownerAndName) {
			namesakes[address] = count + 1
		}
	}
	best := collect.Commonest(votes)
	if len(namesakes) > 0 {
		best = collect.Commonest(namesakes)
	} else if 2*votes[best] <= total || votes[best] < min(numbers, clearLead) {
		return origin
	}
	// The origin is a fork or a mirror only if the notes never link to it, and clearly link to another.
	if origin.URL != "" {
		linked := slices.ContainsFunc(slices.Collect(maps.Keys(votes)), func(address string) bool {
			return origin.Owns(address) && votes[address] > 1
		})
		if linked || votes[best] == 0 || (numbers > 0 || !origin.IsNamesake(best)) && votes[best] < clearLead {
			return origin
		}
	}
	return changelog.NewRepository(best, "")
}

// clearLead is how many votes outweigh any number of bare "#12".
const clearLead = 20

// countVotes returns the votes by repository, their sum, and how many bare numbers there are.
func countVotes(texts []string) (votes map[string]int, total, numbers int) {
	votes = map[string]int{}
	for _, text := range texts {
		for line := range strings.Lines(text) {
			if total > enoughVotes {
				break
			}
			numbers += strings.Count(line, " #") + strings.Count(line, "(#")
			for before, address := range addressesIn(line) {
				repository, weight := vote(before, address)
				votes[repository] += weight
				total += weight
			}
		}
	}
	delete(votes, "")
	return votes, total, numbers
}

// inferForge tells the kind of forge from the paths of links to the repository's host.
func inferForge(texts []string, repository changelog.Repository) changelog.Forge {
	home, err := url.Parse(repository.URL)
	if err != nil || home.Host == "" {
		return ""
	}
	votes := map[changelog.Forge]int{}
	for _, text := range texts {
		for _, address := range addressesIn(text) {
			if link, _ := changelog.ParseForgeLink(address); link.Forge != "" && strings.Contains(address, "://"+home.Host+"/") {
				votes[link.Forge]++
			}
		}
	}
	return collect.Commonest(votes)
}

const enoughVotes = 20_000

// addressesIn yields each https address in a line, with the text before it.
func addressesIn(line string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for from := 0; ; {
			offset := strings.Index(line[from:], "https://")
			if offset < 0 {
				return
			}
			start := from + offset
			from = len(line)
			if end := strings.IndexAny(line[start:], " \n)>\"]"); end >= 0 {
				from = start + end
			}
			if !yield(line[:start], line[start:from]) {
				return
			}
		}
	}
}

// vote says how strongly a link tells which repository a changelog is of.
func vote(before, address string) (repository string, weight int) {
	link, ok := changelog.ParseForgeLink(address)
	label, isLink := strings.CutSuffix(before, "](")
	label = label[strings.LastIndexByte(label, '[')+1:]
	switch {
	case !ok:
		// A link to any other page of a repository is weak evidence.
		if parts := strings.SplitN(address, "/", 6); len(parts) == 6 && parts[2] == "github.com" && parts[3] != "advisories" {
			return strings.Join(parts[:5], "/"), 1
		}
		return link.Repository, 0
	case link.Number == 0 && (strings.HasPrefix(before, "#") || strings.HasPrefix(before, "[") && strings.HasSuffix(before, "]: ")):
		return link.Repository, 20 // where a release's heading leads
	case link.Number == 0, isLink && strings.Contains(label, "/") && strings.Contains(label, "#"):
		return link.Repository, 0 // "owner/name#12" is how one cites another repository
	case isLink && strings.Contains(label, "#"):
		return link.Repository, 10
	}
	return link.Repository, 3
}

// inferFolder finds where the changelogs are in their repository, from a link
// that one of them has to another.
func inferFolder(repository changelog.Repository, files []*input) (folder string, ok bool) {
	if repository.URL == "" {
		return "", false
	}
	names := map[string]bool{}
	for _, file := range files {
		names[file.baseName()] = true
	}
	for _, file := range files {
		for _, rest := range strings.Split(file.Text, repository.Files())[1:] {
			parts := branchAndFile.FindStringSubmatch(rest[:min(len(rest), 200)])
			if parts != nil && names[path.Base(parts[1])] && file.mayBeIn(path.Dir(parts[1])) {
				return path.Dir(parts[1]), true
			}
		}
	}
	return "", false
}

var branchAndFile = regexp.MustCompile(`^(?:main|master)/([\w./-]+\.md)`)

// inferTitle returns name as the changelogs most often spell it: "Kubernetes", but "etcd".
func inferTitle(name string, texts []string) string {
	spellings := map[string]int{name: 1}
	for _, text := range texts[:min(len(texts), 4)] {
		for word := range strings.FieldsSeq(text[:min(len(text), 100<<10)]) {
			if strings.EqualFold(word, name) {
				spellings[word]++
			}
		}
	}
	return collect.Commonest(spellings)
}

// mayBeIn reports whether the file could be in folder. It rules out other
// packages' folders, whose changelogs have the same file name.
func (in *input) mayBeIn(folder string) bool {
	name := path.Base(folder)
	return name == "." || name == path.Base(in.onDisk.Dir) || evidence.IsGenericFolder(folder)
}
