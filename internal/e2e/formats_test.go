package e2e

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"changesite/internal/testkit"
)

// reading is what export says was read from the sources.
type reading struct {
	Releases []struct {
		Version, Date, URL, Product string
		Draft                       bool
	}
	Changes []struct {
		SIGs, Kinds    []string
		ActionRequired bool `json:"action_required"`
		Notes          []struct {
			Release, URL, Product string
			PRs                   []int
		}
	}
}

func readingOf(t *testing.T, args ...string) reading {
	t.Helper()
	var r reading
	if err := json.Unmarshal(changesite(t, append([]string{"export"}, args...)...), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r reading) versions() []string {
	var versions []string
	for _, release := range r.Releases {
		versions = append(versions, release.Version)
	}
	return versions
}

// notesByRelease counts the notes of each version.
func (r reading) notesByRelease() (counts map[string]int, total int) {
	counts = map[string]int{}
	for _, change := range r.Changes {
		for _, note := range change.Notes {
			counts[note.Release]++
			total++
		}
	}
	return counts, total
}

// factsOf returns what the change that credits a PR is known for.
func (r reading) factsOf(pr int) (sigs []string, actionRequired bool) {
	for _, change := range r.Changes {
		for _, note := range change.Notes {
			if slices.Contains(note.PRs, pr) {
				return change.SIGs, change.ActionRequired
			}
		}
	}
	return nil, false
}

func sharedAnswers[T any](t *testing.T, name string) map[string]T {
	t.Helper()
	var answers map[string]T
	data, err := os.ReadFile(testkit.Shared(t, name))
	if err == nil {
		err = json.Unmarshal(data, &answers)
	}
	if err != nil || len(answers) == 0 {
		t.Fatalf("%s has no answers: %v", name, err)
	}
	return answers
}

// releasePagesText builds a site, and returns the text of its releases' pages in lower case.
func releasePagesText(t *testing.T, args ...string) string {
	t.Helper()
	site := t.TempDir()
	changesite(t, append([]string{"build", "-o", site}, args...)...)
	var text strings.Builder
	for name, page := range testkit.ReadTree(t, filepath.Join(site, "releases")) {
		if strings.HasSuffix(name, "/index.html") {
			document, err := goquery.NewDocumentFromReader(strings.NewReader(page))
			if err != nil {
				t.Fatal(err)
			}
			text.WriteString(document.Find("main").Text())
		}
	}
	return strings.ToLower(text.String())
}

// headingsOf returns each heading of a file or a folder's files, with whether a
// bullet follows before the next heading. It does without the parser.
func headingsOf(t *testing.T, path string) map[string]bool {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(path, "*.md")) // the pattern is valid
	if files == nil {
		files = []string{path}
	}
	headings := map[string]bool{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var heading, previous string
		for line := range strings.Lines(string(data)) {
			switch {
			case strings.HasPrefix(line, "#"):
				heading = line
			case strings.HasPrefix(line, "===") || strings.HasPrefix(line, "---"):
				heading = previous
			}
			headings[heading] = headings[heading] || bulletOfWords.MatchString(line) && !strings.HasSuffix(line, " No changes.\n")
			previous = line
		}
	}
	return headings
}

var (
	// leadingVersions finds the first dotted number of a heading, with its suffix, and those that a slash joins to it.
	leadingVersions = regexp.MustCompile(`\d+\.\d(?:-beta \d|[./+-]?\w)*`)
	bulletOfWords   = regexp.MustCompile(`^ *[-*] +\S+ \S`)
)

func TestFormatsOfOtherProjects(t *testing.T) {
	t.Parallel()
	for name, listed := range sharedAnswers[[]string](t, "eval/releases.json") {
		t.Run(name, func(t *testing.T) {
			path := testkit.Shared(t, "corpus/others/"+name)
			r := readingOf(t, path)
			counts, _ := r.notesByRelease()
			hasBullets := map[string]bool{} // by the versions that a heading starts with
			for heading, bullets := range headingsOf(t, path) {
				for spelled := range strings.SplitSeq(leadingVersions.FindString(heading), "/") {
					v := strings.TrimPrefix(strings.ReplaceAll(spelled, " ", ""), "v")
					hasBullets[v] = hasBullets[v] || bullets
				}
			}
			missing := slices.Clone(listed)
			for _, spelled := range r.versions() {
				v := strings.TrimPrefix(spelled, "v")
				plain, _, _ := strings.Cut(v, "+") // the list leaves out build metadata
				missing = slices.DeleteFunc(missing, func(other string) bool { return other == v || other == plain })
				bullets, inHeading := hasBullets[v]
				if !inHeading && !slices.Contains(listed, v) && v != "Unreleased" {
					t.Errorf("%s is invented", v)
				}
				if bullets && counts[spelled] == 0 {
					t.Errorf("%s has lost its notes", v)
				}
			}
			if len(missing) > 0 {
				t.Errorf("%d of %d releases are missing: %q", len(missing), len(listed), missing)
			}
		})
	}
}

type hardCase struct {
	Releases       []string
	Notes, Changes *int
	ActionRequired *int `json:"action_required"`
	Kinds          map[string]int
	Dates          map[string]string
	Shows, Hides   []string
	Warns          bool
}

func TestFormatsThatBrokeOtherTools(t *testing.T) {
	t.Parallel()
	for _, folder := range []string{"cases", "more-cases", "reported"} {
		t.Run(folder, func(t *testing.T) { checkHardCases(t, folder) })
	}
}

