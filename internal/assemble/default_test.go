package assemble

import (
	"path"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"changesite/internal/config"
	"changesite/internal/source"
)

func TestDefaultProduct(t *testing.T) {
	for _, c := range []struct {
		name, repository, tags string
		files                  map[string]string
		want                   string
	}{
		{name: "the largest, with nothing else to go by", want: "crank"},
		{name: "the repository's name", repository: "https://github.com/acme/gear", tags: "dial@1.0.0", want: "gear"},
		{name: "a package's manifest", repository: "https://github.com/acme/widget", files: map[string]string{"packages/gear/Cargo.toml": `name = "widget"`}, want: "gear"},
		{name: "the top manifest", files: map[string]string{"package.json": `{"name": "dial-monorepo"}`}, want: "dial"},
		{name: "a private package", files: map[string]string{"packages/crank/package.json": `{"private": true}`}, want: "dial"},
		{name: "named tags", tags: "@acme/g@1.0.0 @acme/g@3.0.0 dial@2.0.0", files: map[string]string{"packages/gear/package.json": `{"name": "@acme/g"}`}, want: "gear"},
		{name: "bare tags", tags: "v1.0.0 v2.0.0 gear@3.0.0", want: "dial"},
		{name: "a changelog at the top", repository: "https://github.com/acme/gear", files: map[string]string{"CHANGELOG.md": "## 1.0.0\n- All."}, want: "top"},
		{name: "one of a stable package", tags: "v1.0.0 gear@1.0.0 gear@2.0.0 gear@3.0.0", files: map[string]string{"CHANGELOG.md": "## 1.0.0\n- All.", "package.json": `{"name": "top", "version": "1.0.0"}`}, want: "top"},
		{name: "one that was given up", tags: "v1.0.0 gear@1.0.0 gear@2.0.0 gear@3.0.0", files: map[string]string{"CHANGELOG.md": "## 1.0.0\n- All."}, want: "gear"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tree := fstest.MapFS{
				"packages/crank/CHANGELOG.md": {Data: []byte("## 1.0.0\n- Wind, and wind on.")},
				"packages/dial/CHANGELOG.md":  {Data: []byte("## 2.0.0\n- Turn left.")},
				"packages/gear/CHANGELOG.md":  {Data: []byte("## 3.0.0\n- Mesh.")},
			}
			for name, text := range c.files {
				tree[name] = &fstest.MapFile{Data: []byte(text)}
			}
			set := source.Set{Tree: publicTree{tree}, Repository: c.repository, TagDates: map[string]time.Time{}}
			for i, tag := range strings.Fields(c.tags) {
				set.TagDates[tag] = time.Date(2020+i, 1, 1, 0, 0, 0, 0, time.UTC)
			}
			for name, file := range tree {
				if path.Ext(name) == ".md" {
					set.Files = append(set.Files, source.File{Name: name, Path: name, TreePath: name, Dir: path.Join("/top", path.Dir(name)), Text: string(file.Data)})
				}
			}
			if products, _ := Read([]Source{{Set: set}}, &config.Config{}); products[0].Name != c.want {
				t.Errorf("the default is %s, want %s", products[0].Name, c.want)
			}
		})
	}
}

type publicTree struct{ fstest.MapFS }

func (t publicTree) ReadPublic(name string) ([]byte, error) { return t.ReadFile(name) }
