// The advisories that an upgrade fixes, and those that it leaves. internal/site/compareadvisories.go writes the data.

/** @import { Release } from "./data.js" */
/** @import { Section } from "./sections.js" */
import { element } from "../dom.js";
import { load, outdated } from "./data.js";
import { escaped } from "./words.js";

/**
 * @typedef {object} Data
 * @property {string} stamp that of the index whose ages it uses
 * @property {string[][]} outcomes by the exposures of FROM and of TO
 * @property {{outcome: string, title: string, remark: string}[]} headings
 * @property {Advisory[]} advisories the worst first
 *
 * @typedef {object} Advisory
 * @property {string} name
 * @property {string} url
 * @property {string} title
 * @property {string} rating
 * @property {[name: string, url: string][]} fixes
 * @property {string} markdown
 * @property {[age: number, exposure: number][]} exposures each holds from its release to the next
 *
 * @typedef {{outcome: string, title: string, remark: string, members: Advisory[]}} List
 */

/** How many of a list show at first, and in a summary. */
const WORST = 5;

/** @type {Section} */
export const advisories = {
  place: "before",
  async prepare({ from, to }, index) {
    const data = /** @type {Data} */ (await load("advisories"));
    if (data.stamp !== index.stamp) throw outdated();
    const lists = data.headings
      .map(({ outcome, title, remark }) => ({
        outcome,
        title: title.replace("{to}", () => to.name),
        remark: remark.replace("{to}", () => to.name),
        members: data.advisories.filter((a) => data.outcomes[exposure(a, from)][exposure(a, to)] === outcome),
      }))
      .filter(({ members }) => members.length > 0);
    return {
      nodes: lists.map(show),
      markdown: () => lists.map((list) => asMarkdown(list, list.members.length)).join("\n\n"),
      summary: () => lists.map((list) => asMarkdown(list, WORST)).join("\n\n"),
      brief: () => lists.map(({ title, members }) => `${escaped(title)}: ${members.length}.`).join(" "),
    };
  },
};

/**
 * @param {Advisory} advisory
 * @param {Release} release
 */
function exposure({ exposures }, release) {
  return exposures.findLast(([age]) => age <= release.age)?.[1] ?? 0;
}

/**
 * @param {List} list
 * @param {number} most
 */
function asMarkdown({ title, remark, members }, most) {
  const bullets = members.slice(0, most).map(({ markdown }) => `- ${markdown}`);
  if (members.length > most) bullets.push(`- **${members.length - most} more** in the full list`);
  return [`## ${escaped(title)}`, escaped(remark), bullets.join("\n")].filter(Boolean).join("\n\n");
}

/**
 * Shows the worst that the upgrade fixes. The rest fold, to leave the first screen room for required actions.
 * @param {List} list
 */
function show({ outcome, title, remark, members }) {
  const attributes = { class: "advisories", "data-outcome": outcome };
  const heading = element("h2", {}, `${title} `, element("span", {}, String(members.length)));
  if (outcome !== "fixed") {
    const explanation = remark && element("p", { class: "muted" }, remark);
    return element("details", attributes, element("summary", {}, heading), explanation, rows(members));
  }
  const rest = members.slice(WORST);
  const more =
    rest.length > 0 ? element("details", {}, element("summary", {}, `${rest.length} more`), rows(rest)) : "";
  return element("section", attributes, heading, rows(members.slice(0, WORST)), more);
}

/** @param {Advisory[]} members */
function rows(members) {
  const items = members.map(({ name, url, title, rating, fixes }) => {
    const links = fixes.flatMap(([version, href], i) => [
      i > 0 ? ", " : "fixed in ",
      element("a", { href }, version),
    ]);
    const facts = [
      rating && element("span", { class: "kind kind-security" }, rating),
      element("span", {}, ...(links.length > 0 ? links : ["no fix is stated"])),
    ];
    const text = element("div", { class: "text" }, element("a", { href: url }, name), ` ${title}`);
    return element("li", {}, text, element("div", { class: "facts" }, ...facts));
  });
  return element("ul", { class: "notes" }, ...items);
}
