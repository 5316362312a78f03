package scan

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"changesite/internal/changelog"
	"changesite/internal/source/git"
)

func TestUses(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/uses.txt")
	if err != nil {
		t.Fatal(err)
	}
	v := &Vocabulary{Keys: map[string]bool{}, Programs: map[string]string{}}
	var stems []string
	for line := range strings.Lines(string(archive.Files[0].Data)) {
		fields := strings.Fields(line)
		for _, field := range fields[1:] {
			switch name, spellings, _ := strings.Cut(field, ":"); fields[0] {
			case "programs":
				for spelling := range strings.SplitSeq(strings.Trim(name+","+spellings, ","), ",") {
					v.Programs[spelling] = name
				}
			case "keys":
				v.Keys[field] = true
			case "stems":
				stems = append(stems, field)
			}
		}
	}
	for _, file := range archive.Files[1:] {
		parts := strings.Split(strings.TrimSpace(string(file.Data)), "\n= ")
		var got []string
		for _, use := range v.Text(file.Name, parts[0]) {
			var line strings.Builder
			line.WriteString(strings.TrimSpace(fmt.Sprintf("%d %s %s", use.Line, use.Key, use.Program)))
			for _, stem := range stems {
				if use.IsWithin(stem) {
					line.WriteString(" +" + stem)
				}
			}
			if use.InDoubt {
				line.WriteString(" in doubt")
			}
			got = append(got, line.String())
		}
		if !slices.Equal(got, parts[1:]) {
			t.Errorf("%s\n got %q\nwant %q", file.Name, got, parts[1:])
		}
	}
}

func TestNamesInCode(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/code.txt")
	if err != nil {
		t.Fatal(err)
	}
	v := &Vocabulary{Keys: map[string]bool{CodeKey("draw"): true, "--port": true}, OwnPaths: `^(?:example\.org/)?tide(?:$|/)`}
	forms := map[Form]string{Quoted: "quoted", Named: "named", Member: "member", Argument: "argument"}
	origins := [...]string{Far: "far", Near: "near", Own: "own", Other: "other"}
	for _, file := range archive.Files {
		found := map[int]string{}
		for _, use := range v.Text(file.Name, string(file.Data)) {
			found[use.Line] += " " + origins[use.Origin] + " " + forms[use.Form]
			if use.BelongsTo("chart") {
				found[use.Line] += " of chart"
			}
		}
		for i, line := range strings.Split(string(file.Data), "\n") {
			if _, want, _ := strings.Cut(line, " ⇒"); found[i+1] != want {
				t.Errorf("%s: %s: got%s", file.Name, line, found[i+1])
			}
		}
	}
}

func TestKeys(t *testing.T) {
	for name, want := range map[string]string{
		"csv":                             "key:csv",
		"Chart#draw":                      "Chart.draw",
		"lock.alpha.tide.io":              "lock.alpha.tide.io",
		"store.queue.batch":               "store.queue.batch",
		"app.before_first_draw":           "app.before_first_draw before_first_draw",
		"example.org/tide/chart.NewChart": "example.org/tide/chart.NewChart chart.NewChart",
	} {
		if got := strings.Join(Keys(changelog.Term{Name: name, Type: changelog.Name}), " "); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestPathsSayWhatIsSkipped(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		".github/run.yml": "--port", ".gitignore": "out/\nlocal.env\n", "local.env": "--port", "out/a": "--port",
		"NEWS.md": "--port", "b.md": "--port", "node_modules/a": "--port",
		"logo.png": "\x89PNG\x00\x00\x00\x01\x02--port", "huge": strings.Repeat("\n", MaxFileSize+1), "wide": "\xff\xfe-\x00-\x00p\x00o\x00r\x00t\x00",
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := (git.Repository{Dir: "."}).Run(t.Context(), "init"); err != nil {
		t.Fatal(err)
	}
	v := &Vocabulary{Keys: map[string]bool{"--port": true}}
	files, err := v.Paths(t.Context(), []string{".", "./wide", "b.md", "node_modules", StandardInput}, strings.NewReader("--port"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range files {
		got = append(got, fmt.Sprint(f.Name, " ", len(f.Uses), " ", f.Skipped))
	}
	want := []string{
		".git 0 " + Ignored, ".github/run.yml 1 ", ".gitignore 0 ", "NEWS.md 0 " + Document, "b.md 1 ",
		"huge 0 " + TooLarge, "local.env 1 ", "logo.png 0 " + Binary,
		"node_modules 0 " + Ignored, "out 0 " + Ignored, "wide 1 ", "node_modules/a 1 ", "- 1 ",
	}
	if !slices.Equal(got, want) {
		t.Errorf(" got %q\nwant %q", got, want)
	}
	if _, err := v.Paths(t.Context(), []string{"absent"}, nil); err == nil || !strings.Contains(err.Error(), "absent") {
		t.Errorf("a missing path gave %v", err)
	}
}

func BenchmarkTenThousandManifests(b *testing.B) {
	const container = "  - name: app\n    image: example.org/app:1.2.3\n    args: [--port=80, --log-level=info]\n    env:\n    - name: MODE\n      value: quiet\n"
	dir := b.TempDir()
	for i := range 10_000 {
		manifest := fmt.Sprintf("apiVersion: v1\nkind: Pod\nmetadata:\n  name: app-%d\nspec:\n  containers:\n%s", i, strings.Repeat(container, 7))
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".yaml")), []byte(manifest), 0o666); err != nil {
			b.Fatal(err)
		}
	}
	v := &Vocabulary{Keys: map[string]bool{"--port": true}}
	for b.Loop() {
		if _, err := v.Paths(b.Context(), []string{dir}, nil); err != nil {
			b.Fatal(err)
		}
	}
}
