package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"changesite/internal/collect"
	"changesite/internal/testkit"
)

// layouts checks, for each folder of shared/layouts, what its want.txt says.
var layouts = map[string]func(s *foundSite){
	"blog-posts-and-plugin-at-root": func(s *foundSite) {
		s.is("the root", s.atRoot()[0].Product+" "+s.latest(), "lantern v2.1.0")
		s.shows("2.1.0", "Lamps can be dimmed", true)
	},
	"breaking-bc-break-label": func(s *foundSite) {
		s.each("1.2.0", requiresAction, "true true false")
		s.each("1.2.0", isSecurityFix, "true false false")
		s.each("1.1.0", requiresAction, "true true")
	},
	"breaking-in-parentheses": func(s *foundSite) {
		s.each(s.latest(), func(n foundNote) any { return n.ActionRequired == slices.Contains(n.PRs, 31) }, "true true")
	},
	"breaking-in-sub-bullet":    func(s *foundSite) { s.each(s.latest(), requiresAction, "true false") },
	"breaking-only-foretold":    func(s *foundSite) { s.each(s.latest(), requiresAction, "true false") },
	"cabal-subpackage-not-read": func(s *foundSite) { s.is("the products", s.products(), "[lantern wick-time]") },
	"credits-left-in-text": func(s *foundSite) {
		s.each(s.latest(), creditsOf, "[61 62][ann] [63][bo] [64][cy] [65 66][di]")
		s.each(s.latest(), func(n foundNote) any { return strings.ContainsAny(n.Text, "@#/") }, "false false false false")
	},
	"effect-missed": func(s *foundSite) {
		s.each("1.2.0", func(n foundNote) any { return len(retiredBy(n)) > 0 }, strings.TrimSpace(strings.Repeat("true ", 12)))
	},
	"effect-on-the-owner": func(s *foundSite) {
		var retired []string
		for _, note := range s.notes("1.2.0") {
			retired = append(retired, retiredBy(note)...)
			for _, e := range note.Effects {
				s.is("a wrong replacement", e.Name == "Lamp::LOW" && e.Replacement == "Level::High", "false")
			}
		}
		for name, want := range map[string]string{"glow": "false", "ShadeSet": "false", "WickContext": "false", "Lamp::LOW": "true"} {
			s.is(name+" is retired", slices.Contains(retired, name), want)
		}
	},
	"headings-as-notes":       func(s *foundSite) { s.each("1.2.1", creditsOf, "[51][ann] [52][bo]") },
	"linked-archive-not-read": func(s *foundSite) { s.is("the releases", s.counts(), "[2.0.0:1 1.1.0:1 1.0.0:1]") },
	"notes-twice-from-relnotes": func(s *foundSite) {
		s.is("the products", s.products(), "[]")
		s.is("the releases", s.counts(), "[Unreleased:1 1.2.0:1 1.1.0:1 0.9.0:1 0.8.0:1]")
		s.each("Unreleased", creditsOf, "[20][ann]")
	},
	"older-versions-nested-deeper": func(s *foundSite) { s.is("the releases", s.counts(), "[2.1.0:1 2.0.0:1 1.2.1:1 1.2.0:1]") },
	"picture-becomes-link": func(s *foundSite) {
		s.is("the pictures", s.page(s.release("1.2.0").URL).Find(`img[src$="colours.png"]`).Length(), "1")
		s.shows("1.2.0", "colours.png", false)
	},
	"placeholder-date-is-unreleased": func(s *foundSite) {
		s.is("1.2.0 is a draft", s.release("1.2.0").Draft, "true")
		s.is("the latest", s.latest(), "1.1.0")
	},
	"pointer-heading-is-no-release": func(s *foundSite) {
		s.is("the releases", []any{len(s.Releases), s.release("1.2.1").Version, s.release("1.2.0").Version}, "[2 v1.2.1 v1.2.0]")
	},
	"product-from-translation": func(s *foundSite) {
		s.is("the products", s.products(), "[]")
		s.is("the releases", s.counts(), "[1.4.0:1 1.3.0:1 1.2.0:1 1.1.0:1 1.0.0:1]")
		s.shows("1.4.0", "Add a dimmer", false)
	},
	"product-named-dash-2": func(s *foundSite) {
		s.is("the products", s.products(), "[]")
		s.is("the releases", s.counts(), "[1.2.0:1]")
	},
	"rst-raw-substitution": func(s *foundSite) {
		s.each("1.2.0", func(n foundNote) any { return n.Kinds }, "[feature] [bug]")
		s.shows("1.2.0", "<span", false)
		s.shows("1.2.0", `\small`, false)
	},
	"scope-group-with-closes": func(s *foundSite) {
		s.each("1.2.0", func(n foundNote) any { return fmt.Sprint(n.PRs[:min(1, len(n.PRs))], n.SIGs) }, "[41] [wick] [42] [wick] [43] [shade] [44] [shade]")
	},
	"security-false-from-feature-name": func(s *foundSite) {
		s.is("the security fixes", len(slices.DeleteFunc(s.notes("1.2.0"), func(n foundNote) bool { return isSecurityFix(n) == false })), "1")
	},
	"security-heading-variants": func(s *foundSite) {
		s.is("the changes", len(s.Changes), "2")
		for _, change := range s.Changes {
			s.is("a security fix", isSecurityFix(foundNote{foundChange: change}), "true")
		}
		s.is("the newest advisory", s.Advisories[0], "{GHSA-2222-3333-4444 [1.2.0]}")
	},
	"stale-top-file-hides-docs": func(s *foundSite) {
		s.is("the latest", s.latest(), "2.1.0")
		s.is("the advisories", s.Advisories, "[{CVE-2099-0001 [2.1.0]}]")
	},
	"tags-of-a-sibling-package": func(s *foundSite) { s.is("the dates", s.datesOf("lantern"), "[2026-03-02 2026-01-05]") },
	"tags-with-short-prefix": func(s *foundSite) {
		s.is("glow-web's dates", s.datesOf("glow-web"), "[2026-03-02 2026-01-05]")
		s.is("glow-http's dates", s.datesOf("glow-http"), "[2026-02-01]")
	},
	"title-from-a-foreign-link": func(s *foundSite) {
		s.is("the title", s.page("").Find("title").Text(), "lantern release notes")
		s.is("links lead to the origin", s.page(s.release("5.1.0").URL).Find(`a[href^="https://github.com/acme/lantern/"]`).Length() > 0, "true")
	},
	"website-mdx-changelog": func(s *foundSite) {
		s.is("the releases", s.counts(), "[1.2.0:2 1.1.0:1]")
		s.is("the home page has markup", strings.Contains(s.page("").Text(), ":::"), "false")
		s.shows("1.2.0", ":::", false)
	},
}

