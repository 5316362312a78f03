package assemble

import (
	"strings"
	"testing"
	"time"

	"changesite/internal/config"
	"changesite/internal/source"
)

func TestSourceLinksAreNeverGuessed(t *testing.T) {
	upstream := "## 1.0.0\n" + strings.Repeat("- Turn ([#1](https://github.com/acme/widget/pull/1))\n", 3)
	tagged := map[string]time.Time{"v1.0.0": time.Unix(1, 0)}
	for name, c := range map[string]struct {
		text, origin string
		tags         map[string]time.Time
		want         string
	}{
		"its own checkout":       {upstream, "https://github.com/acme/widget", nil, "https://github.com/acme/widget/blob/work/notes/CHANGELOG.md?plain=1#L1"},
		"another package's file": {upstream + "\n- See https://github.com/acme/widget/blob/main/packages/ui/CHANGELOG.md", "", nil, ""},
		"a fork":                 {upstream, "https://github.com/me/widget", nil, "https://github.com/acme/widget/blob/HEAD/notes/CHANGELOG.md?plain=1#L1"},
		"another repository":     {upstream, "https://github.com/me/site", nil, ""},
		"no origin":              {upstream, "", nil, ""},
		"no origin, its tags":    {upstream, "", tagged, "https://github.com/acme/widget/blob/work/notes/CHANGELOG.md?plain=1#L1"},
		"a stranger's one link":  {"## 1.0.0\n- Turn (#2)\n- Tilt (https://github.com/acme/widget/pull/2)", "https://github.com/me/widget", nil, "https://github.com/me/widget/blob/work/notes/CHANGELOG.md?plain=1#L1"},
		"GitLab by its links":    {"## 1.0.0\n- Turn (https://git.example.org/a/widget/-/merge_requests/1)", "https://git.example.org/a/widget", nil, "https://git.example.org/a/widget/-/blob/work/notes/CHANGELOG.md?plain=1#L1"},
		"Gitea by its links":     {"## 1.0.0\n- Turn (https://git.example.org/a/widget/pulls/1)", "https://git.example.org/a/widget", nil, "https://git.example.org/a/widget/src/branch/work/notes/CHANGELOG.md?display=source#L1"},
	} {
		set := filesOf("/widget", c.text)
		set.Files[0].RepoPath = "notes/CHANGELOG.md"
		products, problems := Read([]Source{{Set: source.Set{Files: set.Files, Repository: c.origin, Ref: "work", TagDates: c.tags}}}, &config.Config{})
		if got := products[0].Repository.Source(products[0].Releases[0].Origin); got != c.want || len(problems) > 0 {
			t.Errorf("%s: got %q, want %q; %v", name, got, c.want, problems)
		}
	}
}

func TestTagsWithBuildNumbers(t *testing.T) {
	set := source.Set{Files: filesOf("/widget", "## 1.2.0+1\n- Tilt\n## 1.2.0\n- Spin\n## 1.1.0\n- Turn\n## 1.0.0\n- Click\n").Files}
	set.TagDates = map[string]time.Time{}
	for i, tag := range strings.Fields("1.0.0+9 1.0.0+10 1.1.0+11 1.1.0 1.2.0+1") {
		set.TagDates[tag] = time.Date(2020+i, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	products, _ := Read([]Source{{Set: set}}, &config.Config{})
	var got []string
	for _, release := range products[0].Releases {
		got = append(got, release.Tag)
	}
	if got, want := strings.Join(got, ","), "1.2.0+1,,1.1.0,1.0.0+9"; got != want || len(products[0].UnlistedTags) > 0 {
		t.Errorf("the tags are %s, want %s; unlisted: %v", got, want, products[0].UnlistedTags)
	}
}
