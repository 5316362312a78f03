package changelog

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/markdown"
	"changesite/internal/source"
	"changesite/internal/version"
)

// input is a file on its way through the package.
type input struct {
	source.File
	from  *Source
	order int // of from, among the sources
	file  *File

	// What reading it gave:
	releases []*Release
	packages map[*Release]string // the name in a heading such as "name@1.2.3"
	name     string              // the name that its headings give the project
	preface  *markdown.Text
	krel     []krelEntry
	problems diag.List
}

func (in *input) isKrel() bool { return strings.EqualFold(path.Ext(in.Path), ".json") }

func (in *input) isDraft() bool {
	return strings.Contains(strings.ToLower(path.Base(in.Path)), "draft")
}

// fileReader holds what the releases of one file share.
type fileReader struct {
	*input
	repository Repository
	kinds      map[string]string // from the config
	anchors    markdown.Anchors

	texts   *parsedTexts
	topics  memo[string, topic]
	scratch []line // room for the lines of one section
}

func (f *fileReader) origin(line markdown.Line) Origin {
	return Origin{File: f.file, Line: line.Number}
}

func (f *fileReader) readMarkdown() {
	if err := markdown.CheckLimits(diag.Position{File: f.Name, Line: 1}, f.Text); err != nil {
		f.problems = append(f.problems, *err)
		return
	}
	lines, problems := markdown.Lines(f.Name, dropGeneratedContents(f.Text))
	candidates := findCandidates(lines)
	problems = append(problems, f.checkHeadingCount(lines, candidates)...)
	if problems.Err() != nil {
		f.problems = append(f.problems, problems...)
		return
	}
	headings := chooseReleases(candidates, lines)
	if len(headings) == 0 {
		f.readHeadless(lines)
	} else {
		f.readPreface(lines[:headings[0].index])
		f.name = headings[0].name
	}
	for i, h := range headings {
		end := len(lines)
		if i+1 < len(headings) {
			end = headings[i+1].index
		}
		release := f.readRelease(h, lines[h.index], lines[h.index+1:end])
		f.releases = append(f.releases, release)
		if h.isPackage() {
			f.packages[release] = h.name
		}
	}
	if len(f.releases) > 0 {
		f.problems = append(f.problems, problems...)
	}
	f.settleNumbers()
	f.creditLinkedPRs()
}

const maxHeadings = 10_000

// checkHeadingCount also counts the plain lines that head releases.
func (f *fileReader) checkHeadingCount(lines []markdown.Line, releases []heading) diag.List {
	count := 0
	for i, l := range lines {
		if len(releases) > 0 && releases[0].index == i {
			releases = releases[1:]
		} else if l.Kind != markdown.Heading {
			continue
		}
		if count++; count > maxHeadings {
			return diag.List{diag.Errorf(f.origin(l).Position(), "the file passes the limit of %d headings", maxHeadings).
				WithHint("Split it into several files.")}
		}
	}
	return nil
}

var generatedContents = regexp.MustCompile(`(?i)<!-- *(?:BEGIN MUNGE: GENERATED_TOC|START doctoc|toc) [^>]*>`)

// dropGeneratedContents blanks a table of contents that a tool keeps between comments.
func dropGeneratedContents(text string) string {
	at := generatedContents.FindStringIndex(text[:min(len(text), 1200)])
	if at == nil {
		return text
	}
	end := at[1]
	for line := range strings.Lines(text[end:]) {
		if entry := strings.TrimSpace(line); entry != "" && !strings.Contains(entry, "](#") {
			break
		}
		end += len(line)
	}
	return text[:at[1]] + strings.Repeat("\n", strings.Count(text[at[1]:end], "\n")) + text[end:]
}

// readPreface keeps the text before the first release, unless it is only a title.
func (f *fileReader) readPreface(lines []markdown.Line) {
	if slices.ContainsFunc(lines, func(l markdown.Line) bool { return l.Kind == markdown.BlockStart || l.Kind == markdown.Item }) {
		f.preface = markdown.Parse(proseText(lines))
	}
}

// readHeadless reads a whole file as one release, if something names its version.
func (f *fileReader) readHeadless(lines []markdown.Line) {
	hasText := slices.ContainsFunc(lines, func(l markdown.Line) bool { return !l.IsBlank() && l.Kind != markdown.Heading })
	v, ok := f.namedVersion()
	switch {
	case !hasText:
		f.reject("the file has no release and no notes", "Add a heading such as `## 1.0.0` with its notes.")
	case !ok:
		f.reject("found no release: no heading names a version",
			"Add a heading such as `## 1.0.0`, or name the version with --release or with `release` in the config.")
	default:
		f.releases = []*Release{f.readRelease(heading{version: v}, markdown.Line{Number: 1}, lines)}
	}
}

// reject reports a file that is no changelog: an error if the user named it.
func (in *input) reject(message, hint string) {
	at := diag.Position{File: in.Name}
	if in.Named {
		in.problems = append(in.problems, diag.Errorf(at, "%s", message).WithHint("%s", hint))
	} else {
		in.problems = append(in.problems, diag.Noticef(at, "skipped: %s", message).WithHint("%s", hint))
	}
}

var versionInPath = regexp.MustCompile(`(?i)^(?:(?:changelog|changes|release|release[-_]?notes|notes)[-_ ]?)?(v?\d+\.\d[\w.+-]*)$`)

// namedVersion returns the version of a file that has no version heading.
func (in *input) namedVersion() (version.Version, bool) {
	if in.from.Release != "" {
		return version.Parse(in.from.Release)
	}
	base := path.Base(in.Path)
	for _, name := range []string{strings.TrimSuffix(base, path.Ext(base)), path.Base(in.Dir)} {
		if parts := versionInPath.FindStringSubmatch(name); parts != nil {
			v, ok := version.Parse(parts[1])
			if ok && v.Depth() == 2 && !v.IsPrerelease() {
				return version.Parse("v" + v.Series() + ".0") // a series stands for its first release
			}
			return v, ok
		}
	}
	return version.Version{}, false
}
