// What the authors of the releases on the way say in prose: introductions, highlights and announcements.

/** @import { Prepared } from "./sections.js" */
/** @import { Upgrade } from "./upgrade.js" */
import { element } from "../dom.js";
import { escaped, say } from "./words.js";

/** How many releases are quoted before the others are folded. */
const UNFOLDED = 3;
/** How many characters of a summary such a section may take. */
const SUMMARY_ROOM = 3000;

/**
 * The releases that have notes too.
 * @param {Upgrade} upgrade
 */
export function intros(upgrade) {
  return quote(upgrade, false, say("introsTitle"), "", (names) => `Read the introduction to ${names} first.`);
}

/**
 * The releases that have no notes.
 * @param {Upgrade} upgrade
 */
export function proseOnly(upgrade) {
  const brief = (/** @type {string} */ names) =>
    `The notes of ${names} have no list of changes, so read them yourself: they are not counted or checked.`;
  return quote(upgrade, true, say("proseTitle"), say("proseRemark"), brief);
}

/**
 * @param {Upgrade} upgrade
 * @param {boolean} alone whether to take the releases without notes
 * @param {string} title
 * @param {string} remark
 * @param {(names: string) => string} describe
 * @returns {Prepared | undefined}
 */
function quote({ way, outlines }, alone, title, remark, describe) {
  const told = way.flatMap((release) => {
    const found = outlines.get(release.series)?.intros[release.name];
    return found?.alone === alone ? [{ release, ...found }] : [];
  });
  if (told.length === 0) return undefined;
  /** @type {HTMLElement[]} */
  const rows = told.map(({ release, html }) =>
    element(
      "div",
      { class: "told" },
      element("h3", {}, element("a", { href: release.url }, release.name)),
      Object.assign(element("div", {}), { innerHTML: html }),
    ),
  );
  if (rows.length > UNFOLDED + 1) {
    const names = told.slice(UNFOLDED).map(({ release }) => release.name);
    const summary = element("summary", {}, `${names.length} more: ${names.join(", ")}`);
    rows.push(element("details", { class: "told" }, summary, ...rows.splice(UNFOLDED)));
  }
  const brief = () => describe(told.map(({ release }) => escaped(release.name)).join(", "));
  const whole = [`## ${title}`, remark, ...told.map(({ markdown }) => markdown)].filter(Boolean).join("\n\n");
  const remarks = remark ? [element("p", { class: "muted" }, remark)] : [];
  return {
    nodes: [element("section", { class: "intros" }, element("h2", {}, title), ...remarks, ...rows)],
    markdown: () => whole,
    summary: () => (whole.length > SUMMARY_ROOM ? brief() : whole),
    brief,
  };
}
