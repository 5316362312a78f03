// What the page shows besides changes, in the order that the index gives. No filter narrows these.

/** @import { Index } from "./data.js" */
/** @import { Upgrade } from "./upgrade.js" */
import { auditPanel } from "../audit/panel.js";
import { advisories } from "./advisories.js";
import { dependencies } from "./dependencies.js";
import { due, regressions, reverted } from "./effects.js";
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
  intros,
  prose: proseOnly,
  advisories,
  regressions,
  due,
  reverted,
  dependencies,
  issues: knownIssues,
};

/**
 * @param {Upgrade} upgrade
 * @param {Index} index
 */
export async function prepareSections(upgrade, index) {
  /** @param {Section[]} sections */
  const prepare = async (sections) =>
    (await Promise.all(sections.map((section) => section(upgrade, index)))).flatMap((part) => part ?? []);
  const [before, after] = await Promise.all([
    prepare([...index.sections.before.map((name) => byName[name]), auditPanel]),
    prepare(index.sections.after.map((name) => byName[name])),
  ]);
  return { before, after };
}
