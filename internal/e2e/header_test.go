package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"changesite/internal/testkit"
)

// headerFaults lists the header's parts that are cut, leave the screen or lie on one another.
const headerFaults = `[...document.querySelectorAll(".brand, .switcher summary, .bar > nav a, .bar input, .theme")].flatMap((part, i, all) => {
	const box = part.getBoundingClientRect();
	const covers = (other) => [other.getBoundingClientRect()].some((b) =>
		b.left < box.right - 1 && box.left < b.right - 1 && b.top < box.bottom - 1 && box.top < b.bottom - 1);
	const cut = !part.matches("input") && [part, ...part.children].some((node) => node.scrollWidth > node.clientWidth + 1);
	return cut || box.left < 0 || box.right > innerWidth || all.slice(i + 1).some(covers) ? [part.outerHTML] : [];
})`

func TestHeaderFitsEveryWidth(t *testing.T) {
	t.Parallel()
	const twoLinks = "logo: logo.svg\nnav:\n  - {title: Upgrading, url: releases/}\n  - {title: Home page, url: compare/}\n"
	manyLinks := twoLinks + strings.Repeat("  - {title: Handbook 1, url: releases/}\n", 8)
	for _, c := range []struct {
		name, config string
		tallest      map[int64]int // by width, in pixels, with room for a wide font
	}{
		{"ordinary", "title: Lanternq release notes\n" + twoLinks, map[int64]int{320: 130, 375: 130, 705: 90, 768: 90, 900: 90, 1400: 90}},
		{"crowded", "title: Release notes of the Lanternq platform and its tools\n" + manyLinks +
			"sources:\n  - {path: CHANGELOG.md, product: lanternq-storage-operator}\n  - {path: tool/CHANGELOG.md, product: tool}\n",
			map[int64]int{320: 280, 375: 260, 705: 180, 768: 180, 900: 180, 1400: 140}},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{
				"changesite.yaml":   c.config,
				"logo.svg":          `<svg xmlns="http://www.w3.org/2000/svg" width="160" height="32"><rect width="160" height="32" fill="teal"/></svg>`,
				"CHANGELOG.md":      "# v1.1.0\n\n- Fix CVE-2099-0002. (#2) [SIG Node]\n\n# v1.0.0\n\n- The first release. (#1)\n",
				"tool/CHANGELOG.md": "# v0.1.0\n\n- The tool starts. (#9)\n",
			})
			tab := newTab(t, sharedSite(t, "header "+c.name, "-c", filepath.Join(dir, "changesite.yaml")))
			tab.visit("")
			tab.do(chromedp.Navigate(evaluate[string](tab, `document.querySelector("main a[href*='v1.1.0']").href`)))
			for width, tallest := range c.tallest {
				tab.do(chromedp.EmulateViewport(width, 800))
				if height := evaluate[int](tab, `document.querySelector(".bar").offsetHeight`); height > tallest {
					t.Errorf("at %d pixels the header is %d tall, want at most %d", width, height, tallest)
				}
				if faults := evaluate[[]string](tab, headerFaults); len(faults) > 0 {
					t.Errorf("at %d pixels these do not fit: %q", width, faults)
				}
			}
		})
	}
}
