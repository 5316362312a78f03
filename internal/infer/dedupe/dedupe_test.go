package dedupe

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/infer/effect"
	"changesite/internal/infer/history"
	"changesite/internal/source/ancestry"
	"changesite/internal/testkit"
	"changesite/internal/testkit/fixture"
	"changesite/internal/testkit/golden"
	"changesite/internal/text/english"
)

// describe writes a change as "10 11(identical text) +12 ~13": its PRs with
// their reasons, the PRs of shared notes, and related changes.
func describe(c *Change) string {
	var parts []string
	for _, member := range c.Members {
		part := member.Release.Version.String()
		if len(member.PRs) > 0 {
			part = fmt.Sprint(member.PRs[0].Number)
		}
		if member.Reason != "" {
			part += "(" + string(member.Reason) + ")"
		}
		parts = append(parts, part)
	}
	for _, note := range c.Shared {
		parts = append(parts, fmt.Sprint("+", append(note.PRs, changelog.Reference{})[0].Number))
	}
	for _, other := range c.Related {
		parts = append(parts, fmt.Sprint("~", other.PR))
	}
	return strings.Join(parts, " ")
}

func describeAll(changes []*Change) string {
	var lines []string
	for _, change := range changes {
		lines = append(lines, describe(change))
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

func TestRules(t *testing.T) {
	const (
		leak   = "The broker no longer leaks sockets after a failed handshake"
		stall  = "Compaction does not stall while snapshots are being uploaded"
		urgent = "An urgent security release, explained in our [blog](https://example.org/"
	)
	commit := func(digit string) string {
		return fmt.Sprintf(" ([%s](https://github.com/acme/project/commit/%s))", strings.Repeat(digit, 7), strings.Repeat(digit, 40))
	}
	pick := func(backport, original int) ancestry.Pick {
		return ancestry.Pick{Backport: ancestry.Work{PR: backport}, Original: ancestry.Work{PR: original}}
	}
	for name, test := range map[string]struct {
		notes  []string // "version text"
		config config.Config
		picks  []ancestry.Pick
		linear bool
		want   string
	}{
		"one PR in other words": {
			notes: []string{"1.1.0 Sockets are closed (#10)", "1.1.0-rc.1 " + leak + " (#10)"},
			want:  "10 10(same PR)",
		},
		"steps of one issue": {
			notes: []string{"1.1.0 The `dial_size` option is removed (#10)", "1.0.1 The `dial_size` option is deprecated (#10)"},
			want:  "10; 10",
		},
		"identical but for markup": {
			notes: []string{"1.1.0 " + leak + ". (#10, @a)", "1.0.1 the `broker` no longer leaks sockets after a failed handshake (#11, @b)"},
			want:  "10 11(identical text)",
		},
		"reworded": {
			notes: []string{"1.1.0 " + leak + " (#10, @a)", "1.0.1 Fixed: broker no longer leaked sockets after failed handshakes (#11, @b)"},
			want:  "10 11(similar text)",
		},
		"the same branch is no backport": {
			notes: []string{"1.1.0 " + leak + " (#10)", "1.1.0 " + leak + " (#11)"},
			want:  "10 ~11; 11 ~10",
		},
		"a patch cannot bring what its series has": {
			notes: []string{"1.0.0 " + leak + " (#10)", "1.1.1 " + leak + " (#11)"},
			want:  "10 ~11; 11 ~10",
		},
		"versions must agree": {
			notes: []string{"1.1.0 " + leak + " with TLS 1.2 (#10, @a)", "1.0.1 " + leak + " with TLS 1.3 (#11, @a)"},
			want:  "10 ~11; 11 ~10",
		},
		"identifiers must agree": {
			notes: []string{"1.1.0 " + leak + " in TopicReader (#10, @a)", "1.0.1 " + leak + " in TopicWriter (#11, @a)"},
			want:  "10 ~11; 11 ~10",
		},
		"a branch's own version does not count": {
			notes: []string{"1.1.1 A regression in 1.1.0: " + leak + " (#10)", "1.0.2 A regression in 1.0.1: " + leak + " (#11)"},
			want:  "10 11(similar text)",
		},
		"identical beats similar, once a branch": {
			notes: []string{"1.1.0 " + leak + " (#10, @a)", "1.0.1 " + leak + " again (#11, @a)", "1.0.2 " + leak + " (#12, @a)"},
			want:  "10 12(identical text) ~11; 11 ~10",
		},
		"too far apart": {
			notes: []string{"1.1.0 " + leak + " (#90000)", "1.0.1 " + leak + " (#11)"},
			want:  "11 ~90000; 90000 ~11",
		},
		"placeholders": {
			notes: []string{"1.1.0 N/A (#10, @a)", "1.0.1 N/A (#11, @a)"},
			want:  "10; 11",
		},
		"boilerplate": {
			notes: []string{"1.3.0 " + leak + " (#30)", "1.2.0 " + leak + " (#20)", "1.1.0 " + leak + " (#10)", "1.0.1 " + leak + " (#11)"},
			want:  "10; 11; 20; 30",
		},
		"a note of two PRs glues nothing": {
			notes: []string{"1.1.0 Both fixes (#10, #20)", "1.1.0-rc.1 " + leak + " (#10)", "1.1.0-rc.1 " + stall + " (#20)"},
			want:  "10 10(same PR); 20 +10",
		},
		"nor does a bundled backport": {
			notes: []string{"1.1.0 " + leak + " (#10, @a)", "1.1.0 " + stall + " (#20, @a)", "1.0.1 " + leak + ". " + stall + " (#21, @a)"},
			want:  "10 21(similar text); 20 +21",
		},
		"half a fix is not the fix": {
			notes: []string{"1.1.0 " + leak + ". " + stall + ", nor drop pending writes (#10, @a)", "1.0.1 " + leak + " (#11, @a)"},
			want:  "10; 11",
		},
		"no PR, from pre-release to release": {
			notes:  []string{"1.1.0 " + leak, "1.1.0-rc.1 " + leak, "1.0.0 " + leak},
			linear: true,
			want:   "1.0.0 ~0; 1.1.0 1.1.0-rc.1(identical text) ~0",
		},
		"an issue's number comes back": {
			notes:  []string{"1.1.0 " + stall + " (#10)", "1.0.0 " + leak + " (#10)"},
			linear: true,
			want:   "10; 10",
		},
		"an issue's number comes back in the next pre-release": {
			notes: []string{"1.1.0-rc.2 " + stall + " (#10)", "1.1.0-rc.1 " + leak + " (#10)"},
			want:  "10; 10",
		},
		"or in a final release that repeats nothing": {
			notes: []string{"1.1.0 " + stall + " (#10)", "1.1.0 Wind (#11)", "1.1.0 Oil (#12)", "1.1.0 Dust (#13)", "1.1.0-rc.1 " + leak + " (#10)"},
			want:  "10; 10; 11; 12; 13",
		},
		"a pre-release that repeats one note may reword another": {
			notes: []string{"1.1.0-rc.2 Close ports (#10)", "1.1.0-rc.2 Wind it (#11)", "1.1.0-rc.1 " + leak + " (#10)", "1.1.0-rc.1 Wind it (#11)"},
			want:  "10 10(same PR); 11 11(same PR)",
		},
		"a break under the number of an earlier step": {
			notes:  []string{"1.1.0 BREAKING: " + leak + " by default (#10)", "1.0.0 " + leak + " on request (#10)"},
			linear: true,
			want:   "10 ~10; 10 ~10",
		},
		"the same work on other code, a version later": {
			notes: []string{"1.1.0 `stove`: " + leak + " (#10, @a)", "1.0.0 `lamp`: " + leak + " (#10, @a)"},
			want:  "10 ~10; 10 ~10",
		},
		"forced": {
			notes:  []string{"1.1.0 " + leak + " (#10)", "1.0.1 " + stall + " (#11)"},
			config: config.Config{Merge: []config.PRSet{{PRs: []int{11, 10}}}},
			want:   "10 11(config)",
		},
		"forbidden, also by way of a third": {
			notes:  []string{"1.2.0 " + leak + " (#10)", "1.1.1 " + leak + " (#11)", "1.0.1 " + leak + " (#13)"},
			config: config.Config{Separate: []config.PRSet{{PRs: []int{10, 13}}}},
			want:   "10 11(identical text) ~13; 13 ~10",
		},
		"corrections of another product": {
			notes: []string{"1.1.0 " + leak + " (#10)", "1.0.2 " + leak + " (#11)", "1.0.1 " + stall + " (#12)"},
			config: config.Config{
				Separate: []config.PRSet{{PRs: []int{10, 11}, Product: "cli"}}, Merge: []config.PRSet{{PRs: []int{10, 12}, Product: "cli"}},
			},
			want: "10 11(identical text); 12",
		},
		"a correction of this product": {
			notes:  []string{"1.1.0 " + leak + " (#10)", "1.0.1 " + leak + " (#11)"},
			config: config.Config{Separate: []config.PRSet{{PRs: []int{10, 11}, Product: "Project"}}},
			want:   "10 ~11; 11 ~10",
		},
		"the same words with other links": {
			notes: []string{"1.2.1 " + urgent + "april) (#10)", "1.1.1 " + urgent + "august) (#11)", "1.0.1 " + urgent + "april/) (#12)"},
			want:  "10 12(identical text) ~11; 11 ~10",
		},
		"links to each branch's own pages": {
			notes: []string{"1.1.1 " + urgent + "v1.1/guide) (#10)", "1.0.1 " + urgent + "v1.0/guide) (#11)"},
			want:  "10 11(identical text)",
		},
		"one PR, with a fix and a feature": {
			notes:  []string{"1.1.0 [SECURITY] " + leak + " (#10)", "1.1.0 [FEATURE] " + stall + " (#10)", "1.1.0-rc.1 [FEATURE] " + stall + " (#10)"},
			linear: true,
			want:   "10; 10 10(same PR)",
		},
		"one PR, with two fixes": {
			notes:  []string{"1.1.0 " + leak + " (#10)", "1.1.0 " + stall + " (#10)"},
			linear: true,
			want:   "10 10(same PR)",
		},
		"a revert under the number that it reverts": {
			notes: []string{`1.1.0 Revert "` + leak + `" (#10)`, "1.1.0-rc.1 " + leak + " (#10)"},
			want:  "10 ~10; 10 ~10",
		},
		"under a commit and under its PR": {
			notes: []string{"1.1.0 " + leak + commit("a"), "1.1.0 " + leak + " (#10)" + commit("b")},
			want:  "10 1.1.0(identical text)",
		},
		"twice under one commit": {
			notes: []string{"1.1.0 " + leak + commit("a"), "1.1.0 " + leak + commit("a")},
			want:  "1.1.0 1.1.0(identical text)",
		},
		"under two commits": {
			notes: []string{"1.1.0 " + leak + commit("a"), "1.1.0 " + leak + commit("b")},
			want:  "1.1.0 1.1.0(identical text)",
		},
		"under two commits and two kinds": {
			notes: []string{"1.1.0 [BUGFIX] " + leak + commit("a"), "1.1.0 [REVERT] " + leak + commit("b")},
			want:  "1.1.0 ~0; 1.1.0 ~0",
		},
		"a few words under two commits": {
			notes: []string{"1.1.0 Mend the broker" + commit("a"), "1.1.0 Mend the broker" + commit("b")},
			want:  "1.1.0 ~0; 1.1.0 ~0",
		},
		"under a heading with two versions": {notes: []string{"1.1.0/1.0.1 Mend it"}, want: "1.0.1 1.1.0(identical text)"},
		"git knows a backport in other words": {
			notes: []string{"1.2.0 " + leak + " (#10)", "1.1.1 " + stall + " (#11)", "1.0.1 " + leak + " (#12)"},
			picks: []ancestry.Pick{pick(11, 10)},
			want:  "10 11(git) 12(identical text)",
		},
		"a pick of a pick, whose original has no note": {
			notes: []string{"1.1.1 " + stall + " (#11)", "1.0.1 " + leak + " (#13)"},
			picks: []ancestry.Pick{pick(11, 10), pick(12, 10), pick(13, 12)},
			want:  "11 13(git)",
		},
		"a pick of two": {
			notes: []string{"1.1.0 " + leak + " (#10)", "1.1.0 " + stall + " (#20)", "1.0.1 Snapshots and compaction (#21)"},
			picks: []ancestry.Pick{pick(21, 10), pick(21, 20)},
			want:  "10 +21; 20 21(git)",
		},
		"a pick of a commit": {
			notes: []string{"1.1.0 " + leak + commit("a"), "1.0.1 " + stall + commit("b")},
			picks: []ancestry.Pick{{Backport: ancestry.Work{Commit: strings.Repeat("b", 40)}, Original: ancestry.Work{Commit: strings.Repeat("a", 40)}}},
			want:  "1.1.0 1.0.1(git)",
		},
		"picks in a circle": {
			notes: []string{"1.1.0 " + leak + " (#10)", "1.0.1 " + stall + " (#11)"},
			picks: []ancestry.Pick{pick(11, 10), pick(10, 11)},
			want:  "10; 11",
		},
		"the config overrules git": {
			notes:  []string{"1.1.0 " + leak + " (#10)", "1.0.1 " + stall + " (#11)"},
			picks:  []ancestry.Pick{pick(11, 10)},
			config: config.Config{Separate: []config.PRSet{{PRs: []int{10, 11}}}},
			want:   "10; 11",
		},
	} {
		text, last := "", ""
		for _, note := range test.notes {
			version, note, _ := strings.Cut(note, " ")
			if version != last {
				text, last = text+"\n# "+version+"\n", version
			}
			text += "- " + note + "\n"
		}
		product, shape := fixture.Product(t, text), config.HistoryBranches
		if test.linear {
			shape = config.HistoryLinear
		}
		if got := describeAll(Read(product).Changes(effect.Read(product), history.Of(product, shape), &test.config, test.picks...)); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

// verdictOn says whether two notes that differ only in their first words are merged, in either order.
func verdictOn(t *testing.T, a, b string) string {
	t.Helper()
	const tail = " for the broker's idle sockets on Windows nodes behind a proxy"
	isMerged := func(a, b string) bool {
		product := fixture.Product(t, "# 1.1.0\n- "+a+tail+" (#10, @a)\n# 1.0.1\n- "+b+tail+" (#11, @a)\n")
		return len(Read(product).Changes(effect.Read(product), history.Of(product, config.HistoryBranches), &config.Config{})) == 1
	}
	switch forward := isMerged(a, b); {
	case forward != isMerged(b, a):
		return "depends on the order"
	case forward:
		return "merged"
	}
	return "apart"
}

func TestPairs(t *testing.T) {
	golden.Check(t, "testdata/pairs.txt", func(input string) []string {
		a, b, _ := strings.Cut(input, "\n")
		return []string{verdictOn(t, a, b)}
	})
}

func TestEveryOppositeKeepsNotesApart(t *testing.T) {
	if got := verdictOn(t, "Keepalives: green", "Keepalives: blue"); got != "merged" {
		t.Fatalf("words that are not opposites: got %s, want merged", got)
	}
	// The file lists the pairs, so that one which is deleted shows as a diff.
	golden.Check(t, "testdata/opposites.txt", func(string) []string {
		var lines []string
		for _, pair := range english.Opposites {
			line := pair.One + " / " + pair.Other
			if pair.Denies {
				line += " (denies what follows)"
			}
			lines = append(lines, line)
		}
		return lines
	})
	for _, pair := range english.Opposites {
		for one := range strings.FieldsSeq(pair.One) {
			for other := range strings.FieldsSeq(pair.Other) {
				if got := verdictOn(t, "Keepalives: "+one, "Keepalives: "+other); got != "apart" {
					t.Errorf("%s and %s: got %s, want apart", one, other, got)
				}
			}
		}
	}
}

func TestChangeTakesFactsFromAllNotesAndWordsFromTheFinal(t *testing.T) {
	product := fixture.Product(t, "# 1.1.0\n## Fixed\n- Final words (#1, @a)\n# 1.1.0-rc.1\n## Action required\n- Early words on CVE-2099-0002 (#1, @b) [SIG Node]\n")
	c := Read(product).Changes(effect.Read(product), history.Of(product, ""), &config.Config{})[0]
	if got := fmt.Sprint(c.Main.Text, c.Kinds, c.SIGs, c.Authors, c.CVEs, c.ActionRequired); got != "Final words[bug] [node] [b a] [CVE-2099-0002] true" {
		t.Errorf("got %s", got)
	}
}

func TestCheckConfig(t *testing.T) {
	cfg := &config.Config{Merge: []config.PRSet{{PRs: []int{1, 2}}}, Separate: []config.PRSet{{PRs: []int{1, 2, 3}}, {PRs: []int{4, 5}, Product: "projekt"}}}
	got := CheckConfig([]*changelog.Product{fixture.Product(t, "# 1.0.0\n- A (#1)\n- B (#2)\n")}, cfg).Error()
	if !strings.Contains(got, "no note credits #3") || !strings.Contains(got, "#1 and #2 are also under merge") ||
		!strings.Contains(got, `no product "projekt"`) {
		t.Errorf("got %s", got)
	}
}

func TestNoChangeHasTooManyNotes(t *testing.T) {
	const size = 3 * maxNotes
	for name, test := range map[string]struct {
		line    string
		changes int
	}{
		"a standing line":         {"# 1.%d.0\n- Updated the translations (#1)\n", size},
		"with pre-releases":       {"# 1.%[1]d.0\n- Updated the translations (#1)\n# 1.%[1]d.0-rc.1\n- Updated the translations (#1)\n", size},
		"a tracking issue":        {"- Ported the w%d pool (#1)\n", size},
		"cumulative pre-releases": {"# 3.0.0-rc.%d\n- Updated the translations (#1)\n", 3},
	} {
		var text strings.Builder
		text.WriteString("# 2.0.0\n")
		for i := range size {
			fmt.Fprintf(&text, test.line, i)
		}
		product := fixture.Product(t, text.String())
		if got := len(Read(product).Changes(effect.Read(product), history.Of(product, ""), &config.Config{})); got != test.changes {
			t.Errorf("%s: got %d changes, want %d", name, got, test.changes)
		}
	}
}

func TestMergesThatAddUpToTooManyNotesAreRefused(t *testing.T) {
	text, cfg := "# 1.0.0\n- Work (#1)\n", &config.Config{}
	for pr := 2; pr <= maxNotes+1; pr++ {
		text, cfg.Merge = text+fmt.Sprintf("- Work (#%d)\n", pr), append(cfg.Merge, config.PRSet{PRs: []int{pr, pr - 1}})
	}
	products := []*changelog.Product{fixture.Product(t, text)}
	if got := CheckConfig(products, cfg).Error(); !strings.Contains(got, "more than 100 notes") {
		t.Errorf("got %q", got)
	}
	if cfg.Merge = cfg.Merge[1:]; CheckConfig(products, cfg) != nil {
		t.Errorf("a change of %d notes is refused", maxNotes)
	}
}

func TestEveryNoteIsInOneChangeWhateverTheFileOrder(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		files := fixture.RandomFiles(t)
		changesOf := func(files []string) (*changelog.Product, []*Change) {
			product := fixture.Product(t, files...)
			return product, Read(product).Changes(effect.Read(product), history.Of(product, ""), &config.Config{})
		}
		product, changes := changesOf(files)
		homes := map[*changelog.Note]int{}
		for _, change := range changes {
			for _, member := range change.Members {
				homes[member.Note]++
			}
		}
		for note := range product.Notes() {
			if homes[note] != 1 {
				t.Fatalf("%s is in %d changes", note.Position(), homes[note])
			}
		}
		if _, shuffled := changesOf(rapid.Permutation(files).Draw(t, "order")); describeAll(shuffled) != describeAll(changes) {
			t.Fatalf("got %s, and in another order %s", describeAll(changes), describeAll(shuffled))
		}
	})
}

func TestAccuracyOnLabelledPairs(t *testing.T) {
	data, err := os.ReadFile(testkit.Shared(t, "eval/duplicate-pairs.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	product := fixture.Corpus(t)
	changeOf := map[string]*Change{}
	for _, change := range Read(product).Changes(effect.Read(product), history.Of(product, ""), &config.Config{}) {
		for _, member := range change.Members {
			if len(member.PRs) == 1 {
				changeOf[fmt.Sprint(member.PRs[0].Number)] = change
			}
		}
	}
	pairs, merged := map[string]int{}, map[string]int{}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Fields(line)
		pairs[fields[2]]++
		if a := changeOf[fields[0]]; a != nil && a == changeOf[fields[1]] {
			merged[fields[2]]++
		}
	}
	t.Logf("merged %d of %d same pairs, and %d of %d different ones", merged["same"], pairs["same"], merged["different"], pairs["different"])
	if pairs["same"] == 0 || 100*merged["same"] < 97*pairs["same"] || merged["different"] > 0 {
		t.Error("want at least 97% of the same pairs, and no different one")
	}
}

func BenchmarkChanges(b *testing.B) {
	product := fixture.Corpus(b)
	readings := effect.Read(product)
	for b.Loop() {
		Read(product).Changes(readings, history.Of(product, ""), &config.Config{})
	}
}

// BenchmarkGrowth times shapes that no real project has, at two sizes.
func BenchmarkGrowth(b *testing.B) {
	for name, line := range map[string]func(i int) string{
		"one PR with many labels": func(i int) string {
			return fmt.Sprintf("- Fixed CVE-2099-%d in the w%d pool (#1, @u%d)\n", 1000+i, i, i)
		},
		"one PR":        func(i int) string { return fmt.Sprintf("- Fixed the w%d pool (#1)\n", i) },
		"every release": func(i int) string { return fmt.Sprintf("# 1.%d.1\n- Fixed a leak in the pool (#1, #2)\n", i) },
		"every branch":  func(i int) string { return fmt.Sprintf("# 1.%d.1\n- Fixed a leak in the pool\n", i) },
		"separate":      func(i int) string { return fmt.Sprintf("- Fixed the w%d pool (#%d)\n", i, i+1) },
	} {
		for _, size := range []int{2000, 8000} {
			var text strings.Builder
			var prs []int
			for i := range size {
				text.WriteString(line(i))
				prs = append(prs, i+1)
			}
			product, cfg := fixture.Product(b, "# 2.0.0\n"+text.String()), &config.Config{Separate: []config.PRSet{{PRs: prs}}}
			readings := effect.Read(product)
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				for b.Loop() {
					Read(product).Changes(readings, history.Of(product, ""), cfg)
					Read(product).Changes(readings, history.Of(product, config.HistoryBranches), cfg)
				}
			})
		}
	}
}
