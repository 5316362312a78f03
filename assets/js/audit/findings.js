// Looks up the verdicts on an upgrade, which the build has decided, and matches them to the uses in files.
// The matching is that of internal/upgrade/finding.go. It runs here so that the files never leave the browser.

/** @import { Index, Release } from "../compare/data.js" */
/** @import { Upgrade } from "../compare/upgrade.js" */
/** @import { Check, Checklist, Class, Role } from "./data.js" */
/** @import { Use } from "./scan.js" */
import { runAt } from "../compare/data.js";
import { FOREIGN } from "./scan.js";

/**
 * @typedef {object} Verdict what a check says of one upgrade
 * @property {Check} check
 * @property {Class} group
 * @property {Role} role
 * @property {number} rank the check's place in the checklist
 * @property {Release} release the one that brings it; for an outlook, the target
 * @property {string} advice
 *
 * @typedef {Verdict & {file: string, line: number, ahead?: Check}} Finding
 * @typedef {{name: string, uses: Use[], skipped?: string}} ScannedFile
 */

/** The values of upgrade.Match and upgrade.Span. */
const [NO_MATCH, POSSIBLE, SURE] = [0, 1, 2];
const [NO_UPGRADE, WITHIN_SERIES, ACROSS_SERIES] = [0, 1, 2];

/**
 * @param {Checklist} checklist
 * @param {Index} index
 * @param {Upgrade} upgrade
 * @param {ScannedFile[]} files
 */
export function find(checklist, index, upgrade, files) {
  const byKey = verdictsByKey(checklist, index, upgrade);
  /** @type {{sure: Finding[], possible: Finding[]}} */
  const found = { sure: [], possible: [] };
  for (const file of files) {
    const reported = new Set();
    for (const use of file.uses) {
      const { verdict, match, ahead } = judge(use, byKey.get(use.key) ?? []);
      const place = `${use.line} ${verdict?.check.name}`;
      if (!verdict || reported.has(place)) continue;
      if (match === SURE) reported.add(place);
      found[match === SURE ? "sure" : "possible"].push({
        ...verdict,
        file: file.name,
        line: use.line,
        ahead,
      });
    }
  }
  return { sure: found.sure.sort(byUrgency), possible: found.possible.sort(byUrgency) };
}

/**
 * @param {Finding} a
 * @param {Finding} b
 */
function byUrgency(a, b) {
  return (
    a.group.concern - b.group.concern ||
    Number(a.role.earlier ?? 0) - Number(b.role.earlier ?? 0) ||
    b.release.age - a.release.age ||
    a.rank - b.rank
  );
}

/**
 * @param {Checklist} checklist
 * @param {Index} index
 * @param {Upgrade} upgrade
 */
function verdictsByKey({ checks, classes }, { releases }, { from, to }) {
  let span = from.series === to.series ? WITHIN_SERIES : ACROSS_SERIES;
  if (from === to) span = NO_UPGRADE;
  /** @type {Map<string, Verdict[]>} */
  const byKey = new Map();
  for (const [rank, check] of checks.entries()) {
    const [, before] = runAt(check.states, from);
    const [, after, age = to.age, replaced = 0] = runAt(check.states, to);
    const group = classes[check.class];
    const role = group.roles[before][after][span];
    if (!role) continue;
    const verdict = {
      check,
      group,
      role,
      rank,
      release: releases[age],
      advice: check.advice?.[replaced] ?? "",
    };
    for (const key of check.keys) {
      if (!byKey.get(key)?.push(verdict)) byKey.set(key, [verdict]);
    }
  }
  return byKey;
}

/**
 * @param {Check} check
 * @param {Use} use
 */
function matchOf(check, { program, near }) {
  if (check.stem && !near.has(check.stem)) return NO_MATCH;
  if (check.newHome && near.has(check.newHome)) return POSSIBLE;
  if (program === FOREIGN) return check.inForeign;
  return !program || !check.programs || check.programs.includes(program) ? check.inOwn : check.inOther;
}

/**
 * Returns the first verdict that surely matches a use, or else the first that possibly does.
 * @param {Use} use
 * @param {Verdict[]} verdicts
 */
function judge(use, verdicts) {
  /** @type {{verdict?: Verdict, match: number, ahead?: Check}} */
  const best = { match: NO_MATCH };
  for (const verdict of verdicts) {
    const { role, check } = verdict;
    const match = role.counts[matchOf(check, use)];
    const hidden = role.earlier && best.verdict?.role.hidesEarlier;
    if (role.outlook && match === SURE) best.ahead ??= check;
    else if (!role.outlook && !hidden && match > best.match) Object.assign(best, { verdict, match });
  }
  return best.verdict?.role.final ? { ...best, ahead: undefined } : best;
}
