// What the page shows besides changes, and the order of it all. No filter narrows these sections.

/** @import { Index } from "./data.js" */
/** @import { Shown } from "./page.js" */
/** @import { Upgrade } from "./upgrade.js" */
import { auditPanel } from "../audit/panel.js";
import { advisories } from "./advisories.js";
import { due, regressions, reverted, stated } from "./effects.js";
import { isSet } from "./filter.js";
import { glance } from "./glance.js";
import { intros, proseOnly } from "./intros.js";
import { knownIssues } from "./issues.js";

/**
 * A section is called once for each pair of releases, and returns nothing if there is nothing to show.
 * @typedef {(upgrade: Upgrade, index: Index) => Prepared | undefined | Promise<Prepared | undefined>} Section
 *
 * @typedef {object} Prepared
 * @property {Node[]} nodes
 * @property {() => string} markdown for the full copy, or ""
 * @property {() => string} [summary] for the summary, if that would be too long
 * @property {() => string} [brief] a sentence of Markdown, for copies that leave the section out
 */

/** @type {Record<string, Section>} */
const byName = {
  glance,
  audit: auditPanel,
  intros,
  prose: proseOnly,
  advisories,
  regressions,
  stated,
  due,
  reverted,
  // Most projects list none, and are spared the download.
  dependencies: async (upgrade, index) =>
    index.releases.some((release) => release.dependencies || release.noDependencyList)
      ? (await import("./dependencies.js")).dependencies(upgrade, index)
      : undefined,
  issues: knownIssues,
};

/**
 * @param {Upgrade} upgrade
 * @param {Index} index
 * @returns {Promise<Record<string, Prepared | undefined>>} by name
 */
export async function prepareSections(upgrade, index) {
  const pending = Object.entries(byName).map(async ([name, section]) => [
    name,
    await section(upgrade, index),
  ]);
  return Object.fromEntries(await Promise.all(pending));
}

/**
 * Names the parts of the page in order, with what a filter asks for first, as Diff.order does.
 * Besides the sections, "actions" and "changes" are the lists, and "whole" ends what was asked for.
 * @param {Shown} shown
 */
export function orderOf({ index, filter, list }) {
  const asked = [
    ...(filter.security ? ["advisories"] : []),
    ...(filter.removals ? ["stated", "actions", "changes", "due"] : []),
    ...(isSet(filter) || list !== "new" ? ["actions", "changes", "whole"] : []),
  ];
  const usual = index.sections.flatMap((name) => (name === "changes" ? ["audit", name] : [name]));
  return [...new Set([...asked, ...usual])];
}
