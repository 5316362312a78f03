package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestCompareOnAPhone(t *testing.T) {
	t.Parallel()
	tab := newTab(t, sampleSite(t))
	tab.do(chromedp.EmulateViewport(375, 667))
	tab.runAll(t, []browserTest{
		{"the first screen", testGlanceFirstScreen},
		{"counts lead to their lists", testGlanceLinks},
		{"a tool's output", testPastedOutput},
		{"files with one name", testAuditOfNamesakes},
		{"Back and Clear", testAuditOutlastsBack},
		{"too much to keep", testAuditSaysWhatIsLost},
	})
}

const (
	glancePair = "compare/?from=v2.0.0&to=v2.2.1"
	places     = `[...document.querySelectorAll("[data-finding]")].map((item) => item.textContent)`
)

func testGlanceFirstScreen(_ *testing.T, tab browserTab) {
	tab.visit(glancePair)
	tab.await(`document.querySelector(".glance .name")`)
	tab.expect(`[...document.querySelectorAll(".glance .name")].map((stop) => stop.textContent)`, "v2.1,v2.2")
	tab.expect(`document.querySelector(".glance strong").getBoundingClientRect().bottom < innerHeight`, "true")
	tab.expect(`[...document.querySelectorAll("[data-results] h2")].slice(0, 3).map((h) => h.firstChild.textContent.trim())`,
		"From the release authors,Action required,Security issues that the upgrade fixes")
	tab.expect(`(() => {
		const shifts = new PerformanceObserver(() => {});
		shifts.observe({type: "layout-shift", buffered: true});
		return shifts.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
	})()`, "0")
}

func testGlanceLinks(t *testing.T, tab browserTab) {
	for tile, list := range map[string]string{".act": "#group-0", ".good": "#fixed", ".removal": "#compare-status"} {
		tab.visit(glancePair + "&kind=bug") // the counts are those of the whole upgrade
		link, count := ".glance li"+tile+" a", tab.text(".glance li"+tile+" b")
		tab.focus(link)
		tab.keys(kb.Enter)
		tab.await(`location.hash === %q && !document.querySelector("[aria-busy=true]") && scrollY > 0 && %s`, list, inView(list))
		if text := tab.text(list); !strings.Contains(text, " "+count) || strings.Contains(text, "Bug fix") {
			t.Errorf("the count %s of %s leads to %q", count, tile, text)
		}
	}
}

func testPastedOutput(_ *testing.T, tab browserTab) {
	const paste = `(() => { const clipboardData = new DataTransfer(); clipboardData.setData("text", %q);
		return !document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true})) })()`
	tab.visit(glancePair)
	tab.focus("#compare-pasted")
	tab.await(paste, "password: hunter2\nhost: db.internal")
	tab.await(`document.activeElement.validationMessage.startsWith("No version")`)
	tab.arrive(glancePair)
	tab.await(paste, "Client Version: v2.2.0\nServer Version: v2.1.3\nHost: db.internal")
	tab.arrive("compare/?from=v2.1.3&to=v2.2.1")
}

// addFile gives the audit a file, whose text is a JavaScript expression.
func (tab browserTab) addFile(name, text string) {
	tab.tb.Helper()
	tab.await(`(() => { const picker = document.querySelector(".audit [type=file]"), chosen = new DataTransfer();
		chosen.items.add(new File([%s], %q));
		picker.files = chosen.files;
		return picker.dispatchEvent(new Event("change")) })()`, text, name)
	tab.await(`!document.querySelector("[aria-busy=true]")`)
}

func (tab browserTab) clearAudit() {
	tab.tb.Helper()
	tab.focus(".audit .controls button:last-child")
	tab.keys(kb.Enter)
}

func testAuditOfNamesakes(t *testing.T, tab browserTab) {
	tab.visit(glancePair)
	tab.addFile("run.sh", `"lanternq --push-addr=a"`)
	tab.addFile("run.sh", `"\r\n  lanternq --push-addr=hunter2"`)
	tab.expect(places, "run.sh:1 lanternq --push-addr=a,run.sh (2):2 lanternq --push-addr=hunter2")
	if copied := tab.copyWith(".audit .controls button"); !strings.Contains(copied, "`run.sh (2):2`") || strings.Contains(copied, "hunter2") {
		t.Errorf("want the place and not the line in\n%s", copied)
	}
	tab.focus("[aria-label='Remove run.sh']")
	tab.keys(kb.Enter)
	tab.await(`String(%s) === "run.sh (2):2 lanternq --push-addr=hunter2"`, places)
	tab.clearAudit()
}

func testAuditOutlastsBack(_ *testing.T, tab browserTab) {
	const want = "pasted:1 lanternq --push-addr=b,run.sh:1 lanternq --push-addr=a"
	tab.visit(glancePair)
	tab.addFile("run.sh", `"lanternq --push-addr=a"`)
	tab.focus("#audit-text")
	tab.keys("lanternq --push-addr=b")
	tab.await(`String(%s) === %q`, places, want)
	tab.focus(".finding a")
	tab.keys(kb.Enter)
	tab.arrive("pr/470/")
	tab.leaveBy(`history.back()`)
	tab.arrive(glancePair)
	tab.expect(places, want)
	tab.load(chromedp.Reload()) // Back may have found the page still alive
	tab.arrive(glancePair)
	tab.expect(places, want)
	tab.await("%s", inView(".finding a"))
	tab.clearAudit()
	tab.expect(`JSON.stringify(sessionStorage).includes("push-addr")`, "false")
}

func testAuditSaysWhatIsLost(_ *testing.T, tab browserTab) {
	tab.visit(glancePair)
	tab.addFile("big.sh", `" ".repeat(6e6)`)
	tab.visit(glancePair)
	tab.expectShown(pageCase{glancePair, "big.sh: add it again"})
	tab.expectShown(pageCase{glancePair, "nothing was checked"})
	tab.addFile("big.sh", `"lanternq --push-addr=a"`)
	tab.expect(`document.querySelector(".audit .counts").textContent`, "big.sh ×")
	tab.clearAudit()
}
