// The advisories that an upgrade fixes, and those that it leaves. internal/site/browser writes the data.

/** @import { Index } from "./data.js" */
/** @import { Section } from "./sections.js" */
/** @import { Upgrade } from "./upgrade.js" */
import { element } from "../dom.js";
import { loadBeside, runAt } from "./data.js";
import { escaped, fill } from "./words.js";

/**
 * @typedef {object} Data
 * @property {string[][]} outcomes by the exposures of FROM and of TO
 * @property {{outcome: string, title: string, remark: string}[]} headings
 * @property {Advisory[]} advisories the worst first
 *
 * @typedef {object} Advisory
 * @property {string} name
 * @property {string} url
 * @property {string} title
 * @property {string} rating
 * @property {boolean} [stated] whether it has an OSV record
 * @property {[name: string, url: string][]} fixes
 * @property {string} markdown
 * @property {[start: number | string, exposure: number][]} exposures runs of releases
 *
 * @typedef {{outcome: string, title: string, remark: string, members: Advisory[]}} List
 */

/** How many of a list show at first, and in a summary. */
const WORST = 5;

/**
 * Returns the advisories by what the upgrade does about them.
 * @param {Upgrade} upgrade
 * @param {Index} index
 * @returns {Promise<List[]>}
 */
export async function advisoryLists({ from, to }, index) {
  const data = /** @type {Data} */ (await loadBeside("advisories", index));
  /** @param {Advisory} advisory */
  const outcomeOf = ({ exposures }) => data.outcomes[runAt(exposures, from)[1]][runAt(exposures, to)[1]];
  return data.headings
    .map(({ outcome, title, remark }) => ({
      outcome,
      title: fill(title, { to: to.name }),
      remark: fill(remark, { to: to.name }),
      members: data.advisories.filter((advisory) => outcomeOf(advisory) === outcome),
    }))
    .filter(({ members }) => members.length > 0);
}

/** @type {Section} */
export async function advisories(upgrade, index) {
  const lists = await advisoryLists(upgrade, index);
  return {
    nodes: lists.map((list) => show(list, upgrade.from === upgrade.to)),
    markdown: () => lists.map((list) => asMarkdown(list, list.members.length)).join("\n\n"),
    summary: () => lists.map((list) => asMarkdown(list, WORST)).join("\n\n"),
    brief: () => lists.map(({ title, members }) => `${escaped(title)}: ${members.length}.`).join(" "),
  };
}

/**
 * @param {List} list
 * @param {number} most
 */
export function asMarkdown({ title, remark, members }, most) {
  const bullets = members.slice(0, most).map(({ markdown }) => `- ${markdown}`);
  if (members.length > most) bullets.push(`- **${members.length - most} more** in the full list`);
  return [`## ${escaped(title)}`, escaped(remark), bullets.join("\n")].filter(Boolean).join("\n\n");
}

/**
 * Shows the worst that the upgrade fixes. The rest fold, so that the changes stay in sight.
 * @param {List} list
 * @param {boolean} open whether the page has no changes to keep in sight
 */
function show({ outcome, title, remark, members }, open) {
  const attributes = { class: "advisories", id: outcome, "data-outcome": outcome };
  const heading = element("h2", {}, `${title} `, element("span", {}, String(members.length)));
  if (outcome !== "fixed") {
    const explanation = remark && element("p", { class: "muted" }, remark);
    const fold = element("details", attributes, element("summary", {}, heading), explanation, rows(members));
    return Object.assign(fold, { open });
  }
  const rest = members.slice(WORST);
  const more =
    rest.length > 0 ? element("details", {}, element("summary", {}, `${rest.length} more`), rows(rest)) : "";
  return element("section", attributes, heading, rows(members.slice(0, WORST)), more);
}

/** @param {Advisory[]} members */
function rows(members) {
  const items = members.map(({ name, url, title, rating, stated, fixes }) => {
    const links = fixes.flatMap(([version, href], i) => [
      i > 0 ? ", " : "fixed in ",
      element("a", { href }, version),
    ]);
    const facts = [
      rating && element("span", { class: "kind kind-security" }, rating),
      element("span", {}, ...(links.length > 0 ? links : ["no fix is known"])),
      stated ? element("span", {}, "from its OSV record") : "",
    ];
    const text = element("div", { class: "text" }, element("a", { href: url }, name), ` ${title}`);
    return element("li", {}, text, element("div", { class: "facts" }, ...facts));
  });
  return element("ul", { class: "notes" }, ...items);
}
