package e2e

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"changesite/internal/testkit"
)

// scanInBrowser gives the uses in a file as internal/upgrade/scan/testdata/uses.txt writes them.
const scanInBrowser = `import(%q).then(({scan}) => {
	const vocabulary = {keys: new Set(), programs: new Map()}, stems = [];
	for (const [kind, ...fields] of %q.trim().split("\n").map((line) => line.split(" "))) {
		for (const field of fields) {
			if (kind === "keys") vocabulary.keys.add(field);
			if (kind === "stems") stems.push(field);
			if (kind === "programs") for (const spelling of field.split(/[:,]/)) vocabulary.programs.set(spelling, field.split(":")[0]);
		}
	}
	return scan(vocabulary, %q, %q).map((use) =>
		[use.line, use.key, use.program, ...stems.filter((stem) => use.near.has(stem)).map((stem) => "+" + stem)].filter(Boolean).join(" "));
})`

func TestBothScannersFindTheSameUses(t *testing.T) {
	t.Parallel()
	site := sampleSite(t)
	scripts, _ := filepath.Glob(filepath.Join(site.Dir, "assets", "*", "js", "audit", "scan.js"))
	if len(scripts) != 1 {
		t.Fatalf("want one scanner, got %v", scripts)
	}
	tab := newTab(t, site)
	tab.visit("")
	script := site.URL + filepath.ToSlash(scripts[0][len(site.Dir)+1:])
	archive := txtar.Parse([]byte(readDoc(t, "internal/upgrade/scan/testdata/uses.txt")))
	for _, file := range archive.Files[1:] {
		parts := strings.Split(strings.TrimSpace(string(file.Data)), "\n= ")
		got := evaluate[[]string](tab, fmt.Sprintf(scanInBrowser, script, archive.Files[0].Data, file.Name, parts[0]))
		if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", parts[1:]) {
			t.Errorf("%s\n got %q\nwant %q", file.Name, got, parts[1:])
		}
	}
}

// pasteForAudit returns the checklist that the compare page makes of a text.
func (tab browserTab) pasteForAudit(from, to, text string) string {
	tab.tb.Helper()
	tab.visit("compare/?" + url.Values{"from": {from}, "to": {to}}.Encode())
	tab.await(`(() => { const box = document.querySelector("#audit-text"); box.value = %q; return box.dispatchEvent(new Event("input")) })()`, text)
	tab.await(`document.querySelector("[data-findings]").ariaBusy === "false"`)
	tab.await(`(document.querySelector(".audit button").id = "copy-checklist")`)
	return tab.copyWith("#copy-checklist")
}

var markdownLink = regexp.MustCompile(`\[([^\[\] ]+)\]\([^()]+\)`)

func TestAuditInTheBrowserAgreesWithTheCommand(t *testing.T) {
	const secret = "hunter2"
	for _, c := range []struct {
		name, corpus, text string
		pairs              [][2]string
	}{
		{"sample notes", "", "lanternq --push-addr=" + secret + " --push-timeout 1s --feature-gates=CronJobs=true\nrate(lanternq_pushes_total[5m])\n",
			[][2]string{{"v2.0.0", "v2.2.1"}, {"v2.1.4", "v2.2.0"}, {"v2.0.0", "v2.1.0"}}},
		{"corpus", "corpus/kubernetes", "kube-scheduler --port=0 --token=" + secret + "\nkubelet --port=1 --container-runtime=remote --network-plugin=cni\n" +
			"kube-controller-manager --pod-eviction-timeout=5m --feature-gates=CSIMigration=true,TopologyManager=true\nnginx --log-dir=/logs\n" +
			"expr: etcd_db_total_size_in_bytes > 0\n---\napiVersion: extensions/v1beta1\nkind: Ingress\n",
			[][2]string{{"v1.24.9", "v1.28.4"}, {"v1.19.0", "v1.24.0"}, {"v1.21.3", "v1.22.0"}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			source := filepath.Join(testkit.Root(t), "content", "changelog")
			if c.corpus != "" {
				source = testkit.Shared(t, c.corpus)
			}
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, "pasted"), []byte(c.text), 0o666); err != nil {
				t.Fatal(err)
			}
			tab := newAuditedTab(t, sharedSite(t, c.name, source), 375)
			for _, pair := range c.pairs {
				report, err := commandIn(t, dir, binary(t), "audit", pair[0], source, "--to", pair[1], "--against", "pasted").Output()
				if err != nil {
					t.Fatal(err)
				}
				copied := tab.pasteForAudit(pair[0], pair[1], c.text)
				// Where there is no repository, only the page has something to link to.
				page, command := markdownLink.ReplaceAllString(copied, "$1"), markdownLink.ReplaceAllString(string(report), "$1")
				if !strings.Contains(page, "- [ ] `pasted:") || !strings.Contains(command, page) || strings.Contains(command, secret) {
					t.Errorf("%v: the page has\n%s\nand the command\n%s", pair, page, command)
				}
				tab.expect(`location.href.includes("`+secret+`")`, "false")
			}
			if c.corpus == "" {
				tab.audit("the findings")
			}
		})
	}
}
