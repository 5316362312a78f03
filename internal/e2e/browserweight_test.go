package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"testing"

	"changesite/internal/testkit"
)

func TestPRPageIsLight(t *testing.T) {
	t.Parallel()
	tab := newTab(t, corpusSite(t))
	tab.visit("pr/88678/") // it has backports and a related change
	size := evaluate[int](tab, fmt.Sprintf(bytesRequestedBefore, "Infinity"))
	t.Logf("%d bytes with its styles and scripts", size)
	if size == 0 || size >= 25_000 {
		t.Errorf("the page downloads %d bytes, want less than 25 KB", size)
	}
}

func TestCorpusSiteIsLight(t *testing.T) {
	t.Parallel()
	const maxPage, maxSite = 150_000, 250_000_000
	site := os.DirFS(corpusSite(t).Dir)
	var total int64
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		total += info.Size()
		if path.Ext(name) != ".html" || info.Size() <= maxPage {
			return nil
		}
		data, err := fs.ReadFile(site, name)
		if size := len(testkit.Gzip(data)); size > maxPage {
			t.Errorf("%s is %d bytes gzipped", name, size)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d bytes in all", total)
	if total >= maxSite {
		t.Errorf("the site is %d bytes", total)
	}
}
