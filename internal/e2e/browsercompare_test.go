package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"changesite/internal/build"
	"changesite/internal/export"
	"changesite/internal/testkit"
	"changesite/internal/upgrade"
)

// upgradeLists is what the page and the command must agree on: each change as
// its sorted PR numbers, and each dependency as its module and versions.
type upgradeLists map[string][]string

var changeLists = []string{"new", "already_had", "missing"}

func listsOfDiff(t *testing.T, encoded []byte) upgradeLists {
	t.Helper()
	type change struct {
		Notes          []struct{ PRs []int }
		PrereleaseOnly bool `json:"prerelease_only"`
	}
	var diff struct {
		New, Missing []change
		AlreadyHad   []change `json:"already_had"`
		Dependencies []struct{ Module, From, To string }
	}
	if err := json.Unmarshal(encoded, &diff); err != nil {
		t.Fatal(err)
	}
	lists := upgradeLists{}
	for i, changes := range [][]change{diff.New, diff.AlreadyHad, diff.Missing} {
		for _, change := range changes {
			var prs []int
			for _, note := range change.Notes {
				prs = append(prs, note.PRs...)
			}
			slices.Sort(prs)
			lists[changeLists[i]] = append(lists[changeLists[i]], fmt.Sprint(slices.Compact(prs), change.PrereleaseOnly))
		}
	}
	for _, d := range diff.Dependencies {
		line := fmt.Sprintf("%s changed %s → %s", d.Module, d.From, d.To)
		if d.From == "" {
			line = d.Module + " added " + d.To
		} else if d.To == "" {
			line = d.Module + " removed " + d.From
		}
		lists["dependencies"] = append(lists["dependencies"], line)
	}
	return lists
}

const shownChanges = `[...document.querySelectorAll("[data-result]")].map((result) => {
	const prs = result.dataset.prs.split(" ").sort((a, b) => a - b).join(" ");
	return "[" + prs + "] " + result.lastElementChild.textContent.startsWith("Pre-release only");
})`

func (tab browserTab) listsOfPage(from, to string) upgradeLists {
	tab.tb.Helper()
	tab.visit("compare/?" + url.Values{"from": {from}, "to": {to}}.Encode())
	lists := upgradeLists{
		"dependencies": evaluate[[]string](tab, `[...document.querySelectorAll("#compare-extras > .dependencies li")].map((li) => li.textContent)`),
	}
	for _, list := range changeLists {
		tab.await(`(document.querySelector("[name=list][value=%s]").click(), true)`, list)
		tab.settle()
		lists[list] = evaluate[[]string](tab, shownChanges)
	}
	return lists
}

func requireSameLists(t *testing.T, name string, page, command upgradeLists) {
	t.Helper()
	for list, got := range page {
		want, same := command[list], 0
		for same < min(len(got), len(want)) && got[same] == want[same] {
			same++
		}
		if same < max(len(got), len(want)) {
			t.Errorf("%s, %s: from entry %d on, the page has %.200s and the command %.200s",
				name, list, same, fmt.Sprint(got[same:]), fmt.Sprint(want[same:]))
		}
	}
}

func TestComparePageAgreesWithDiff(t *testing.T) {
	t.Parallel()
	for _, project := range []struct {
		name, corpus string // no corpus stands for the sample site
		pairs        [][2]string
	}{
		{"sample notes", "", [][2]string{
			{"v2.0.2", "v2.1.0"}, {"v2.0.0", "v2.2.1"}, {"2.0.x", "latest"}, {"v2.1.3+k3s1", "v2.2"}, {"v2.1.1", "v2.1.4-eks-4f9"},
		}},
		{"corpus", "corpus/kubernetes", [][2]string{
			{"v1.17.5", "v1.18.0"}, {"v1.17.4", "v1.18.0"}, {"v1.17.17", "v1.18.0"}, {"v1.27.3", "v1.28.6"},
			{"v1.27.3", "v1.27.4"}, {"1.26.0", "1.26.7"}, {"v1.28.6", "v1.28.6"}, {"v1.28.0-alpha.1", "v1.28.0"},
			{"v1.27.0-rc.0", "v1.28.0-beta.0"}, {"v1.26.7", "v1.27.0-alpha.1"}, {"v1.24.16", "v1.26.3"},
			{"v1.19.16", "v1.20.15"}, {"v1.21.3", "v1.22.0"}, {"v1.12.10", "v1.13.0"}, {"v1.7.16", "v1.8.0"},
			{"v1.2.7", "v1.4.0"}, {"v1.2.0", "v1.28.6"},
		}},
		{"linear", "corpus/others/prometheus-prometheus", [][2]string{
			{"2.45.0", "3.0.0"}, {"2.53.0", "2.53.1"}, {"2.53.1", "2.55.0"}, {"3.5.0", "3.14.0"}, {"1.8.2", "2.0.0"},
		}},
		{"several majors", "corpus/others/etcd-io-etcd", [][2]string{
			{"v3.4.20", "v3.5.9"}, {"v3.5.33", "v3.7.1"}, {"v2.3.8", "v3.1.0"},
		}},
	} {
		t.Run(project.name, func(t *testing.T) {
			t.Parallel()
			source := filepath.Join(testkit.Root(t), "content", "changelog")
			if project.corpus != "" {
				source = testkit.Shared(t, project.corpus)
			}
			tab := newTab(t, sharedSite(t, project.name, source))
			// The command reads every source each time, so it runs only for the first pair.
			loaded := build.Build{Options: build.Options{Sources: []string{source}}}
			if err := loaded.Load(t.Context()); err != nil {
				t.Fatal(err)
			}
			for i, pair := range project.pairs {
				from, to := pair[0], pair[1]
				var encoded bytes.Buffer
				if i == 0 {
					encoded.Write(changesite(t, "diff", from, to, source, "--format", "json"))
				} else if diff, err := upgrade.Compare(loaded.Products[0].Catalog, from, to); err != nil {
					t.Fatal(err)
				} else if err := (export.Diff{Diff: diff, Product: loaded.Products[0]}).WriteJSON(&encoded); err != nil {
					t.Fatal(err)
				}
				want := listsOfDiff(t, encoded.Bytes())
				if (len(want) == 0) != (from == to) {
					t.Errorf("%s to %s has %d lists with entries", from, to, len(want))
				}
				requireSameLists(t, from+" to "+to, tab.listsOfPage(from, to), want)
			}
		})
	}
}

