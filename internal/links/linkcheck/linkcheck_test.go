package linkcheck

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"changesite/internal/testkit"
)

const base = "https://example.com/notes/"

// enter makes a folder with a site and docs/a.md, and works there.
func enter(t *testing.T, document string) {
	t.Helper()
	t.Chdir(testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"docs/a.md":                         document,
		"public/index.html":                 "",
		"public/feed.xml":                   "",
		"public/releases/index.html":        "",
		"public/releases/v1.2.0/index.html": `<li id=pr-120><a name="old"></a><li id="note-é">`,
		"public/releases/v1.3.0/index.html": `<li id=pr-130><p id=pr-1><p id=pr-120><p id=note-0a><span id=note-0b>`,
		"public/releases/v0.9.0/index.html": `<p id=pr-130>`,
		"public/pr/1/index.html":            "",
		"public/pr/2/index.html":            "",
		"public/changesite-manifest.json": `{"format": 1, "revision": 1, "dropped": ["pr/1/", "releases/v0.9.0/"], "releases": {
			"releases/v0.9.0/": {"gone": {"pr-130": "releases/v1.3.0/#pr-130"}},
			"releases/v1.2.0/": {"notes": ["pr-120"]},
			"releases/v1.3.0/": {"notes": ["pr-130,note-0b"], "gone": {"pr-1": "", "pr-120": "", "note-0a": ""}, "guessed": ["note-0b"]}}}`,
		"public/sig/node/index.html":  "<h2 id=fixes>",
		"public/sig/old/index.html":   `<meta http-equiv=refresh content="0; url=../node/">`,
		"public/sig/older/index.html": `<meta content="0;URL='/notes/sig/old/'" http-equiv="Refresh">`,
		"public/sig/loop/index.html":  `<meta http-equiv=refresh content="0; url=./">`,
	}))
}

func TestTargets(t *testing.T) {
	const alive, ignored = "alive", "ignored"
	for _, c := range []struct{ base, link, want string }{
		{base, "https://example.com/notes", alive},
		{base, "http://EXAMPLE.com/notes/releases/v1.2.0?q=1#pr-120", alive},
		{base, base + "releases/v1.2.0/index.html#old", alive},
		{base, base + "releases/v1.2.0/#note-%C3%A9", alive},
		{base, base + "releases/#:~:text=fix", alive},
		{base, base + "feed.xml#x", alive},
		{base, base + "sig/older/#fixes", alive},
		{base, base + "sig/older/#fixed", base + "sig/node/#fixes"},
		{base, base + "sig/loop/", base},
		{base, base + "sig/", base},
		{base, base + "Releases/", base + "releases/"},
		{base, base + "release/1.2.0/#pr-120", base + "releases/v1.2.0/#pr-120"},
		{base, base + "releases/v1.2.0/#pr-121", base + "releases/v1.2.0/"},
		{base, base + "releases/v1.2.0/#pr-130", base + "releases/v1.3.0/#pr-130"},
		{base, base + "releases/v1.2.0/#pr-2", base + "pr/2/"},
		{base, base + "releases/v1.3.0/#pr-120", base + "releases/v1.2.0/#pr-120"},
		{base, base + "releases/v1.3.0/index.html#pr-1", base + "releases/v1.3.0/"},
		{base, base + "releases/v1.3.0/#note-0a", base + "releases/v1.3.0/"},
		{base, base + "releases/v1.3.0/#note-0b", "If this is the note, link to " + base + "releases/v1.3.0/#pr-130"},
		{base, base + "releases/v0.9.0/#pr-130", "It is now at " + base + "releases/v1.3.0/#pr-130"},
		{base, base + "releases/v0.9.0/", base + "releases/"},
		{base, base + "pr/1/", base},
		{base, base + "pr/3/", base},
		{base, base + "releases/v1.2.0/100%", base + "releases/v1.2.0/"},
		{base, "/notes/feeds.xml", "/notes/feed.xml"},
		{base, "../public/sig/nodes/", "../public/sig/node/"},
		{base, "../public/sig/node/#fixes", alive},
		{base, "https://example.com/notes-old/x", ignored},
		{base, "https://example.org/notes/x", ignored},
		{base, "/releases/x", ignored},
		{base, "other.md", ignored},
		{base, "#heading", ignored},
		{base, "mailto:a@example.com", ignored},
		{"", "/releases/v1.2.0/", alive},
		{"", "/releases/v1.2.1/", "/releases/v1.2.0/"},
		{"", "/guide/", ignored},
		{"", base, ignored},
	} {
		enter(t, "[text]("+c.link+")")
		checked, problems := Check([]string{"docs"}, "public", c.base, Live{})
		got := []string{ignored, alive}[checked]
		if len(problems) > 0 {
			got = strings.TrimPrefix(problems[0].Hint, "The nearest valid target is ")
		}
		if got != c.want {
			t.Errorf("%s under %q: got %s, want %s", c.link, c.base, got, c.want)
		}
	}
}

