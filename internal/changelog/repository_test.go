package changelog

import (
	"slices"
	"strings"
	"testing"
)

func TestLinksOfEachForge(t *testing.T) {
	at := Origin{File: &File{RepoPath: "a b/NEWS.md"}, Line: 7}
	for address, want := range map[string]string{
		"https://github.com/acme/go-gitlab":    "pull/1 issues/2 commit/abc blob/main/a%20b/NEWS.md?plain=1#L7",
		"https://gitlab.example.org/a/b/dial":  "-/merge_requests/1 -/issues/2 -/commit/abc -/blob/main/a%20b/NEWS.md?plain=1#L7",
		"https://codeberg.org/acme/dial":       "pulls/1 issues/2 commit/abc src/branch/main/a%20b/NEWS.md?display=source#L7",
		"https://bitbucket.org/acme/github-ci": "pull-requests/1 issues/2 commits/abc src/main/a%20b/NEWS.md#lines-7",
	} {
		r := NewRepository(address+".git", "main")
		refs := []Reference{r.Reference(ToPR, 1), r.Reference(ToIssue, 2), r.CommitReference("abc")}
		links := []string{r.Address(refs[0]), r.Address(refs[1]), r.Address(refs[2]), r.Source(at)}
		if got := strings.ReplaceAll(strings.Join(links, " "), address+"/", ""); got != want {
			t.Errorf("%s has %s, want %s", address, got, want)
		}
		for i, ref := range refs {
			if link, _ := ParseForgeLink(links[i]); link.Type != ref.Type || link.Label() != ref.Label() || link.Repository != address {
				t.Errorf("%s reads as %+v", links[i], link)
			}
		}
	}
}

func TestAnIssueIsNoPRWhereTheyAreNumberedApart(t *testing.T) {
	var got []int
	for _, host := range []string{"github.com", "codeberg.org", "gitlab.com", "bitbucket.org"} {
		address := "https://" + host + "/acme/dial"
		got = append(got, NewRepository(address, "").Number(address+"/issues/12"))
	}
	if want := []int{12, 12, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRelativeLinks(t *testing.T) {
	r := NewRepository("https://github.com/acme/dial", "main")
	nested := &File{RepoPath: "crates/knob/CHANGELOG.md", Beside: []string{"src"}}
	for _, c := range []struct {
		from       *File
		link, want string
	}{
		{nested, "README.md", "blob/main/crates/knob/README.md"},
		{nested, "src/lib.rs", "blob/main/crates/knob/src/lib.rs"},
		{nested, "docs/a.md", "blob/main/docs/a.md"},
		{nested, "../../LICENSE", "blob/main/LICENSE"},
		{nested, "/docs/a.md", "blob/main/docs/a.md"},
		{nested, "/docs/tasks/turn/", ""},
		{nested, "/guide/turn.html", ""},
		{&File{RepoPath: "CHANGELOG.md"}, "../../issues/12", "issues/12"},
		{nil, "docs/a.md", "blob/main/docs/a.md"},
	} {
		if got := strings.TrimPrefix(r.Relative(c.from, c.link), r.URL+"/"); got != c.want {
			t.Errorf("%s leads to %q, want %q", c.link, got, c.want)
		}
	}
}

func TestBranchNamesAreEscaped(t *testing.T) {
	r := NewRepository("https://github.com/acme/dial", "fix/#12")
	if got, want := r.File("NEWS"), r.URL+"/blob/fix/%2312/NEWS"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestShortLinksOfGitLab(t *testing.T) {
	r := NewRepository("https://gitlab.com/acme/dial", "main")
	for link, want := range map[string]string{
		"acme/private/dial!12": "acme/private/dial/-/merge_requests/12",
		"acme/dial@1a2b3c4":    "acme/dial/-/commit/1a2b3c4",
		"img/dial@2x.png":      "acme/dial/-/blob/main/img/dial@2x.png",
	} {
		if got := r.Relative(nil, link); got != "https://gitlab.com/"+want {
			t.Errorf("%s leads to %s, want %s", link, got, want)
		}
	}
}
