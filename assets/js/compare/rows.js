// Shows changes in their groups: the first screen at once, and the rest without blocking the page.

/** @import { Shown } from "./page.js" */
/** @import { Change } from "./upgrade.js" */
import { copyOnClick } from "../clipboard.js";
import { element } from "../dom.js";
import { loadTexts } from "./data.js";
import { countTagged } from "./filter.js";
import { byGroup, groupsIn } from "./upgrade.js";
import { say } from "./words.js";

const FIRST_SCREEN = 12;
/** The rows of one list, which the browser lays out or skips together. */
const BATCH = 50;
/** How long rows are added before the browser gets a turn. */
const TURN_MS = 25;

/**
 * @param {string} title
 * @param {Change[]} members
 */
function counted(title, members) {
  return [`${title} `, element("span", {}, String(members.length))];
}

/** @param {Shown} shown */
export function groupLinks({ changes }) {
  return byGroup(changes).map(([title, members], i) => {
    // A change is listed once, so an earlier group may have taken some of this one's.
    const tag = ["action", "security", "removal"].find((tag) => members[0].tags.includes(tag));
    const above = tag ? countTagged(changes, tag) - members.length : 0;
    const rest = above > 0 ? element("span", {}, ` + ${above} in earlier groups`) : "";
    return element("li", {}, element("a", { href: `#group-${i}` }, ...counted(title, members), rest));
  });
}

/**
 * Adds one part of the list, and yields whenever the browser has had a turn.
 * @param {Element} results
 * @param {Shown} shown
 * @param {"actions" | "changes"} part
 * @param {AbortSignal} signal
 */
export async function* showRows(results, shown, part, signal) {
  let added = 0;
  let turnEnds = 0;
  for (const { title, members, place } of groupsIn(shown.changes, part)) {
    for (let start = 0; start < members.length; ) {
      const batch = members.slice(start, start + (added === 0 ? FIRST_SCREEN : BATCH));
      const rows = await loadTexts("html", batch);
      signal.throwIfAborted();
      if (start === 0) results.append(heading(shown, `group-${place}`, title, members));
      const items = batch.map((change, n) => item(change, rows[n]));
      results.append(element("ul", { class: batch.length === BATCH ? "notes later" : "notes" }, ...items));
      // The batch that needs a file reports its failure.
      if (added === 0) loadTexts("html", shown.changes).catch(() => undefined);
      start += batch.length;
      added += batch.length;
      if (added >= FIRST_SCREEN && performance.now() > turnEnds) {
        await new Promise((resolve) => setTimeout(resolve));
        signal.throwIfAborted();
        yield;
        turnEnds = performance.now() + TURN_MS;
      }
    }
  }
}

/**
 * @param {Shown} shown
 * @param {string} id
 * @param {string} title
 * @param {Change[]} members
 */
function heading(shown, id, title, members) {
  const copy = element("button", { type: "button", "aria-describedby": id }, "Copy group");
  copyOnClick(copy, async () => (await import("./report.js")).groupCopy(shown, title, members));
  return element("div", { class: "group" }, element("h2", { id }, ...counted(title, members)), copy);
}

/**
 * @param {Change} change
 * @param {string} html
 */
function item({ key, prs, prereleaseOnly, remarks }, html) {
  const row = element("li", { "data-result": "", "data-prs": prs.join(" "), "data-key": key });
  row.innerHTML = html;
  const facts = row.lastElementChild;
  if (prereleaseOnly)
    facts?.prepend(element("span", { class: "kind" }, "Pre-release only: may have been dropped"));
  for (const { text, about, url, end } of remarks) {
    const link = element("a", { href: url }, about);
    const [start, rest] = say("remark", { text, change: "\0", release: end.name }).split("\0");
    facts?.append(element("span", { class: "remark" }, start, link, rest));
  }
  return row;
}