func TestFindsEveryFormOnItsLine(t *testing.T) {
	enter(t, strings.NewReplacer("@", base, "'", "`").Replace(`# Links

A [reference][r], and on the next line
an [inline](@dead-4 "title") link,
<@dead-5> and
bare @dead-6.
![image](@dead-7) <a
  href="@dead-8">raw</a> '@code' <!-- <a href="@comment"> -->

<div>
<a href=@dead-11>block</a>
</div>

'''
@fenced
'''

    @indented

[r]: @dead-20
[r2]: @dead-21

| cell |
|---|
|@dead-25|

A footnote.[^1]

[^1]: @dead-29
`))
	testkit.WriteTree(t, "docs", testkit.Tree{
		"b.html": "<script>\n'<a href=" + base + "script>'</script>\r\n<a href='" + base + "dead-3'>",
		"c.txt":  base + "not-a-document",
	})
	checked, problems := Check([]string{"docs", "docs/a.md"}, "public", base, Live{})
	var lines []int
	for _, problem := range problems {
		lines = append(lines, problem.Line)
	}
	if want := []int{4, 5, 6, 7, 8, 11, 20, 21, 25, 29, 3}; !slices.Equal(lines, want) || checked != len(want) {
		t.Errorf("checked %d links, want dead ones on lines %v:\n%v", checked, want, problems)
	}
}

func TestReadsShortcodesAndRST(t *testing.T) {
	expand := strings.NewReplacer("@", base, "'", "`").Replace
	for name, document := range map[string]string{
		"a.md": `{{< button href="@dead-1" >}} '{{< b href="@code" >}}' {{</* b href="@shown" */>}}
{{% card title="@ is no link"
   href="/notes/dead-3" %}}

    {{< card "@dead-5" >}}

{% include button.html href="@dead-7" %} {{<b href="@dead-7b">}}
~~~
{{< b href="@fenced" >}}
~~~`,
		"b.rst": `See 'the notes <@dead-1>'_ and ''@code''.
A 'long
text </notes/dead-3>'__, or (@dead-3b).

.. _name: @dead-5
.. note:: Bare @dead-6.

   More at @dead-8
.. a comment @comment
   @comment

- As in::

    @literal

  And @dead-16

.. code-block:: sh

   curl @code
.. image:: a.png
   :target: /notes/dead-22`,
	} {
		enter(t, "")
		testkit.WriteTree(t, "docs", testkit.Tree{name: expand(document)})
		checked, problems := Check([]string{"docs"}, "public", base, Live{})
		if want := strings.Count(document, "dead-"); checked != want || len(problems) != want {
			t.Errorf("%s: checked %d links, want %d dead ones:\n%v", name, checked, want, problems)
		}
		for _, problem := range problems {
			if !strings.Contains(problem.Message, fmt.Sprint("dead-", problem.Line)) {
				t.Errorf("wrong line: %v", problem)
			}
		}
	}
}

func TestBadArguments(t *testing.T) {
	enter(t, "")
	for _, c := range []struct{ path, site, base, want string }{
		{"missing.md", "public", base, "missing.md: cannot read it"},
		{t.TempDir(), "public", base, "Markdown or HTML file"},
		{"docs", "docs", base, "docs: there is no built site here"},
		{"docs", "public", "example.com", "not the address of a site"},
	} {
		if _, problems := Check([]string{c.path}, c.site, c.base, Live{}); !strings.Contains(problems.Error(), c.want) {
			t.Errorf("%+v gave %q", c, problems.Error())
		}
	}
}
