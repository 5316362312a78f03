package assemble

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/source"
	"changesite/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the wanted output in testdata")

// TestFixtures reads each archive in testdata as a folder, with changesite.yaml
// as its config, and compares the result with its last file, "want".
func TestFixtures(t *testing.T) {
	testdata := filepath.Join(testkit.Root(t), "internal", "assemble", "testdata")
	for name, archive := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			want := &archive.Files[len(archive.Files)-1]
			got := []byte(readFolder(t, archive.Files[:len(archive.Files)-1]))
			if *update {
				want.Data = got
				if err := os.WriteFile(filepath.Join(testdata, name+".txtar"), txtar.Format(archive), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if d := diff.Diff("want", want.Data, "got", got); d != nil {
				t.Errorf("%s", d)
			}
		})
	}
}

// The preview assembles the same documents again and again, so assembling must leave them as they were read.
func TestAssemblingLeavesDocumentsUnchanged(t *testing.T) {
	for name, archive := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			files, want := archive.Files[:len(archive.Files)-1], archive.Files[len(archive.Files)-1].Data
			set, cfg, problems := loadFolder(t, files)
			memory := &format.Memory{}
			for range 3 {
				memory.Turn()
				products, more := Read([]Source{{Set: set, Memory: memory}}, cfg)
				if d := diff.Diff("want", want, "got", []byte(describe(products, slices.Concat(problems, more)))); d != nil {
					t.Fatalf("%s", d)
				}
			}
		})
	}
}

func fixtures(tb testing.TB) map[string]*txtar.Archive {
	tb.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", "*.txtar")) // the pattern is valid
	archives := map[string]*txtar.Archive{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		archives[strings.TrimSuffix(filepath.Base(path), ".txtar")] = archive
	}
	if len(archives) == 0 {
		tb.Fatal("testdata has no fixtures")
	}
	return archives
}

func readFolder(t *testing.T, files []txtar.File) string {
	t.Helper()
	set, cfg, problems := loadFolder(t, files)
	products, more := Read([]Source{{Set: set}}, cfg)
	return describe(products, append(problems, more...))
}

func loadFolder(t *testing.T, files []txtar.File) (source.Set, *config.Config, diag.List) {
	t.Helper()
	tree := testkit.Tree{}
	for _, file := range files {
		tree[file.Name] = string(file.Data)
	}
	t.Chdir(testkit.WriteTree(t, filepath.Join(t.TempDir(), "widget"), tree))
	cfg := &config.Config{}
	if _, ok := tree["changesite.yaml"]; ok {
		var err error
		if cfg, err = config.Load("changesite.yaml"); err != nil {
			t.Fatal(err)
		}
	}
	set, problems := source.Load(t.Context(), source.Spec{Location: "."}, source.Options{})
	return set, cfg, problems
}

// readText reads text as a file that the user named.
func readText(name, text string) ([]*changelog.Product, diag.List) {
	file := source.File{Name: name, Path: name, Dir: "/widget", Text: text, Named: true}
	return Read([]Source{{Set: source.Set{Files: []source.File{file}}}}, &config.Config{})
}

// describe lists all that was read, one thing a line.
func describe(products []*changelog.Product, problems diag.List) string {
	var d description
	for _, p := range products {
		d.line(0, "product", p.Name, p.Repository.URL)
		for _, preface := range p.Prefaces {
			d.line(1, "preface", quote(preface.Body.Plain))
		}
		for _, r := range p.Releases {
			d.line(0, r.Version.String(), when(!r.Date.IsZero(), r.Date.Format(time.DateOnly)), when(!r.Month.IsZero(), r.Month.Format("2006-01")), when(r.Yanked, "yanked"),
				when(r.Draft, "draft"), when(!r.Since.IsZero(), "since:"+r.Since.String()), quote(r.Heading))
			d.blocks(1, r.Body)
		}
	}
	for _, p := range problems {
		p.Hint, p.File = "", filepath.ToSlash(p.File)
		d.line(0, p.Error())
	}
	return d.String()
}

type description struct{ strings.Builder }

var roleNames = map[changelog.Role]string{
	changelog.RoleAction: "(action)", changelog.RoleProse: "(prose)", changelog.RoleKnownIssues: "(known issues)",
	changelog.RoleAdvisory: "(advisory)", changelog.RoleDependencies: "(dependencies)", changelog.RoleDownloads: "(downloads)",
}

func (d *description) blocks(depth int, s *changelog.Section) {
	for _, b := range s.Blocks {
		switch {
		case b.Section != nil:
			d.line(depth, "§", quote(b.Section.Name()), roleNames[b.Section.Role])
			d.blocks(depth+1, b.Section)
		case b.Prose != nil:
			d.line(depth, "prose", quote(b.Prose.Text))
		case b.Note != nil:
			d.note(depth, b.Note)
		}
		for _, dep := range b.Dependencies {
			d.line(depth, dep.Action(), dep.Module, dep.From, dep.To)
		}
	}
}

func (d *description) note(depth int, n *changelog.Note) {
	parts := []string{"-", quote(n.Text)}
	add := func(prefix string, values ...string) {
		for _, value := range values {
			parts = append(parts, prefix+value)
		}
	}
	for _, pr := range n.PRs {
		add("#", fmt.Sprint(pr.Number))
	}
	add("@", n.Authors...)
	for _, ref := range slices.Concat(n.Issues, n.Commits) {
		add("link:", ref.Label())
	}
	for _, doc := range n.Docs {
		add("doc:", doc.Text)
	}
	add("kind:", n.Kinds...)
	add("sig:", n.SIGs...)
	add("area:", n.Areas...)
	add("", n.CVEs...)
	add("", when(n.ActionRequired, "action"), when(n.Chore, "chore"), when(n.Corrected, "corrected"))
	d.line(depth, parts...)
}

func (d *description) line(depth int, parts ...string) {
	d.WriteString(strings.Repeat("  ", depth) + parts[0])
	for _, part := range parts[1:] {
		d.WriteString(when(part != "", " "+part))
	}
	d.WriteByte('\n')
}

func quote(text string) string { return when(text != "", fmt.Sprintf("%q", text)) }

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
