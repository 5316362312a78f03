// What the effects of notes add to the compare page. internal/site/browser writes the data.

import { element } from "../dom.js";
/** @import { Outline } from "./data.js" */
/** @import { Section } from "./sections.js" */
/** @import { Change, Upgrade } from "./upgrade.js" */
import { count, escaped, say } from "./words.js";

/**
 * @typedef {object} Effects a part of a series' outline
 * @property {(Text & {in: [oldest: string, newest: string]})[]} [regressions] that its patches fix
 * @property {(Text & {release: string})[]} [due] what was announced for its releases
 * @property {(Text & {release: string, untold?: boolean, earlier?: string})[]} [stated] what published data retires in them
 * @property {{order: number, revert: Reverted, originals: Reverted[], whole: boolean}[]} [undoings]
 *
 * @typedef {{html: string, markdown: string}} Text a list's item, which the build has escaped
 * @typedef {Text & {key: string}} Reverted
 */

/** A longer list is folded, so that the changes stay in sight. */
const MAX_UNFOLDED = 3;

/**
 * @param {string} title
 * @param {string} listClass
 * @param {Text[]} items
 * @param {string} brief
 * @param {string} remark
 */
function prepared(title, listClass, items, brief, remark = "") {
  if (items.length === 0) return undefined;
  const list = element("ul", { class: listClass });
  list.innerHTML = items.map((item) => item.html).join("");
  const size = element("span", {}, String(items.length));
  const heading = element("summary", {}, element("h2", {}, `${title} `, size));
  const fold = element(
    "details",
    { class: "fold" },
    heading,
    remark && element("p", { class: "muted" }, remark),
    list,
  );
  fold.open = items.length <= MAX_UNFOLDED;
  return {
    nodes: [fold],
    markdown: () =>
      [`## ${escaped(title)}`, escaped(remark), items.map((item) => item.markdown).join("\n")]
        .filter(Boolean)
        .join("\n\n"),
    brief: () => escaped(brief),
  };
}

/** @type {Section} */
export function regressions({ to, outlines }) {
  const { releases = [], effects = {} } = outlines.get(to.series) ?? {};
  const age = releases.indexOf(to.name);
  const had = (effects.regressions ?? []).filter(
    ({ in: [oldest, newest] }) => releases.indexOf(newest) <= age && age <= releases.indexOf(oldest),
  );
  const brief = `${to.name} has ${count(had.length, "known regression")}.`;
  return prepared(say("regressionsTitle", { to: to.name }), "notes", had, brief);
}

/** @param {Upgrade} upgrade */
function statedOn({ from, way, outlines }) {
  return [...way]
    .reverse()
    .flatMap(
      ({ name, series }) => outlines.get(series)?.effects.stated?.filter((e) => e.release === name) ?? [],
    )
    .filter(({ earlier }) => !earlier || from.isBelow?.(earlier));
}

/**
 * Counts the removals and deprecations that published data states, and no change tells of.
 * @param {Upgrade} upgrade
 */
export const countUntold = (upgrade) => statedOn(upgrade).filter((fact) => fact.untold).length;

/** @type {Section} */
export function stated(upgrade) {
  const items = statedOn(upgrade);
  const brief = `${say("statedTitle")}: ${items.length}.`;
  return prepared(say("statedTitle"), "retirements", items, brief, say("statedRemark"));
}

/** @type {Section} */
export function due({ way, outlines }) {
  const items = [...way]
    .reverse()
    .flatMap(
      ({ name, series }) => outlines.get(series)?.effects.due?.filter((e) => e.release === name) ?? [],
    );
  const brief = `${say("dueTitle")}: ${items.length}.`;
  return prepared(say("dueTitle"), "retirements", items, brief, say("dueRemark"));
}

/** @type {Section} */
export function reverted(upgrade) {
  const brief = `${say("revertedTitle")}: ${upgrade.reverted.length}.`;
  return prepared(say("revertedTitle"), "notes", upgrade.reverted, brief);
}

/**
 * Takes from the new changes those that are made and reverted on the way, as Diff.setApart does.
 * @param {Change[]} changes
 * @param {Iterable<Outline>} outlines
 */
export function setApart(changes, outlines) {
  const isNew = new Set(changes.map((change) => change.key));
  const undoings = [...outlines].flatMap((outline) => outline.effects.undoings ?? []);
  /** @type {Reverted[]} */
  const all = [];
  for (const { revert, originals, whole } of undoings.sort((a, b) => a.order - b.order)) {
    if (!isNew.has(revert.key)) continue;
    const apart = originals.filter((original) => isNew.has(original.key));
    if (whole && apart.length === originals.length) apart.push(revert);
    for (const change of apart) isNew.delete(change.key);
    all.push(...apart);
  }
  return { kept: changes.filter((change) => isNew.has(change.key)), apart: all };
}