func TestComparePage(t *testing.T) {
	t.Parallel()
	newTab(t, sampleSite(t)).runAll(t, []browserTest{
		{"keyboard, address and Back", testCompareState},
		{"only the series it needs", testCompareDownloads},
		{"mistaken versions", testCompareMistakes},
		{"pickers after a mistake", testComparePickersAfterMistake},
		{"link to a group", testCompareGroupLink},
		{"failed download", testCompareRetry},
	})
}

func testCompareState(_ *testing.T, tab browserTab) {
	const (
		pair   = "compare/?from=v2.1.3&to=v2.2.1"
		chosen = `[...new FormData(document.querySelector(".compare form")).values()]`
		counts = `[...document.querySelectorAll(".tabs span")].map((count) => count.textContent)`
	)
	tab.visit("")
	tab.tabTo("[name=from]")
	tab.keys(kb.ArrowDown)
	tab.tabTo("form[action$='compare/'] button")
	tab.keys(kb.Enter)
	tab.arrive(pair)
	tab.expect(counts, "7,3,0")

	tab.tabTo("[name=kind]")
	tab.keys("B")
	tab.arrive(pair + "&kind=bug")
	tab.tabTo("[name=sig]")
	tab.keys(kb.End)
	tab.arrive(pair + "&kind=bug&sig=storage")
	tab.expect(shownChanges, "[512] false")
	tab.tabTo("[name=list]")
	tab.keys(kb.ArrowRight)
	tab.arrive(pair + "&kind=bug&sig=storage&list=already_had")
	tab.expect(shownChanges, "[412 431 432] false")
	tab.expect(counts, "1,1,0")

	tab.leaveBy(`history.go(-3)`)
	tab.await(`String(%s) === "v2.1.3,v2.2.1,,,,new" && String(%s) === "7,3,0"`, chosen, counts)

	tab.visit(pair + "&kind=bug&sig=storage&list=already_had")
	tab.expect(chosen, "v2.1.3,v2.2.1,bug,storage,,already_had")
	tab.expect(shownChanges, "[412 431 432] false")
	tab.tabTo("[name=to]")
	tab.keys(kb.ArrowDown)
	tab.arrive("compare/?from=v2.1.3&to=v2.2.0&kind=bug&sig=storage&list=already_had")
}

func testCompareDownloads(_ *testing.T, tab browserTab) {
	const files = `performance.getEntries().flatMap((entry) => entry.name.split("/compare/data/").slice(1)).sort()`
	tab.visit("compare/?from=v2.1.1&to=v2.1.4")
	tab.expect(files, "advisories.json,html/v2.2.json,index.json,v2.1.json")
	tab.visit("compare/?from=v2.1.3&to=v2.2.1")
	tab.expect(files, "advisories.json,html/v2.2.json,index.json,v2.1.json,v2.2.json")
}

func testCompareMistakes(t *testing.T, tab browserTab) {
	for _, test := range []struct{ query, message, mended string }{
		{"from=2.1.9&to=v2.2.1", "There is no release “2.1.9”. Use v2.1.4, the nearest", "from=v2.1.4&to=v2.2.1"},
		{"from=v2.0.0&to=%3Cb%3Enext", "There is no release “<b>next”. Use v2.2.1, the nearest", "from=v2.0.0&to=v2.2.1"},
		{"from=2.2.0&to=2.1", "v2.2.0 is newer than v2.1.0. Compare v2.1.0 to v2.2.0", "from=v2.1.0&to=v2.2.0"},
	} {
		tab.visit("compare/?" + test.query)
		if got := tab.text("#compare-status"); got != test.message || len(tab.results()) > 0 {
			t.Errorf("for %s the page says %q, want only %q", test.query, got, test.message)
		}
		tab.tabTo("#compare-status a")
		tab.keys(kb.Enter)
		tab.arrive("compare/?" + test.mended)
		if len(tab.results()) == 0 {
			t.Errorf("for %s the page says %q", test.mended, tab.text("#compare-status"))
		}
	}
}

func testComparePickersAfterMistake(_ *testing.T, tab browserTab) {
	tab.visit("compare/?from=v2.0.9&to=v2.1.0")
	tab.tabTo("[name=from]")
	tab.keys(kb.ArrowDown)
	tab.arrive("compare/?from=v2.0.3&to=v2.1.0")
}

func testCompareGroupLink(_ *testing.T, tab browserTab) {
	tab.visit("compare/?from=v2.0.0&to=v2.2.1#group-3")
	tab.await("scrollY > 0 && %s", inView("#group-3"))
}

func testCompareRetry(_ *testing.T, tab browserTab) {
	tab.serve(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/v2.0.json") {
			http.Error(w, "busy", http.StatusServiceUnavailable)
			return
		}
		tab.pages.ServeHTTP(w, r)
	})
	tab.visit("compare/?from=v2.0.2&to=v2.0.3")
	tab.serve(tab.pages.ServeHTTP)
	tab.tabTo("#compare-status button")
	tab.keys(kb.Enter)
	tab.settle()
	tab.expect(shownChanges, "[412 431 432] false")
}