func TestLayouts(t *testing.T) {
	shared := testkit.Shared(t, "layouts")
	folders, err := os.ReadDir(shared)
	if err != nil {
		t.Fatal(err)
	}
	binary(t) // it is built from this folder
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			files := testkit.ReadTree(t, filepath.Join(shared, folder.Name()))
			check := layouts[folder.Name()]
			if check == nil {
				t.Fatalf("nothing checks this: %s", files["want.txt"])
			}
			t.Chdir(layoutRepository(t, files))
			check(findSite(t))
		})
	}
}

// layoutRepository makes a repository of a layout's files, with a commit and a tag for each line of its tags.txt.
func layoutRepository(t *testing.T, files testkit.Tree) (dir string) {
	tags := files["tags.txt"]
	delete(files, "tags.txt")
	delete(files, "want.txt")
	repo := testkit.NewRepo(t, "lantern", files)
	repo.Git("remote", "add", "origin", "https://github.com/acme/lantern")
	for line := range strings.Lines(tags) {
		name, day, _ := strings.Cut(strings.TrimSpace(line), " ")
		repo.Date = day + "T12:00:00Z"
		repo.Commit(nil)
		repo.Git("tag", name)
	}
	return repo.Dir
}

func (s *foundSite) is(what string, got any, want string) {
	s.t.Helper()
	if fmt.Sprint(got) != want {
		s.t.Errorf("%s: got %v, want %s", what, got, want)
	}
}

// each compares one property of each note of a release.
func (s *foundSite) each(spelled string, property func(foundNote) any, want string) {
	s.t.Helper()
	var got []string
	for _, note := range s.notes(spelled) {
		got = append(got, fmt.Sprint(property(note)))
	}
	s.is("the notes of "+spelled, strings.Join(got, " "), want)
}

func (s *foundSite) shows(spelled, text string, want bool) {
	s.t.Helper()
	s.is(spelled+" shows "+text, strings.Contains(s.text(spelled), strings.ToLower(text)), fmt.Sprint(want))
}

// products returns their names. A lone product has none.
func (s *foundSite) products() (names []string) {
	for _, r := range s.Releases {
		if r.Product != "" {
			names = collect.AppendNew(names, r.Product)
		}
	}
	return names
}

// counts returns each release at the root, with its number of notes.
func (s *foundSite) counts() (counts []string) {
	for _, r := range s.atRoot() {
		counts = append(counts, fmt.Sprintf("%s:%d", strings.TrimPrefix(r.Version, "v"), len(s.notes(r.Version))))
	}
	return counts
}

func (s *foundSite) datesOf(product string) (dates []string) {
	for _, r := range s.Releases {
		if r.Product == product {
			dates = append(dates, r.Date)
		}
	}
	return dates
}

func requiresAction(n foundNote) any { return n.ActionRequired }

func isSecurityFix(n foundNote) any { return slices.Contains(n.Kinds, "security") }

func creditsOf(n foundNote) any { return fmt.Sprintf("%v%v", n.PRs, n.Authors) }

// retiredBy returns the names that a note removes, renames or deprecates.
func retiredBy(n foundNote) (names []string) {
	for _, e := range n.Effects {
		if slices.Contains([]string{"removed", "renamed", "deprecated"}, e.Effect) {
			names = append(names, e.Name)
		}
	}
	return names
}
