package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"changesite/internal/config"
	"changesite/internal/testkit"
	"changesite/internal/text/markdown"
)

func readDoc(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(testkit.Root(t), filepath.FromSlash(name)))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func captures(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func docNames(t *testing.T) []string {
	t.Helper()
	names := []string{"README.md", "CHANGELOG.md"}
	for name := range testkit.ReadTree(t, filepath.Join(testkit.Root(t), "docs")) {
		if strings.HasSuffix(name, ".md") {
			names = append(names, "docs/"+name)
		}
	}
	return names
}

func TestImportsRunOneWay(t *testing.T) {
	t.Parallel()
	order := captures("(?m)^\\| `(\\w+)` \\|", readDoc(t, "docs/architecture.md"))
	out, err := exec.Command("go", "list", "-f", "{{.ImportPath}} {{join .Imports \" \"}}", "changesite/internal/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		packages := captures(`changesite/internal/(\w+)`, line)
		if slices.Contains([]string{"e2e", "testkit"}, packages[0]) {
			continue
		}
		place := slices.Index(order, packages[0])
		if place < 0 {
			t.Errorf("docs/architecture.md lacks %s", packages[0])
		}
		for _, imported := range packages[1:] {
			if i := slices.Index(order, imported); i < 0 || i > place {
				t.Errorf("%s imports %s", packages[0], imported)
			}
		}
	}
}

func TestDocsNameEveryCommandAndFlag(t *testing.T) {
	t.Parallel()
	doc := readDoc(t, "docs/commands.md")
	var flags []string
	for _, command := range captures("(?m)^\\| `changesite ([\\w-]+)", doc) {
		_, options, _ := strings.Cut(string(changesite(t, command, "--help")), "\nFlags:")
		flags = append(flags, captures(`(?m)^ +(?:-\w, )?(--[\w-]+)`, options)...)
	}
	flags = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(flags))), func(flag string) bool { return flag == "--help" })
	if documented := slices.Sorted(slices.Values(captures("(?m)^\\| (?:`-\\w`, )?`(--[\\w-]+)", doc))); !slices.Equal(flags, documented) {
		t.Errorf("the commands have %v, and the docs %v", flags, documented)
	}
}

func TestDocsNameEveryConfigKey(t *testing.T) {
	t.Parallel()
	doc := readDoc(t, "docs/configuration.md") + readDoc(t, "docs/theming.md")
	for _, entry := range []any{config.Config{}, config.Source{}, config.Correction{}, config.Link{}} {
		for field := range reflect.TypeOf(entry).Fields() {
			if key := field.Tag.Get("yaml"); len(key) > 1 && !strings.Contains(doc, "`"+key+"`") {
				t.Errorf("the docs lack the key %s", key)
			}
		}
	}
}

func TestConfigExamplesAreValid(t *testing.T) {
	t.Parallel()
	examples := []string{readDoc(t, "content/kubernetes.yaml")}
	for _, name := range docNames(t) {
		examples = append(examples, captures("(?s)```yaml\n(.*?)```", readDoc(t, name))...)
	}
	for _, example := range examples {
		if _, err := config.Parse("example", []byte(example)); err != nil {
			t.Errorf("%v in\n%s", err, example)
		}
	}
}

func TestLinksBetweenDocsResolve(t *testing.T) {
	t.Parallel()
	for _, name := range docNames(t) {
		for _, link := range markdown.ParsePage(readDoc(t, name)).Refs(markdown.RefLink) {
			file, id, _ := strings.Cut(link, "#")
			if markdown.Scheme(link) != "" {
				continue
			}
			target := filepath.Join(filepath.Dir(name), file)
			if file == "" {
				target = name
			}
			headings := captures(`(?m)^#+ (.*)`, readDoc(t, target))
			if id != "" && !slices.ContainsFunc(headings, func(h string) bool { return markdown.Anchor(h) == id }) {
				t.Errorf("%s links to %s, which has no such heading", name, link)
			}
		}
	}
}
