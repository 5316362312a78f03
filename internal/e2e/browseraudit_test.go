package e2e

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"changesite/internal/testkit"
)

// pasteForAudit returns the checklist that the compare page makes of a text.
func (tab browserTab) pasteForAudit(from, to, text string) string {
	tab.tb.Helper()
	tab.visit("compare/?" + url.Values{"from": {from}, "to": {to}}.Encode())
	tab.await(`(() => { const box = document.querySelector("#audit-text"); box.focus(); box.value = %q;
		return box.dispatchEvent(new Event("input")) })()`, text)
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