func checkHardCases(t *testing.T, folder string) {
	t.Helper()
	for name, want := range sharedAnswers[hardCase](t, folder+"/expected.json") {
		t.Run(name, func(t *testing.T) {
			path := testkit.Shared(t, folder+"/"+name)
			want.checkReading(t, readingOf(t, path))
			text := releasePagesText(t, path)
			for _, words := range slices.Concat(want.Shows, want.Hides) {
				if shown := strings.Contains(text, strings.ToLower(words)); shown != slices.Contains(want.Shows, words) {
					t.Errorf("%q is shown: %t", words, shown)
				}
			}
			if _, err := runProgram(binary(t), "check", "--strict", path); (err != nil) != want.Warns {
				t.Errorf("check --strict gives %v, want a warning: %t", err, want.Warns)
			}
		})
	}
}

func (want hardCase) checkReading(t *testing.T, r reading) {
	t.Helper()
	if got := r.versions(); want.Releases != nil && !slices.Equal(got, want.Releases) {
		t.Errorf("releases are %q, want %q", got, want.Releases)
	}
	_, notes := r.notesByRelease()
	actions, kinds := 0, map[string]int{}
	for _, change := range r.Changes {
		if change.ActionRequired {
			actions++
		}
		for _, kind := range change.Kinds {
			kinds[kind]++
		}
	}
	count := func(what string, got int, want *int) {
		if want != nil && got != *want {
			t.Errorf("got %d %s, want %d", got, what, *want)
		}
	}
	count("notes", notes, want.Notes)
	count("changes", len(r.Changes), want.Changes)
	count("required actions", actions, want.ActionRequired)
	for kind, n := range want.Kinds {
		count("of the kind "+kind, kinds[kind], &n)
	}
	for _, release := range r.Releases {
		if date, ok := want.Dates[release.Version]; ok && date != release.Date {
			t.Errorf("%s is dated %q, want %s", release.Version, release.Date, date)
		}
	}
}

func TestFormatsOfKubernetesDrafts(t *testing.T) {
	t.Parallel()
	r := readingOf(t, corpusDir(t), testkit.Shared(t, "corpus/kubernetes-drafts"))
	if newest := r.Releases[0]; newest.Version != "v1.37.0" || !newest.Draft || newest.URL != "releases/v1.37.0/" {
		t.Errorf("the newest release is %+v, want the draft of v1.37.0", newest)
	}
	if _, actionRequired := r.factsOf(116332); !actionRequired {
		t.Error("#116332 requires no action")
	}
	if sigs, _ := r.factsOf(120246); !slices.Equal(slices.Sorted(slices.Values(sigs)), []string{"cli", "testing"}) {
		t.Errorf("#120246 has the SIGs %q, want CLI and Testing", sigs)
	}
}

func TestFormatsWithoutVersion(t *testing.T) {
	t.Parallel()
	dir := testkit.Shared(t, "corpus/excerpts")
	address := regexp.MustCompile(`\]\([^()\s]*\)`)
	word := regexp.MustCompile(`[a-z]{4,}`)
	for name, text := range testkit.ReadTree(t, dir) {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(dir, name)
			check := exec.Command(binary(t), "check", path)
			out, _ := check.CombinedOutput() // the exit code tells
			if check.ProcessState.ExitCode() != 1 || !bytes.Contains(out, []byte(name+": found no release")) || !bytes.Contains(out, []byte("--release")) {
				t.Errorf("%v: %s", check.ProcessState, out)
			}
			shown := releasePagesText(t, "--release", "v0.0.1", path)
			for _, w := range word.FindAllString(strings.ToLower(address.ReplaceAllString(text, "]")), -1) {
				if !strings.Contains(shown, w) {
					t.Errorf("%q is lost", w)
				}
			}
		})
	}
}

func TestFormatsOfMonorepos(t *testing.T) {
	t.Parallel()
	for name, products := range map[string]int{"vitejs-vite": 3, "rails-rails": 3, "changesets-changesets": 2} {
		t.Run(name, func(t *testing.T) {
			r := readingOf(t, testkit.Shared(t, "corpus/others/"+name))
			urls, names := map[string]bool{}, map[string]bool{}
			for _, release := range r.Releases {
				urls[release.URL], names[release.Product] = true, true
			}
			if len(names) != products || len(urls) != len(r.Releases) {
				t.Errorf("products %q have %d URLs for %d releases", slices.Sorted(maps.Keys(names)), len(urls), len(r.Releases))
			}
			for _, change := range r.Changes {
				for _, note := range change.Notes {
					if note.Product != change.Notes[0].Product {
						t.Errorf("%s and %s are one change", note.URL, change.Notes[0].URL)
					}
				}
			}
		})
	}
}

func TestFormatsKeepURLsWhenAProductIsAdded(t *testing.T) {
	t.Parallel()
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{"packages/dial/CHANGELOG.md": "## 1.0.0\n- Turn.\n"})
	site := t.TempDir()
	changesite(t, "build", dir, "-o", site)
	// By size and by name, the newcomer would take the root.
	testkit.WriteTree(t, dir, testkit.Tree{"packages/crank/CHANGELOG.md": "## 1.0.0\n- Turn left, and then right.\n"})
	got := map[string]string{}
	for _, release := range readingOf(t, dir, "--previous", site).Releases {
		got[release.URL] = release.Product
	}
	if _, ok := got["releases/1.0.0/"]; !ok || got["crank/releases/1.0.0/"] != "crank" {
		t.Errorf("products by URL are %q", got)
	}
}
